#include "garden/meaning/scope.h"

#include "garden/meaning/wording.h"

static const claim *beyond_rules(reading *read) {
    return claim_unsayable(&read->all,
                           "A rule can speak of some pair of things, or of no pair, but "
                           "cannot count pairs or follow a group.");
}

/* Each part of the garden */

static const claim *quantify_squares(reading *read, const quantifier *by, unsigned squares,
                                     const claim *test) {
    claims *all = &read->all;
    const claim *area = test_within(all, squares);
    return by->kind == EACH ? every_square(all, area, test)
                            : count_squares(all, &by->many, claim_and(all, area, test));
}

/* A row is asked about by way of its first square. Rules can tell none from one, and from more. */
static const claim *say_of_lines(reading *read, const spread *over, unsigned bits,
                                 const claim *test) {
    enum { NONE = 1, ONE = 2, MORE_THAN_ONE = 4 + 8 + 16 };
    claims *all = &read->all;
    bool is_rows = (over->area & ~(unsigned)ALL_SQUARES) == BY_ROWS;
    unsigned firsts = place_squares(is_rows ? LEFT : TOP);
    const claim *has_another = test_related(read, is_rows ? ONE_ROW : ONE_COLUMN, test, NULL);
    const claim *has_any = claim_or(all, test, has_another);
    const claim *has_pair = some_square(all, claim_and(all, test, has_another));
    quantifier by = over->by;
    bits &= NONE | ONE | MORE_THAN_ONE;
    if (counts(&by, JUST_NONE)) {
        by.kind = EACH;
        bits ^= NONE | ONE | MORE_THAN_ONE;
    }
    if (bits == NONE || bits == (ONE | MORE_THAN_ONE)) {
        return (bits == NONE ? by.kind == EACH : is_existential(&by))
                   ? claim_not_if(all, some_square(all, test), bits == NONE)
                   : quantify_squares(read, &by, firsts, claim_not_if(all, has_any, bits == NONE));
    }
    if (by.kind == EACH && (bits == ONE || bits == (NONE | ONE))) {
        return claim_and(
            all, bits == ONE ? quantify_squares(read, &by, firsts, has_any) : claim_constant(true),
            claim_not(all, has_pair));
    }
    return is_existential(&by) && bits == MORE_THAN_ONE
               ? has_pair
               : claim_unsayable(all, "A rule cannot count in the two middle rows or columns.");
}

const claim *say_of_parts(reading *read, const spread *over, const amount *many,
                          const claim *test) {
    claims *all = &read->all;
    spread parts = *over;
    if (parts.by.kind == WHICHEVER && many->has[0]) { /* no more than one in any row */
        parts.by.kind = EACH;
    }
    if (parts.count) {
        for (unsigned i = 0; i < parts.count; i++) {
            const claim *there = claim_and(all, test, parts.parts[i]);
            parts.parts[i] = test_is_impossible(there) ? claim_constant(many->has[0])
                                                       : count_squares(all, many, there);
        }
        amount enough = parts.by.kind == EACH ? amount_from(parts.count) : parts.by.many;
        return count_claims(all, &enough, parts.parts, parts.count);
    }
    if ((parts.area & ~(unsigned)ALL_SQUARES) != BY_SQUARES) {
        return say_of_lines(read, &parts, amount_bits(many), test);
    }
    return many->has[0] == many->has[1]
               ? claim_unsayable(all, "A square holds only one piece.")
               : quantify_squares(read, &parts.by, parts.area & ALL_SQUARES,
                                  claim_not_if(all, test, many->has[0]));
}

