#include "garden/phrases/predicate.h"

#include "garden/logic/wording.h"
#include "garden/phrases/area.h"

unsigned manner_of(reading *read, const phrase *verb) {
    if (!is_a(verb, VERB)) {
        bool denies = verb && verb->marks & NEGATIVE;
        return !verb ? 0
                     : (verb->marks & (FIRM | PLURAL | HELPED)) | (denies ? SAYS_NOT : 0) |
                           (is_a(verb, TOKEN_ONLY) ? SAYS_ONLY : 0);
    }
    if (!reading_enter(read, verb)) {
        return 0;
    }
    unsigned manner = manner_of(read, verb->parts[0]);
    reading_leave(read);
    const phrase *adverb = verb->parts[1];
    unsigned added = is_a(adverb, TOKEN_NOT)     ? SAYS_NOT
                     : is_a(adverb, TOKEN_ONLY)  ? (read->so_far.only_is_for_if ? 0 : SAYS_ONLY)
                     : is_a(adverb, TOKEN_EVERY) ? SAYS_ALL
                                                 : 0;
    bool comes_last = adverb->start > verb->parts[0]->start;
    if ((manner | added) & SAYS_NOT && (manner | added) & SAYS_ALL &&
        comes_last == (added == SAYS_ALL)) {
        added |= SAYS_NOT_ALL;
    }
    if (manner & added || ((manner | added) & SAYS_NOT && (manner | added) & SAYS_ONLY)) {
        nonsense(read, verb, "is more than the Master can follow");
    }
    return manner | added | (adverb->marks & (FIRM | HELPED));
}

static const phrase *verb_itself(const phrase *verb) {
    while (is_a(verb, VERB)) {
        verb = verb->parts[0];
    }
    return verb;
}

/* Whether a word takes in water */

const claim *narrow_vague(reading *read, const noun *named, const claim *test, unsigned topics) {
    topics |= named->words.denies_noun ? OF_TYPE : 0;
    bool is_vague = (named->words.is_vague && !named->words.aspects) || named->words.denies_noun;
    bool is_counted = named->by.kind == COUNTED && !counts(&named->by, JUST_NONE) &&
                      !counts(&named->by, ONE_OR_MORE);
    bool is_open =
        topics & (OF_TYPE | BESIDE_WATER) ||
        (named->words.is_thing && !(topics & OF_LOOKS) && (topics & OF_RELATION || is_counted));
    if (!is_vague || read->is_masters || topics & OF_WATER || !(is_open || topics & OF_LOOKS)) {
        return test;
    }
    bool has_water = is_open && choose(read, 2) == (topics & (OF_TYPE | BESIDE_WATER) ? 1 : 0);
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
    if (!(topics & BESIDE_WATER) || count == 0) {
        options[count++] = kinds_of(PIECE);
    }
    if (topics == OF_PLACE) {
        options[count++] = ALL_KINDS;
    }
    return test_is(&read->all, options[choose(read, count)]);
}

/* Relations */

const claim *test_related(reading *read, unsigned relations, const claim *objects,
                          const phrase *alike) {
    claims *all = &read->all;
    if (objects->kind != TEST_IN_SET) {
        return objects->kind == CLAIM_UNSAYABLE
                   ? objects
                   : claim_unsayable(all, "A rule cannot chain one relation on to another.");
    }
    const claim *any = claim_constant(false);
    if (!alike) {
        for (unsigned rest = relations; rest; rest &= rest - 1) {
            any = claim_or(all, any, test_stands(all, (keyword)__builtin_ctz(rest), objects->set));
        }
        return any;
    }
    for (property each = first_of_aspect[alike->value]; each < first_of_aspect[alike->value + 1];
         each++) {
        kind_set kinds =
            alike->marks & NEGATIVE ? kinds_of(FEATURE) & ~kinds_of(each) : kinds_of(each);
        const claim *matching = claim_and(all, objects, test_is(all, kinds));
        if (!test_is_impossible(matching)) {
            any = claim_or(all, any,
                           claim_and(all, test_is(all, kinds_of(each)),
                                     test_related(read, relations, matching, NULL)));
        }
    }
    return any;
}

