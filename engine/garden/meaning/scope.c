#include "garden/meaning/scope.h"

#include "garden/logic/wording.h"
#include "garden/meaning/comparison.h"
#include "garden/meaning/pairing.h"
#include "garden/meaning/spread.h"
#include "garden/phrases/relation.h"

typedef enum force { OF_SOME, OF_ALL, NOT_OF_ALL, OF_THE_ONE } force;

static force some_or_all(reading *read, force likelier) {
    return choose(read, 2) == 0 ? likelier : likelier == OF_ALL ? OF_SOME : OF_ALL;
}

static force force_of_the(reading *read) {
    return (const force[]){OF_SOME, OF_ALL, OF_THE_ONE}[choose(read, 3)];
}

/* After "there is a stone", "it" may be one of them, each of them or the only one. */
static force force_of_it(reading *read, unsigned marks, bool is_ban) {
    const context *so_far = &read->so_far;
    if (marks & PLURAL || so_far->referent_may_lack || is_ban) {
        return OF_ALL;
    }
    return !so_far->in_consequence   ? force_of_the(read)
           : so_far->referent_is_new ? some_or_all(read, OF_ALL)
                                     : OF_ALL;
}

/* "Black stones are large" does, as "stones are large" need not. */
static bool sounds_like_law(const subject *about, const predicate *said) {
    return !(said->topics & (OF_PLACE | OF_RELATION)) &&
           (about->named->words.aspects || about->named->modifier_count);
}