/* NULL where the parts are only one place after all, as in "no stones in the top or bottom row". */
static const claim *say_spread(reading *read, const subject *about, const predicate *said,
                               stance how) {
    claims *all = &read->all;
    const quantifier *by = &about->named->by;
    const spread *over = &said->over;
    bool is_denied = said->manner & SAYS_NOT;
    bool is_general = by->kind == EACH || by->kind == DEFINITE || by->kind == REFERRED ||
                      said->manner & (SAYS_ONLY | SAYS_ALL);
    if (over->may_unite) {
        bool is_generic = by->kind == BARE && how != EXISTING && about->named->words.marks & PLURAL;
        if (is_general || is_denied || by->kind == SOLELY || by->kind == MAJORITY ||
            counts(by, JUST_NONE) || (is_existential(by) && over->by.kind != EACH) ||
            ((is_generic || !is_existential(by)) && choose(read, 2) == 1)) {
            return NULL;
        }
    } else if (by->kind == SOLELY || by->kind == MAJORITY || (is_denied && over->by.kind != EACH)) {
        return said->test;
    } else if (is_general) { /* all stones are in one row */
        if (over->by.kind == EACH || !over->by.many.has[1] || over->by.many.has[0]) {
            return counts(&over->by, JUST_NONE) ? NULL : said->test;
        }
        const claim *any = claim_constant(false);
        for (unsigned i = 0; i < over->count; i++) {
            any = claim_or(all, any, every_square(all, about->test, over->parts[i]));
        }
        unsigned unit = over->area & ~(unsigned)ALL_SQUARES;
        const claim *apart =
            test_related(read, unit == BY_ROWS ? HIGHER : LEFTWARD, about->test, NULL);
        return over->count ? any
               : unit == BY_SQUARES
                   ? said->test
                   : claim_not(all, some_square(all, claim_and(all, about->test, apart)));
    }
    return claim_not_if(all, say_of_parts(read, over, &by->many, about->test), is_denied);
}

/* Things together */

static const claim *some_pair(reading *read, const claim *left, pairing among, const claim *right) {
    claims *all = &read->all;
    if (among.relations) {
        unsigned mirrored = left == right ? (among.relations & (LEFTWARD | HIGHER)) << 1 : 0;
        return some_square(
            all, claim_and(all, left,
                           test_related(read, among.relations & ~mirrored, right, among.alike)));
    }
    const claim *any = claim_constant(false);
    const amount two = amount_from(2);
    aspect which = among.alike->value;
    for (property each = first_of_aspect[which]; each < first_of_aspect[which + 1]; each++) {
        bool differs = among.alike->marks & NEGATIVE;
        kind_set others = differs ? kinds_of(FEATURE) & ~kinds_of(each) : kinds_of(each);
        const claim *one = claim_and(all, left, test_is(all, kinds_of(each)));
        const claim *other = claim_and(all, right, test_is(all, others));
        if (test_is_impossible(one)) {
            continue;
        }
        any = claim_or(all, any,
                       !differs && left == right ? count_squares(all, &two, one)
                       : !test_is_impossible(claim_and(all, one, other))
                           ? beyond_rules(read)
                           : claim_and(all, some_square(all, one), some_square(all, other)));
    }
    return any;
}

/* "All the stones are the same colour", "three stones of one size". */
static const claim *say_alike(reading *read, const subject *about, const phrase *alike,
                              bool of_all) {
    claims *all = &read->all;
    const quantifier *by = &about->named->by;
    bool differs = alike->marks & NEGATIVE;
    const claim *things = claim_and(all, about->test, test_is(all, kinds_of(FEATURE)));
    spread values = {true, {INDEFINITE, amount_from(1)}};
    const claim *any = claim_constant(false);
    for (property each = first_of_aspect[alike->value]; each < first_of_aspect[alike->value + 1];
         each++) {
        values.parts[values.count] = test_is(all, kinds_of(each));
        any = claim_or(all, any, every_square(all, things, values.parts[values.count++]));
    }
    if (of_all) {
        return differs
                   ? claim_not(all, some_pair(read, things,
                                              (pairing){0, &(phrase){TOKEN_ALIKE, alike->value}},
                                              things))
                   : any;
    }
    amount many = by->kind == COUNTED && !counts(by, ONE_OR_MORE) ? by->many : amount_from(2);
    if (differs) {
        values.by = (quantifier){COUNTED, many};
        many = amount_from(1);
    } else if (many.has[0]) { /* at most 2 of the same colour */
        values.by.kind = EACH;
    }
    return say_of_parts(read, &values, &many, things);
}