const claim *test_related_to_all(reading *read, unsigned relations, const claim *objects) {
    const unsigned rows = HIGHER | LOWER | ONE_ROW;
    const unsigned columns = LEFTWARD | RIGHTWARD | ONE_COLUMN;
    unsigned family = relations & ~rows ? columns : rows;
    return relations & ~family
               ? claim_unsayable(&read->all,
                                 "A rule cannot have one thing touch all of some others.")
               : claim_not(&read->all, test_related(read, family & ~relations, objects, NULL));
}

static unsigned relations_of(const phrase *said) {
    unsigned relations = 0;
    for (said = verb_itself(said); is_a(said, RELATIONS); said = said->parts[0]) {
        relations |= said->parts[1]->value;
    }
    return relations | said->value;
}

static unsigned converse_of_all(unsigned relations) {
    unsigned converse = 0;
    for (; relations; relations &= relations - 1) {
        converse |= 1U << converse_of((keyword)__builtin_ctz(relations));
    }
    return converse;
}

/* Adds what one object says to `result`, and gives its test. */
static const claim *relate_to(reading *read, unsigned relations, subject object,
                              predicate *result) {
    claims *all = &read->all;
    const noun *named = object.named;
    const quantifier *by = &named->by;
    bool is_of_water = read->so_far.subject == kinds_of(WATER);
    const claim *objects =
        narrow_vague(read, named, object.test, OF_RELATION | (is_of_water ? BESIDE_WATER : 0));
    result->topics |= noun_kinds(named) == kinds_of(WATER) ? BESIDE_WATER : 0;
    result->topics |= counts(by, JUST_NONE) ? BESIDE_NONE : 0;
    if (object.among.relations) {
        return claim_unsayable(all, "A rule can put a thing in only one relation at a time.");
    }
    bool is_general = named->words.marks & PLURAL || read->so_far.in_consequence ||
                      read->so_far.referent_may_lack;
    if (by->kind == EACH || (by->kind == REFERRED && is_general)) {
        if (named->words.is_other || object.among.alike) {
            return claim_unsayable(all, "A rule cannot compare a thing with all the others.");
        }
        result->each_object = objects;
        result->converse = converse_of_all(relations);
        return test_related_to_all(read, relations, objects);
    }
    if (by->kind == SOLELY) {
        const claim *others = claim_and(
            all, rivals_of(read, &object, is_of_water ? BESIDE_WATER : 0), claim_not(all, objects));
        if (object.among.alike) {
            phrase unlike = *object.among.alike;
            unlike.marks ^= NEGATIVE;
            return claim_not(all, test_related(read, relations, objects, &unlike));
        }
        return claim_not(all, test_related(read, relations, others, NULL));
    }
    if (!is_existential(by) && by->kind != DEFINITE && by->kind != REFERRED &&
        !counts(by, JUST_NONE)) {
        return claim_unsayable(all, "A rule cannot count the things that stand in a relation: it "
                                    "says only that some, none or all of them do.");
    }
    if (named->words.marks & PLURAL && (by->kind == BARE || by->kind == DEFINITE) &&
        relations < TOUCHING && !object.among.alike) {
        result->to_all = test_related_to_all(read, relations, objects);
    }
    return claim_not_if(all, test_related(read, relations, objects, object.among.alike),
                        counts(by, JUST_NONE));
}

/* A later object that looks more like the start of another condition. */
static bool is_unlike_object(const nouns *group, unsigned index, unsigned manner) {
    const noun *named = &group->each[index];
    const item *link = &group->items.items[index];
    bool is_plain = is_existential(&named->by) && named->by.kind != COUNTED;
    bool is_contrast =
        counts(&named->by, JUST_NONE) && (manner & ~(unsigned)SAYS_NOT || !named->has_determiner);
    return (link->looseness > 0 && link->joiner != BUT) ||
           (!is_plain && !is_contrast &&
            amount_bits(&named->by.many) != amount_bits(&group->each[0].by.many)) ||
           (named->by.kind == EACH && group->each[0].by.kind != EACH);
}