static force force_of_bare(reading *read, const subject *about, const predicate *said, stance how) {
    unsigned marks = about->named->words.marks;
    if (how == EXISTING || said->manner & SAYS_THAT) {
        return OF_SOME;
    }
    if (said->manner & SAYS_NOT || said->topics & BESIDE_NONE) {
        return how == STATED || said->manner & FIRM ? OF_ALL : some_or_all(read, OF_ALL);
    }
    bool is_law = how == STATED && !read->so_far.in_condition && sounds_like_law(about, said);
    if (marks & PLURAL && !(said->topics & BESIDE_PLURAL) && (said->manner & FIRM || is_law)) {
        return OF_ALL;
    }
    bool may_be_all = said->manner & ROUGH || said->the_objects ||
                      (how == STATED && !about->named->words.has_head) ||
                      (marks & MASS && (said->topics & BESIDE_PLURAL ||
                                        about->named->words.is_thing || said->over.area));
    if (!(marks & PLURAL) && !may_be_all && !(said->manner & FIRM) && !said->contrast &&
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
    bool is_ban = is_denied && is_firm;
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
        return !is_open && !(said->manner & SAYS_ONLY) &&
                       !(is_ban && how == FRAGMENTARY && !(said->manner & SAYS_THAT))
                   ? OF_SOME
               : is_ban                                           ? OF_ALL
               : is_denied || is_firm || said->manner & SAYS_ONLY ? some_or_all(read, OF_SOME)
                                                                  : OF_SOME;
    case WHICHEVER:
        return !is_open                                  ? OF_SOME
               : is_firm || sounds_like_law(about, said) ? OF_ALL
                                                         : some_or_all(read, OF_SOME);
    case DEFINITE:
        return (marks & PLURAL && (is_firm || !(said->topics & (OF_PLACE | OF_RELATION))) &&
                !(said->topics & BESIDE_PLURAL)) ||
                       (is_denied && marks & (PLURAL | MASS))
                   ? OF_ALL
               : marks & (PLURAL | MASS) ? some_or_all(read, OF_ALL)
                                         : force_of_the(read);
    case REFERRED:
        return force_of_it(read, marks, is_ban);
    default:
        return is_denied && (said->manner & HAS_A_VERB || how == FRAGMENTARY) &&
                       choose(read, 2) == 1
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
    bool may_limit_place =
        how != STATED && said->topics == OF_PLACE && !(said->manner & (SAYS_THAT | AREA_FIRST));
    if (may_limit_place && choose(read, 2) == 1) { /* stones in corners only */
        return every_square(all, narrow_vague(read, about->named, about->test, OF_NUMBER),
                            said->test);
    }
    bool restricts = said->test && said->manner & SAYS_THAT;
    const claim *allowed = restricts ? claim_and(all, about->test, said->test) : about->test;
    const claim *rivals =
        restricts && choose(read, 2) == 0 ? about->test : rivals_of(read, about, said->topics);
    const claim *no_others = every_square(
        all, said->test && !restricts ? claim_and(all, rivals, said->test) : rivals, allowed);
    /* "Only the Buddhas are white" may say that they all are. */
    bool may_be_all =
        how == STATED && said->test && said->topics == OF_LOOKS && !(said->manner & HELPED);
    return may_be_all && choose(read, 2) == 1
               ? claim_and(all, no_others, every_square(all, about->test, said->test))
               : no_others;
}

/* "Mostly stones" may be more stones than any other type. NULL unless one word names the thing. */
static const claim *outnumbers_each_rival(reading *read, const subject *about) {
    claims *all = &read->all;
    property own = SMALL;
    while (own < WATER && kinds_of(own) != noun_kinds(about->named)) {
        own++;
    }
    if (own == WATER || about->named->by.bound != GREATER || choose(read, 2) == 0) {
        return NULL;
    }
    aspect which = property_aspect(own);
    const claim *each = claim_constant(true);
    for (property rival = first_of_aspect[which]; rival < first_of_aspect[which + 1]; rival++) {
        if (rival != own) {
            each = claim_and(
                all, each, compare_squares(all, about->test, MORE, test_is(all, kinds_of(rival))));
        }
    }
    return each;
}

static bool has_water(reading *read) {
    water_sense *water = &read->so_far.water;
    *water = *water ? *water : choose(read, 2) ? WITH_WATER : WITHOUT_WATER;
    return *water == WITH_WATER;
}

static const claim *say_alone(reading *read, subject about, stance how) {
    claims *all = &read->all;
    const noun *named = about.named;
    const description *words = &named->words;
    if (named->by.kind == MAJORITY) {
        const claim *commonest = outnumbers_each_rival(read, &about);
        if (commonest) {
            return commonest;
        }
        const claim *others =
            claim_and(all, rivals_of(read, &about, 0), claim_not(all, about.test));
        return compare_counts(read, about.test, named->by.bound, others);
    }
    if (named->by.kind == EACH &&
        (words->is_elided ||
         (words->has_head && (!words->marks || (words->is_vague && !words->aspects))))) {
        return nonsense(read, named->said, "needs something said of it, such as \"is black\"");
    }
    const context *so_far = &read->so_far;
    if (named->by.kind == EACH && !words->has_head && !(words->aspects >> TYPE)) {
        bool has_topic = so_far->topic && so_far->mentions[0].test;
        bool is_of_topic = has_topic && choose(read, 2) == 0; /* three stones, all black */
        return every_square(
            all,
            is_of_topic ? so_far->topic
                        : test_is(all, kinds_of(!has_topic && has_water(read) ? PIECE : FEATURE)),
            about.test);
    }
    if (so_far->in_consequence && so_far->topic && how == FRAGMENTARY && !named->has_determiner &&
        !test_is_impossible(claim_and(all, so_far->topic, about.test)) && choose(read, 2) == 0) {
        return every_square(all, so_far->topic, about.test); /* if large then black */
    }
    if (named->by.kind == EACH && noun_kinds(named) & ~kinds_of(FEATURE) && choose(read, 2) == 0) {
        return every_square(all, test_is(all, ALL_KINDS), about.test); /* all water */
    }
    if (named->by.kind == COUNTED && named->said->marks & ROUGH && named->said->marks & SOLE &&
        !named->modifier_count && !words->is_vague &&
        choose(read, 2) == 1) { /* just two stones, and nothing else */
        return claim_and(all, count_squares(all, &named->by.many, about.test),
                         every_square(all, test_is(all, kinds_of(PIECE)), about.test));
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

/* "The stones are white" and "Buddha isn't next to water" may take it that there is one. */
static bool presupposes(const noun *named, const predicate *said, stance how) {
    const description *words = &named->words;
    bool is_firm = said->manner & FIRM;
    if (!words->has_head || words->is_vague || words->marks & MASS ||
        said->manner & (SAYS_ALL | SAYS_ONLY)) {
        return false;
    }
    return named->by.kind == DEFINITE ? how == STATED && !(is_firm && words->marks & PLURAL)
                                      : named->by.kind == BARE && !words->marks && !is_firm &&
                                            (said->manner & SAYS_NOT || said->topics & BESIDE_NONE);
}

static const claim *say_of_all(reading *read, const subject *about, const predicate *said,
                               stance how) {
    claims *all = &read->all;
    read->so_far.each = about->test;
    read->so_far.of_each = said->test;
    bool is_to_all = said->to_all && read->so_far.was_every && choose(read, 2) == 1;
    const claim *each = every_square(all, about->test, is_to_all ? said->to_all : said->test);

    bool is_taken_as_there = presupposes(about->named, said, how);
    const claim *pair = said->each_object ? test_related(read, converse_of_all(said->converse),
                                                         said->each_object, NULL)
                                          : said->test;
    if ((is_to_all || (said->each_object && read->so_far.was_every)) && choose(read, 2) == 1) {
        return claim_and(all, some_square(all, claim_and(all, about->test, pair)), each);
    }
    return is_taken_as_there && choose(read, 2) == 1
               ? claim_and(all, some_square(all, about->test), each)
               : each;
}

static const claim *say_by_force(reading *read, const subject *about, const predicate *said,
                                 stance how) {
    claims *all = &read->all;
    const claim *both = claim_and(all, about->test, said->test);
    force chosen = force_of(read, about, said, how);
    if (chosen == OF_SOME && !read->so_far.is_denied &&
        (about->named->by.kind == BARE ||
         (about->named->by.kind == DEFINITE && about->named->words.marks & PLURAL)) &&
        said->over.area && !(said->manner & SAYS_NOT) && choose(read, 2) == 1) {
        return every_square(all, said->test, about->test); /* stones in the corners */
    }
    read->so_far.was_general = chosen != OF_SOME || about->named->by.kind != INDEFINITE;
    read->so_far.was_every = chosen == OF_ALL && !(said->manner & SAYS_NOT);
    read->so_far.referent = chosen == OF_SOME ? both : about->test;
    if (chosen == OF_SOME && said->the_objects && !(said->manner & SAYS_NOT) &&
        choose(read, 2) == 1) {
        return every_square(all, said->the_objects,
                            test_related(read, said->converse, about->test, NULL));
    }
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
    return say_of_all(read, about, said, how);
}

/* "If there is a stone, there is a plant in the same row." */
static const claim *say_beside_referent(reading *read, const subject *about,
                                        const predicate *said) {
    const quantifier *by = &about->named->by;
    bool is_none = counts(by, JUST_NONE);
    if ((!is_existential(by) && !is_none) || said->manner & SAYS_NOT) {
        return nonsense(read, NULL, NULL);
    }
    read->so_far.was_referred_to = true;
    const claim *beside = test_related(read, said->among.relations, about->test, NULL);
    return every_square(&read->all, read->so_far.referent,
                        claim_not_if(&read->all, beside, is_none));
}

const claim *say_of(reading *read, subject about, predicate said, stance how) {
    claims *all = &read->all;
    const noun *named = about.named;
    const quantifier *by = &named->by;
    read->so_far.was_general = by->kind != INDEFINITE && !counts(by, ONE_OR_MORE);
    read->so_far.was_every = false;
    read->so_far.referent_is_new =
        by->kind == REFERRED ? read->so_far.referent_is_new : how == EXISTING;
    read->so_far.referent_may_lack =
        by->kind == REFERRED ? read->so_far.referent_may_lack : by->many.has[0];
    if (said.among.relations && read->so_far.in_consequence && read->so_far.referent &&
        by->kind != REFERRED &&
        (said.among.is_with_it || by->kind == INDEFINITE || choose(read, 2) == 1)) {
        return say_beside_referent(read, &about, &said);
    }
    read->so_far.referent = counts(by, JUST_NONE) ? NULL : about.test;
    if (is_pairing(about.among) || is_pairing(said.among)) {
        return say_among(read, about, said, how);
    }
    if (!said.test) {
        return say_alone(read, about, how);
    }
    if (said.in_line_with && !(said.manner & SAYS_NOT) &&
        (is_existential(by) || counts(by, JUST_NONE))) {
        const claim *some =
            said.order == ABOVE || said.order == LEFT_OF
                ? some_in_line(all, about.test, said.order, said.in_line_with)
                : some_in_line(all, said.in_line_with, converse_of(said.order), about.test);
        return claim_not_if(all, some, counts(by, JUST_NONE));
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
        return compare_counts(read, both, by->bound,
                              claim_and(all, about.test, claim_not(all, said.test)));
    }
    if (said.manner & SAYS_APART && said.manner & SAYS_NOT && is_existential(by) &&
        choose(read, 2) == 0) { /* water, but not in the centre */
        return claim_and(all, some_square(all, about.test),
                         every_square(all, about.test, said.test));
    }
    if (by->kind != COUNTED && by->kind != NO_TWO) {
        return say_by_force(read, &about, &said, how);
    }
    read->so_far.referent = counts(by, JUST_NONE) ? NULL : both;
    /* "A single stone in the middle" may be the only one anywhere. */
    bool may_be_all = (named->said->marks & (SINGLE | SOLE) || said.manner & SAYS_APART) &&
                      how != STATED && !(said.manner & AREA_FIRST) &&
                      bits_in(amount_bits(&by->many)) == 1;
    if ((said.manner & (SAYS_ALL | SAYS_ONLY) && !(said.topics & OF_RELATION) &&
         !names_squares(named)) ||
        (may_be_all && choose(read, 2) == 1)) {
        guess_if(read, true, named->said);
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

const claim *say_conversely(reading *read, const phrase *said) {
    claims *all = &read->all;
    const claim *things = read->so_far.each;
    const claim *test = read->so_far.of_each;
    if (!things || (test->kind != TEST_STANDS && test->kind != TEST_IN_SET)) {
        return nonsense(read, said, "does not say what is turned round");
    }
    return test->kind == TEST_IN_SET
               ? every_square(all, test, things)
               : every_square(
                     all, test_in(all, test->set),
                     test_related(read, 1U << converse_of(test->node.keyword), things, NULL));
}