static const claim *say_all_paired(reading *read, const claim *things, pairing among) {
    claims *all = &read->all;
    const claim *each =
        every_square(all, things, test_related(read, among.relations, things, among.alike));
    if (among.alike || among.relations == TOUCHING) {
        return choose(read, 2) == 0 ? each : beyond_rules(read);
    }
    unsigned apart = among.relations == ONE_ROW      ? HIGHER
                     : among.relations == ONE_COLUMN ? LEFTWARD
                                                     : 0;
    return apart ? claim_not(all, some_pair(read, things, (pairing){apart}, things))
                 : every_square(all, things, test_related_to_all(read, among.relations, things));
}

/* "Stones that touch are the same colour": no pair that the subject names breaks the predicate. */
static const claim *say_of_pairs(reading *read, const subject *about, const predicate *said) {
    pairing broken = {about->among.relations | said->among.relations, about->among.alike};
    bool is_denied = said->manner & SAYS_NOT;
    phrase unlike;
    if (said->among.alike) {
        unlike = *said->among.alike;
        unlike.marks ^= is_denied ? 0 : NEGATIVE;
        broken.alike = &unlike;
    } else if (!is_denied) {
        return say_all_paired(read, about->test, broken);
    }
    return claim_not(&read->all, some_pair(read, about->test, broken, about->test));
}

static const claim *say_among(reading *read, subject about, predicate said, stance how) {
    claims *all = &read->all;
    const quantifier *by = &about.named->by;
    bool is_pairing = said.among.relations || said.among.alike;
    bool is_denied = is_pairing && said.manner & SAYS_NOT;
    bool is_none = by->kind == NO_TWO || counts(by, JUST_NONE);
    bool is_bare = by->kind == BARE && how != EXISTING && !(said.manner & SAYS_THAT);
    bool is_general =
        by->kind == EACH || by->kind == DEFINITE || by->kind == REFERRED ||
        said.manner & SAYS_ALL ||
        (is_bare && how == STATED && (said.manner & FIRM || is_denied || said.among.alike));
    pairing among = {about.among.relations | said.among.relations,
                     said.among.alike ? said.among.alike : about.among.alike};
    if ((about.among.relations && said.among.relations) ||
        (about.among.alike && said.among.alike) || by->kind == INDEFINITE || by->kind == SOLELY ||
        by->kind == MAJORITY) {
        return nonsense(read, about.named->said, "needs another thing, to be said of");
    }
    if (!is_pairing && said.test) {
        if (is_general && how == STATED) {
            return beyond_rules(read);
        }
        about.test = claim_and(all, about.test, said.test);
    }
    if (is_general && is_pairing && (about.among.relations || about.among.alike)) {
        return say_of_pairs(read, &about, &said);
    }
    const claim *some = some_pair(read, about.test, among, about.test);
    if (is_none) {
        return is_denied ? beyond_rules(read) : claim_not(all, some);
    }
    if (is_denied) {
        bool may_be_not_all = by->kind == EACH || !among.relations;
        if (said.manner & SAYS_NOT_ALL || (is_general && may_be_not_all && choose(read, 2) == 1)) {
            return claim_not(all, among.relations ? say_all_paired(read, about.test, among)
                                                  : say_alike(read, &about, among.alike, true));
        }
        return is_general || is_bare || said.manner & FIRM ? claim_not(all, some)
                                                           : beyond_rules(read);
    }
    bool of_all = is_general || (is_bare && !about.among.relations && choose(read, 2) == 1);
    if (!among.relations) {
        return say_alike(read, &about, among.alike, of_all);
    }
    if (of_all) {
        return say_all_paired(read, about.test, among);
    }
    bool is_two = counts(by, TWO_OR_MORE_BITS) || (by->is_numeral && counts(by, 1 << 2));
    return is_existential(by) || is_two ? some : beyond_rules(read);
}