static predicate relate(reading *read, unsigned relations, nouns *group, unsigned manner) {
    predicate result = {.topics = OF_RELATION};
    list tests = {0};
    const phrase *opener = group->items.items[0].opener;
    result.topics |= opener && opener->value == NOR ? BESIDE_NONE : 0;
    for (unsigned i = 0; i < group->items.count && !read->is_nonsense;) {
        item each = group->items.items[i];
        strain_if(read, i > 0 && is_unlike_object(group, i, manner));
        subject object = subject_of(read, group, &i, false);
        each.meaning = claim_not_if(&read->all, relate_to(read, relations, object, &result),
                                    object.named->is_denied);
        each.is_absence |= object.named->is_denied;
        each.closer = group->items.items[i - 1].closer;
        list_add(read, &tests, each);
    }
    if (read->is_nonsense) {
        return (predicate){nonsense(read, NULL, NULL)};
    }
    if (tests.count > 1) {
        result.to_all = result.each_object = NULL;
    }
    result.test = manner & SAYS_NOT ? list_deny(read, &tests, false) : list_join(read, &tests);
    read->so_far.objects_end = group->items.items[group->items.count - 1].said->end;
    return result;
}

static predicate among_themselves(reading *read, pairing among) {
    return (predicate){claim_unsayable(&read->all, "A rule cannot say this of things together."),
                       .among = among};
}

static predicate related(reading *read, const phrase *said, unsigned manner) {
    unsigned relations = relations_of(said->parts[0]);
    if (!said->parts[1]) {
        if (is_a(said->parts[0], TOKEN_ITS_SIDE)) {
            if (!read->so_far.in_consequence || !read->so_far.referent) {
                nonsense(read, NULL, NULL);
            }
            return among_themselves(read,
                                    (pairing){converse_of_all(relations), .is_with_it = true});
        }
        if (converse_of_all(relations) != relations) {
            nonsense(read, said, "could mean too many things. Say which is above or left of which");
        }
        return among_themselves(read, (pairing){relations});
    }
    nouns group;
    list_gather(read, said->parts[1], NULL, &group.items);
    resolve_nouns(read, &group, AS_OBJECT, manner & SAYS_ONLY);
    return relate(read, relations, &group, manner);
}

/* "Has a plant above it", "has no neighbours", "without water". */
static predicate seen_from(reading *read, const phrase *said, unsigned manner, bool has_verb) {
    unsigned relations = said->parts[0] ? converse_of_all(relations_of(said->parts[0])) : 0;
    phrase *objects = part(read, said, 1);
    bool is_neighbour = is_a(said->parts[0], TOKEN_NEIGHBOUR);
    nouns group;
    if (is_neighbour && (!objects || (is_a(objects, NOUN_PHRASE) && !objects->parts[1]))) {
        group.items = (list){1, {{said->parts[0]}}};
        group.each[0] =
            (noun){said->parts[0], .by = quantifier_of(read, objects ? objects->parts[0] : NULL),
                   .words = {ALL_KINDS, kinds_of(PIECE), .squares = ALL_SQUARES, .is_vague = true}};
        return relate(read, relations, &group, manner);
    }
    list_gather(read, objects, NULL, &group.items);
    resolve_nouns(read, &group, AS_OBJECT, manner & SAYS_ONLY);
    noun *last = &group.each[group.items.count - 1];
    const phrase *mutual = last->modifier_count == 1 ? last->modifiers[0] : NULL;
    mutual =
        is_a(mutual, RELATED) && !mutual->parts[1] && !mutual->parts[2] ? mutual->parts[0] : mutual;
    if (!relations && is_a(mutual, TOKEN_MUTUAL)) { /* has an adjacent plant */
        relations = mutual->value;
        for (noun *each = group.each; each <= last; each++) {
            each->modifier_count -=
                each->modifier_count == 1 && each->modifiers[0] == last->modifiers[0];
        }
    } else if (!relations) {
        /* "With" may be "next to", though "and" is as likely. "Has" is far from sure to be. */
        strain_if(read, (has_verb &&
                         (!(manner & FIRM) || manner & SAYS_NOT || read->so_far.in_consequence)) ||
                            !is_existential(&group.each[0].by) || last->modifier_count);
        if (has_verb && choose(read, 2) == 1) {
            return (predicate){
                claim_unsayable(&read->all, "Say where the one thing is, from the other.")};
        }
        relations = TOUCHING;
    }
    return relate(read, relations, &group, manner);
}

