#include "garden/phrases/subject.h"

#include "garden/logic/wording.h"
#include "garden/phrases/predicate.h"

/* Whether a word takes in water */

const claim *narrow_vague(reading *read, const noun *named, const claim *test, unsigned topics) {
    topics |= named->words.denies_noun ? OF_TYPE : 0;
    bool is_vague = (named->words.is_vague && !named->words.aspects) || named->words.denies_noun;
    bool is_counted = named->by.kind == COUNTED && !counts(&named->by, JUST_NONE) &&
                      !counts(&named->by, ONE_OR_MORE);
    /* "At least 5 pieces" is the canonical form in all but its spelling. */
    bool is_her_word = !named->words.is_thing && named->by.bound & SAME;
    bool is_open =
        topics & (OF_TYPE | BESIDE_WATER) ||
        (named->words.is_thing && named->by.kind == EACH && topics & OF_LOOKS) ||
        (!(topics & OF_LOOKS) &&
         (topics & (OF_RELATION | OF_NUMBER) || (is_counted && !is_her_word) ||
          (topics & OF_PLACE && (named->by.kind == EACH ||
                                 (named->words.is_thing && counts(&named->by, ONE_OR_MORE))))));
    if (!is_vague || read->is_masters || topics & OF_WATER || !(is_open || topics & OF_LOOKS)) {
        return test;
    }
    if (is_open && !read->so_far.water) {
        read->so_far.water =
            1 + (choose(read, 2) == (topics & (OF_LOOKS | OF_TYPE | BESIDE_WATER) ? 1 : 0));
    }
    return is_open && read->so_far.water == 2
               ? test
               : claim_and(&read->all, test, test_is(&read->all, kinds_of(FEATURE)));
}

const claim *rivals_of(reading *read, const subject *sole, unsigned topics) {
    const description *words = &sole->named->words;
    kind_set options[4];
    unsigned count = 0;
    if (words->has_head && words->aspects && !words->is_vague && words->head != ALL_KINDS) {
        options[count++] = words->head;
    }
    kind_set kinds =
        sole->test->kind == TEST_IN_SET ? set_kinds(sole->test->set) : noun_kinds(sole->named);
    if (kinds & kinds_of(EMPTY)) {
        return test_is(&read->all, ALL_KINDS);
    }
    if (!(kinds & kinds_of(WATER)) && kinds != kinds_of(FEATURE)) {
        options[count++] = kinds_of(FEATURE);
    }
    options[count++] = kinds_of(PIECE);
    if (topics == OF_PLACE) {
        options[count++] = ALL_KINDS;
    }
    return test_is(&read->all, options[choose(read, count)]);
}

/* Noun phrases */

/* A modifier after one that ends in a noun most likely belongs to that noun. */
static void weigh_attachment(reading *read, const noun *named, unsigned index) {
    if (index > 0 && is_open_ended(read, named->modifiers[index - 1])) {
        read->doubt++;
        strain_if(read, !is_a(named->modifiers[index], WITHIN) || index > 1 ||
                            !named->has_determiner || !is_a(named->modifiers[0], RELATED));
    }
}

static subject one_subject(reading *read, const noun *named, bool keeps_last_apart) {
    claims *all = &read->all;
    subject result = {named, test_in(all, set_of(noun_kinds(named), named->words.squares))};
    result.test = named->stands_for ? named->stands_for : result.test;
    unsigned topics = 0;
    for (unsigned i = 0; i < named->modifier_count; i++) {
        weigh_attachment(read, named, i);
        read->so_far.is_of_squares = names_squares(named);
        predicate said = predicate_of(read, named->modifiers[i], noun_kinds(named));
        bool is_pairing = said.among.relations || said.among.alike;
        if (keeps_last_apart && i + 1 == named->modifier_count) {
            result.last = said;
        } else if (is_pairing && !(said.manner & SAYS_NOT)) {
            result.among.relations |= said.among.relations;
            result.among.alike = said.among.alike ? said.among.alike : result.among.alike;
        } else if ((said.manner & SAYS_ONLY && !(said.topics & OF_RELATION)) ||
                   (said.manner & SAYS_ALL && !(said.manner & SAYS_THAT))) {
            nonsense(read, NULL, NULL);
        } else {
            result.test = claim_and(all, result.test, said.test);
            topics |= said.topics;
        }
    }
    guess_if(read, named->modifier_count > 2, named->said);
    result.test = narrow_vague(read, named, result.test, topics);
    if (test_is_impossible(result.test)) {
        nonsense(read, named->said, "fits no square");
    }
    return result;
}

subject subject_of(reading *read, const nouns *group, unsigned *index, bool keeps_last_apart) {
    subject result = one_subject(read, &group->each[(*index)++], keeps_last_apart);
    for (; *index < group->items.count && group->each[*index].adds_to_last; ++*index) {
        const noun *added = &group->each[*index];
        subject more = one_subject(read, added, keeps_last_apart);
        unsigned own = result.named->modifier_count;
        if (keeps_last_apart &&
            (own != added->modifier_count ||
             (own && result.named->modifiers[own - 1] != added->modifiers[own - 1]))) {
            result.test = result.last.test ? claim_and(&read->all, result.test, result.last.test)
                                           : result.test;
            more.test =
                more.last.test ? claim_and(&read->all, more.test, more.last.test) : more.test;
            result.last = (predicate){0};
            keeps_last_apart = false;
        }
        result.test = claim_or(&read->all, result.test, more.test);
    }
    return result;
}