const claim *say_between(reading *read, const subject pair[2], predicate said) {
    claims *all = &read->all;
    const quantifier *by = &pair[0].named->by;
    const quantifier *other = &pair[1].named->by;
    const claim *some = some_pair(read, pair[0].test, said.among, pair[1].test);
    bool is_denied = said.manner & SAYS_NOT;
    bool is_generic = by->kind != INDEFINITE && by->kind != COUNTED &&
                      (pair[0].named->words.marks | pair[1].named->words.marks) & PLURAL;
    if (counts(by, JUST_NONE) && !is_denied) {
        return claim_not(all, some);
    }
    if ((!is_existential(by) && by->kind != DEFINITE) ||
        (!is_existential(other) && other->kind != DEFINITE)) {
        return beyond_rules(read);
    }
    if (is_denied) {
        bool is_sure = by->kind != INDEFINITE || said.manner & FIRM;
        return is_sure || choose(read, 2) == 0 ? claim_not(all, some) : beyond_rules(read);
    }
    if (!is_generic || choose(read, 2) == 0) {
        return some;
    }
    unsigned first = choose(read, 2);
    return !said.among.relations ? beyond_rules(read)
                                 : every_square(all, pair[first].test,
                                                test_related(read, said.among.relations,
                                                             pair[!first].test, said.among.alike));
}

/* One thing at a time */

typedef enum force { OF_SOME, OF_ALL, NOT_OF_ALL, OF_THE_ONE } force;

static force some_or_all(reading *read, force likelier) {
    return choose(read, 2) == 0 ? likelier : likelier == OF_ALL ? OF_SOME : OF_ALL;
}

static force force_of_bare(reading *read, const subject *about, const predicate *said, stance how) {
    unsigned marks = about->named->words.marks;
    bool describes = !(said->topics & (OF_PLACE | OF_RELATION));
    if (how == EXISTING || said->manner & SAYS_THAT) {
        return OF_SOME;
    }
    if (said->manner & SAYS_NOT || said->topics & BESIDE_NONE) {
        return how == STATED ? OF_ALL : some_or_all(read, OF_ALL);
    }
    if (marks & PLURAL && (said->manner & FIRM || (describes && how == STATED))) {
        return OF_ALL;
    }
    if (!(marks & PLURAL) && !(said->manner & FIRM) && !said->contrast &&
        (how != STATED || said->topics & OF_RELATION)) {
        return OF_SOME;
    }
    if (!read->so_far.generic) {
        read->so_far.generic = 1 + some_or_all(read, how == STATED ? OF_ALL : OF_SOME);
    }
    return read->so_far.generic - 1;
}

static force force_of(reading *read, const subject *about, const predicate *said, stance how) {
    bool is_denied = said->manner & SAYS_NOT;
    bool is_firm = said->manner & FIRM;
    bool is_open = how == STATED && !read->so_far.in_condition;
    unsigned marks = about->named->words.marks;
    if (said->manner & SAYS_NOT_ALL) {
        return NOT_OF_ALL;
    }
    if (said->manner & SAYS_ALL ||
        (said->manner & SAYS_ONLY && (how == STATED || !(said->topics & OF_RELATION)) &&
         about->named->by.kind != INDEFINITE)) {
        return OF_ALL;
    }
    switch (about->named->by.kind) {
    case BARE:
        return force_of_bare(read, about, said, how);
    case INDEFINITE:
        return !is_open                                           ? OF_SOME
               : is_denied && is_firm                             ? OF_ALL
               : is_denied || is_firm || said->manner & SAYS_ONLY ? some_or_all(read, OF_SOME)
                                                                  : OF_SOME;
    case WHICHEVER:
        return !is_open ? OF_SOME : is_firm ? OF_ALL : some_or_all(read, OF_SOME);
    case DEFINITE:
        return marks & PLURAL || (is_denied && marks & MASS) ? OF_ALL
               : marks & MASS                                ? some_or_all(read, OF_ALL)
                              : (const force[]){OF_SOME, OF_ALL, OF_THE_ONE}[choose(read, 3)];
    case REFERRED:
        return marks & PLURAL || read->so_far.in_consequence ? OF_ALL : OF_SOME;
    default:
        return is_denied && !is_firm && said->manner & HAS_A_VERB && choose(read, 2) == 1
                   ? NOT_OF_ALL
                   : OF_ALL;
    }
}