/* Descriptions */

static predicate described(reading *read, const noun *named, const phrase *said) {
    kind_set kinds = noun_kinds(named);
    bool has_noun = named->words.has_head && !named->words.is_vague;
    predicate result = {test_in(&read->all, set_of(kinds, named->words.squares))};
    result.topics = kinds & ~kinds_of(FEATURE) ? OF_WATER : has_noun ? OF_TYPE : OF_LOOKS;
    if (!(kinds & read->so_far.subject) && !read->is_masters) {
        nonsense(read, said, "cannot be said of that thing");
    }
    if (named->words.is_other) {
        nonsense(read, NULL, NULL);
    }
    for (unsigned i = 0; i < named->modifier_count; i++) {
        predicate more = predicate_of(read, named->modifiers[i], kinds);
        result.test = claim_and(&read->all, result.test, more.test);
        result.topics |= more.topics;
    }
    return result;
}

static predicate of_adjective(reading *read, phrase *said) {
    phrase whole = {NOUN_PHRASE, .start = said->start, .end = said->end, .parts = {NULL, said}};
    noun named = noun_of(read, &whole);
    return described(read, &named, said);
}

/* Lists and verbs */

static predicate one_predicate(reading *read, phrase *said, unsigned manner);

static predicate denied(reading *read, predicate plain) {
    plain.test = claim_not(&read->all, plain.test);
    plain.manner ^= SAYS_NOT;
    return plain;
}

static predicate listed(reading *read, phrase *said, unsigned manner) {
    list items;
    list_gather(read, said, NULL, &items);
    const phrase *opener = items.items[0].opener;
    bool is_just_both =
        opener && opener->value == AND && !(opener->marks & NEGATIVE); /* are both black */
    if (items.count == 1 && (!opener || is_just_both) && !items.items[0].closer) {
        return one_predicate(read, items.items[0].said, manner);
    }
    predicate result = {.manner = manner};
    bool is_all_kinds = true;
    unsigned places = 0;
    kind_set later_noun = ALL_KINDS;
    for (item *each = items.items + items.count; each-- > items.items;) {
        predicate one = one_predicate(read, each->said, manner & ~(unsigned)(SAYS_NOT | SAYS_ONLY));
        each->meaning = one.test;
        if (is_a(each->said, NOUN_PHRASE)) { /* is a black or white stone */
            description words = noun_of(read, each->said).words;
            each->meaning = words.has_head
                                ? one.test
                                : claim_and(&read->all, one.test, test_is(&read->all, later_noun));
            later_noun = !words.has_head ? later_noun : words.aspects ? words.head : ALL_KINDS;
        }
        each->is_absence = one.manner & SAYS_NOT;
        result.topics |= one.topics;
        result.manner |= each == items.items ? one.manner & (FIRM | PLURAL | HELPED) : 0;
        is_all_kinds &= is_a(each->said, NOUN_PHRASE) && each->joiner != OR;
        strain_if(read, each > items.items && one.manner & SAYS_ALL); /* ... or all are white */
        places += is_a(each->said, WITHIN);
        strain_if(read, each->looseness > 0 && each->joiner != BUT &&
                            !is_a(each->said, PREDICATE) && !is_a(each->said, DENIED));
    }
    strain_if(read, places == items.count && items.items[1].joiner == OR); /* within() has it */
    if (items.count == 2 && result.topics == OF_PLACE && !items.items[0].is_absence &&
        items.items[1].is_absence &&
        (items.items[1].joiner == AND || items.items[1].joiner == BUT) && !(manner & SAYS_NOT)) {
        result.contrast = claim_not(&read->all, items.items[1].meaning);
        result.before_contrast = items.items[0].meaning;
    }
    list as_choice = items;
    result.test = manner & SAYS_NOT ? list_deny(read, &items, false) : list_join(read, &items);
    if (is_all_kinds && test_is_impossible(result.test)) { /* the stones are black and white */
        strain_if(read, true);
        for (unsigned i = 1; i < as_choice.count; i++) {
            as_choice.items[i].joiner = OR;
        }
        result.test = list_join(read, &as_choice);
    }
    return result;
}

