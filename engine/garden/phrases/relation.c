#include "garden/phrases/relation.h"

#include "garden/logic/wording.h"
#include "garden/phrases/subject.h"

const claim *test_related(reading *read, unsigned relations, const claim *objects,
                          const phrase *alike) {
    claims *all = &read->all;
    if (objects->kind != TEST_IN_SET) {
        return objects->kind == CLAIM_UNSAYABLE
                   ? objects
                   : claim_unsayable(all, "A rule cannot chain one relation on to another.");
    }
    if (!relations) {
        return objects;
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

unsigned converse_of_all(unsigned relations) {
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
    result->topics |= named->words.marks & PLURAL && (by->kind == BARE || by->kind == DEFINITE)
                          ? BESIDE_PLURAL
                          : 0;
    if (object.among.relations) {
        unsigned along = object.among.relations == ONE_COLUMN ? HIGHER | LOWER
                         : object.among.relations == ONE_ROW  ? LEFTWARD | RIGHTWARD
                                                              : 0;
        if (bits_in(relations) == 1 && relations & along && is_existential(by) &&
            !object.among.alike) {
            guess_if(read, true, named->said);
            result->in_line_with = objects;
            result->order = (keyword)__builtin_ctz(relations);
        }
        return claim_unsayable(all, TWO_RELATIONS);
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
        guess_if(read, named->said->marks & SOLE, named->said);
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
    if (named->words.marks & PLURAL && by->kind == DEFINITE) {
        result->the_objects = objects;
        result->converse = converse_of_all(relations);
    }
    if ((by->kind == DEFINITE || (by->kind == BARE && named->words.marks & PLURAL)) &&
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
    return (link->looseness > 0 && link->joiner != BUT && !named->is_denied) ||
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
    result.in_line_with = tests.count > 1 || manner & SAYS_NOT ? NULL : result.in_line_with;
    if (tests.count > 1) {
        result.to_all = result.each_object = result.the_objects = NULL;
    }
    result.test = manner & SAYS_NOT ? list_deny(read, &tests, false) : list_join(read, &tests);
    read->so_far.objects_end = group->items.items[group->items.count - 1].said->end;
    return result;
}

predicate among_themselves(reading *read, pairing among) {
    return (predicate){claim_unsayable(&read->all, "A rule cannot say this of things together."),
                       .among = among};
}

predicate related(reading *read, const phrase *said, unsigned manner) {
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

predicate seen_from(reading *read, const phrase *said, unsigned manner, bool has_verb) {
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
    } else if (!relations && read->so_far.is_of_squares) {
        predicate held = relate(read, 0, &group, manner);
        return (predicate){held.test, .topics = OF_WATER};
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