/* "There is a plant next to every stone" seldom means one plant for all of them. */
static const claim *say_of_each_object(reading *read, const subject *about, const predicate *said,
                                       stance how) {
    claims *all = &read->all;
    const claim *each =
        every_square(all, said->each_object, test_related(read, said->converse, about->test, NULL));
    if (how != STATED || choose(read, 2) == 0) {
        return each;
    }
    return said->converse < TOUCHING ? claim_and(all, some_square(all, about->test), each)
                                     : said->test;
}

static const claim *say_solely(reading *read, const subject *about, const predicate *said,
                               stance how) {
    claims *all = &read->all;
    bool is_fragment =
        how == FRAGMENTARY && said->topics == OF_PLACE && !(said->manner & SAYS_THAT);
    if (is_fragment && choose(read, 2) == 1) { /* stones in corners only */
        return every_square(all, about->test, said->test);
    }
    bool restricts = said->test && said->manner & SAYS_THAT;
    const claim *allowed = restricts ? claim_and(all, about->test, said->test) : about->test;
    const claim *rivals =
        restricts && choose(read, 2) == 0 ? about->test : rivals_of(read, about, said->topics);
    return every_square(all, said->test && !restricts ? claim_and(all, rivals, said->test) : rivals,
                        allowed);
}

static const claim *say_alone(reading *read, subject about, stance how) {
    claims *all = &read->all;
    const noun *named = about.named;
    const description *words = &named->words;
    if (named->by.kind == MAJORITY) {
        const claim *others =
            claim_and(all, rivals_of(read, &about, 0), claim_not(all, about.test));
        return compare_squares(all, about.test, MORE, others);
    }
    if (named->by.kind == EACH &&
        (words->is_elided ||
         (words->has_head && (!words->marks || (words->is_vague && !words->aspects))))) {
        return nonsense(read, named->said, "needs something said of it, such as \"is black\"");
    }
    if (named->by.kind == EACH && !words->has_head && !(words->aspects >> TYPE)) {
        return every_square(all, test_is(all, kinds_of(FEATURE)), about.test);
    }
    if (named->by.kind == EACH && noun_kinds(named) & ~kinds_of(FEATURE) && choose(read, 2) == 0) {
        return every_square(all, test_is(all, ALL_KINDS), about.test); /* all water */
    }
    return named->by.kind == EACH || named->by.kind == SOLELY
               ? say_solely(read, &about, &(predicate){0}, how)
               : count_squares(all, &named->by.many, about.test);
}

/* "Water in a corner but not in the centre" has none in the centre. */
static const claim *so_many(reading *read, const amount *many, const claim *things,
                            const predicate *said) {
    claims *all = &read->all;
    bool is_contrast = said->contrast && !many->has[0] &&
                       (test_is_impossible(claim_and(all, said->before_contrast, said->contrast)) ||
                        choose(read, 2) == 1);
    return !is_contrast
               ? count_squares(all, many, claim_and(all, things, said->test))
               : claim_and(
                     all, count_squares(all, many, claim_and(all, things, said->before_contrast)),
                     claim_not(all, some_square(all, claim_and(all, things, said->contrast))));
}