static predicate with_verb(reading *read, const phrase *said) {
    const phrase *verb = said->parts[0];
    unsigned manner = manner_of(read, verb) | (said->marks & FIRM);
    phrase *rest = part(read, said, 1);
    predicate result;
    if (is_a(verb_itself(verb), TOKEN_NEIGHBOUR) && !rest->parts[1] && !rest->parts[2]) {
        result = (predicate){nonsense(read, NULL, NULL)}; /* it is the noun */
    } else if (is_a(rest, SEEN_FROM)) {
        result = seen_from(read, rest, manner, !is_a(verb, TOKEN_WITH));
        result.manner |= manner;
    } else {
        result = listed(read, rest, manner | (is_a(verb, TOKEN_ONLY) ? 0 : HAS_A_VERB));
    }
    if (!(result.topics & OF_RELATION) && !result.among.relations) {
        read->so_far.complements_end = said->end;
    }
    return result;
}

/* The denial in `manner` is applied here. */
static predicate one_predicate(reading *read, phrase *said, unsigned manner) {
    predicate result;
    if (!reading_enter(read, said)) {
        return (predicate){nonsense(read, NULL, NULL)};
    }
    bool has_denial = is_a(said, RELATED) && said->parts[1];
    switch (said->kind) {
    case PREDICATE:
        result = with_verb(read, said);
        break;
    case RELATIVE:
        result = listed(read, said->parts[1], 0);
        result.manner |= SAYS_THAT;
        break;
    case DENIED:
        result = is_a(said->parts[0], TOKEN_NON)
                     ? of_adjective(read, said)
                     : denied(read, one_predicate(read, part(read, said, 1), 0));
        break;
    case RELATED:
        result = related(read, said, manner);
        break;
    case TOKEN_MUTUAL:
        result = among_themselves(read, (pairing){said->value});
        break;
    case TOKEN_ALIKE:
        result = among_themselves(read, (pairing){0, said});
        break;
    case WITHIN:
        result = within(read, said);
        break;
    case VARIETY:
        result = of_variety(read, said);
        break;
    case NOUN_PHRASE: {
        noun named = noun_of(read, said);
        result = described(read, &named, said);
        break;
    }
    default:
        result = is_a(said, TOKEN_ADJECTIVE) ? of_adjective(read, said)
                                             : (predicate){nonsense(read, NULL, NULL)};
    }
    reading_leave(read);
    result.test = claim_not_if(&read->all, result.test, manner & SAYS_NOT && !has_denial);
    result.manner |= manner;
    return result;
}

predicate complements_of(reading *read, phrase *said, unsigned manner, kind_set subject_kinds) {
    kind_set outer = read->so_far.subject;
    read->so_far.subject = subject_kinds;
    predicate result = listed(read, said, manner);
    read->so_far.subject = outer;
    return result;
}

predicate predicate_of(reading *read, phrase *said, kind_set subject_kinds) {
    return complements_of(read, said, 0, subject_kinds);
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
        predicate said = predicate_of(read, named->modifiers[i], noun_kinds(named));
        bool is_pairing = said.among.relations || said.among.alike;
        if (keeps_last_apart && i + 1 == named->modifier_count) {
            result.last = said;
        } else if (is_pairing && !(said.manner & SAYS_NOT)) {
            result.among.relations |= said.among.relations;
            result.among.alike = said.among.alike ? said.among.alike : result.among.alike;
        } else if (said.manner & SAYS_ONLY && !(said.topics & OF_RELATION)) {
            nonsense(read, NULL, NULL);
        } else {
            result.test = claim_and(all, result.test, said.test);
            topics |= said.topics;
        }
    }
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
