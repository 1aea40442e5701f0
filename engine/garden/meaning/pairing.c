#include "garden/meaning/pairing.h"

#include "garden/logic/wording.h"
#include "garden/meaning/spread.h"
#include "garden/phrases/relation.h"

static const claim *beyond_rules(reading *read) {
    return claim_unsayable(&read->all,
                           "A rule can speak of some pair of things, or of no pair, but "
                           "cannot count pairs or follow a group.");
}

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

const claim *say_among(reading *read, subject about, predicate said, stance how) {
    claims *all = &read->all;
    const quantifier *by = &about.named->by;
    bool is_denied = is_pairing(said.among) && said.manner & SAYS_NOT;
    bool is_none = by->kind == NO_TWO || counts(by, JUST_NONE);
    bool is_bare = by->kind == BARE && how != EXISTING && !(said.manner & SAYS_THAT);
    bool is_general =
        by->kind == EACH || by->kind == DEFINITE || by->kind == REFERRED ||
        said.manner & SAYS_ALL ||
        (is_bare && how == STATED &&
         (said.manner & FIRM || is_denied || said.among.alike || !is_pairing(said.among)));
    pairing among = {about.among.relations | said.among.relations,
                     said.among.alike ? said.among.alike : about.among.alike};
    if ((about.among.relations && said.among.relations) ||
        (about.among.alike && said.among.alike) || by->kind == INDEFINITE || by->kind == SOLELY ||
        by->kind == MAJORITY) {
        return nonsense(read, about.named->said, "needs another thing, to be said of");
    }
    about.test = narrow_vague(read, about.named, about.test, among.alike ? OF_LOOKS : OF_RELATION);
    if (!is_pairing(said.among) && said.test) {
        if (is_general && how == STATED) {
            return beyond_rules(read);
        }
        about.test = claim_and(all, about.test, said.test);
    }
    if (is_general && is_pairing(said.among) && is_pairing(about.among)) {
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
    if (among.alike && !among.relations) {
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
    unsigned level = said.among.relations == (HIGHER | LOWER)         ? ONE_ROW
                     : said.among.relations == (LEFTWARD | RIGHTWARD) ? ONE_COLUMN
                                                                      : 0;
    if (level) { /* stones and plants are in different rows */
        return claim_not(all, some_pair(read, pair[0].test, (pairing){level}, pair[1].test));
    }
    const claim *each = said.among.relations ? claim_constant(true) : beyond_rules(read);
    for (unsigned ends = 1 + choose(read, 3), i = 0; i < 2;
         i++) { /* the first, the second or both */
        const claim *paired =
            test_related(read, said.among.relations, pair[!i].test, said.among.alike);
        each = ends >> i & 1 ? claim_and(all, each, every_square(all, pair[i].test, paired)) : each;
    }
    return each;
}