static const claim *say_by_force(reading *read, const subject *about, const predicate *said,
                                 stance how) {
    claims *all = &read->all;
    const claim *both = claim_and(all, about->test, said->test);
    force chosen = force_of(read, about, said, how);
    if (chosen == OF_SOME && how != EXISTING && about->named->by.kind == BARE && said->over.area &&
        !(said->manner & SAYS_NOT) && choose(read, 2) == 1) {
        return every_square(all, said->test, about->test); /* stones in the corners */
    }
    read->so_far.was_general = chosen != OF_SOME || about->named->by.kind != INDEFINITE;
    read->so_far.was_every = chosen == OF_ALL && !(said->manner & SAYS_NOT);
    read->so_far.referent = chosen == OF_SOME ? both : about->test;
    if (chosen == OF_SOME) {
        return said->each_object && !(said->manner & SAYS_NOT)
                   ? say_of_each_object(read, about, said, how)
                   : so_many(read, &about->named->by.many, about->test, said);
    }
    if (chosen == OF_THE_ONE) {
        const amount one = amount_between(1, 1);
        return claim_and(all, count_squares(all, &one, about->test), some_square(all, both));
    }
    if (chosen == NOT_OF_ALL) {
        return some_square(all, both);
    }
    if (how == FRAGMENTARY && said->manner & SAYS_ONLY && said->topics == OF_PLACE &&
        choose(read, 2) == 1) {
        const claim *there = claim_and(all, rivals_of(read, about, 0), said->test);
        return every_square(all, there, about->test); /* stones only, in the corners */
    }
    bool is_to_all = said->to_all && read->so_far.was_every && choose(read, 2) == 1;
    return every_square(all, about->test, is_to_all ? said->to_all : said->test);
}

const claim *say_of(reading *read, subject about, predicate said, stance how) {
    claims *all = &read->all;
    const noun *named = about.named;
    const quantifier *by = &named->by;
    read->so_far.was_general = by->kind != INDEFINITE && !counts(by, ONE_OR_MORE);
    read->so_far.was_every = false;
    read->so_far.referent = by->many.has[0] ? NULL : about.test;
    if (about.among.relations || about.among.alike || said.among.relations || said.among.alike) {
        return say_among(read, about, said, how);
    }
    if (!said.test) {
        return say_alone(read, about, how);
    }
    const claim *in_parts = said.over.is_given ? say_spread(read, &about, &said, how) : NULL;
    if (in_parts) {
        return in_parts;
    }
    if (by->kind == SOLELY) {
        return say_solely(read, &about, &said, how);
    }
    about.test = narrow_vague(read, named, about.test, said.topics);
    const claim *both = claim_and(all, about.test, said.test);
    if ((test_is_impossible(both) && !read->is_masters) ||
        (by->kind == EACH && said.manner & SAYS_THAT)) {
        return nonsense(read, named->said,
                        by->kind == EACH && said.manner & SAYS_THAT
                            ? "needs something said of it, such as \"is black\""
                            : "cannot be all that is said of it");
    }
    if (by->kind == MAJORITY) {
        return compare_squares(all, both, MORE,
                               claim_and(all, about.test, claim_not(all, said.test)));
    }
    if (by->kind != COUNTED && by->kind != NO_TWO) {
        return say_by_force(read, &about, &said, how);
    }
    read->so_far.referent = by->many.has[0] ? NULL : both;
    if (said.manner & (SAYS_ALL | SAYS_ONLY) && !(said.topics & OF_RELATION)) {
        return claim_and(all, count_squares(all, &by->many, about.test),
                         every_square(all, about.test, said.test));
    }
    if (said.each_object && !(said.manner & SAYS_NOT) && how != STATED && counts(by, JUST_NONE)) {
        return claim_not(
            all, some_square(all, claim_and(all, said.each_object,
                                            test_related(read, said.converse, about.test, NULL))));
    }
    return said.each_object && counts(by, ONE_OR_MORE) && !(said.manner & SAYS_NOT)
               ? say_of_each_object(read, &about, &said, how)
               : so_many(read, &by->many, about.test, &said);
}
