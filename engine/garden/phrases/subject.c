#include "garden/phrases/subject.h"

#include "garden/logic/wording.h"
#include "garden/phrases/predicate.h"

/* Whether a word takes in water */

/* Whether people differ on it. They agree that what has a colour or a size is not water. */
static bool is_water_in_doubt(const noun *named, unsigned topics) {
    const quantifier *by = &named->by;
    bool is_thing = named->words.is_thing;
    if (topics & (OF_TYPE | BESIDE_WATER)) {
        return true;
    }
    if (topics & (OF_LOOKS | DENIES_LOOKS)) {
        return by->kind == EACH || by->kind == WHICHEVER ? is_thing : topics & DENIES_LOOKS;
    }
    if (topics & (OF_RELATION | OF_NUMBER) || by->kind != COUNTED) {
        return topics & (OF_RELATION | OF_NUMBER) ||
               (topics & OF_PLACE &&
                (by->kind == EACH ||
                 (is_thing && (by->kind == INDEFINITE || named->words.marks & PLURAL))));
    }
    /* What holds of at least so many features holds of pieces too, so that is the safe reading. */
    return counts(by, ONE_OR_MORE) ? is_thing && topics & OF_PLACE
           : counts(by, JUST_NONE) ? is_thing && named->words.marks & PLURAL
                                   : is_thing || by->bound != (GREATER | SAME);
}

const claim *narrow_vague(reading *read, const noun *named, const claim *test, unsigned topics) {
    const description *words = &named->words;
    water_sense *water = &read->so_far.water;
    topics |= words->denied;
    if (!((words->is_vague && !words->aspects) || words->denied) || read->is_masters ||
        topics & OF_WATER || !(noun_kinds(named) & kinds_of(WATER))) {
        return test;
    }
    bool has_looks = topics & (OF_LOOKS | DENIES_LOOKS);
    bool is_in_doubt = is_water_in_doubt(named, topics);
    if (is_in_doubt && *water == NOT_YET_CHOSEN) {
        bool is_unlikely = has_looks || topics & (OF_TYPE | BESIDE_WATER);
        *water = choose(read, 2) == is_unlikely ? WITH_WATER : WITHOUT_WATER;
    }
    bool has_water = (is_in_doubt || !has_looks) && *water != WITHOUT_WATER;
    return has_water ? test : claim_and(&read->all, test, test_is(&read->all, kinds_of(FEATURE)));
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
    const phrase *modifier = named->modifiers[index];
    if (index > 0 && is_a(modifier, PREDICATE) && is_a(modifier->parts[0], TOKEN_JOINER)) {
        nonsense(read, NULL, NULL); /* its "but not" makes a list with the one before */
    }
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
        if (keeps_last_apart && i + 1 == named->modifier_count) {
            result.last = said;
        } else if (is_pairing(said.among) && !(said.manner & SAYS_NOT)) {
            result.among.relations |= said.among.relations;
            result.among.alike = said.among.alike ? said.among.alike : result.among.alike;
        } else if ((said.manner & SAYS_ONLY && !(said.topics & OF_RELATION)) ||
                   (said.manner & SAYS_ALL && !(said.manner & SAYS_THAT))) {
            nonsense(read, NULL, NULL);
        } else {
            result.test = claim_and(all, result.test, said.test);
            topics |= said.topics |
                      (said.topics == OF_LOOKS && said.manner & SAYS_NOT ? DENIES_LOOKS : 0);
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
