#include "garden/phrases/predicate.h"

#include "garden/logic/wording.h"
#include "garden/phrases/area.h"
#include "garden/phrases/relation.h"
#include "garden/phrases/sharing.h"

unsigned manner_of(reading *read, const phrase *verb) {
    if (!is_a(verb, VERB)) {
        bool denies = verb && verb->marks & NEGATIVE;
        return !verb ? 0
                     : (verb->marks & (FIRM | PLURAL | HELPED)) | (denies ? SAYS_NOT : 0) |
                           (is_a(verb, TOKEN_ONLY)                                ? SAYS_ONLY
                            : is_a(verb, TOKEN_EVERY)                             ? SAYS_ALL
                            : is_a(verb, TOKEN_COMMA) || is_a(verb, TOKEN_JOINER) ? SAYS_APART
                                                                                  : 0);
    }
    if (!reading_enter(read, verb)) {
        return 0;
    }
    unsigned manner = manner_of(read, verb->parts[0]);
    reading_leave(read);
    const phrase *adverb = verb->parts[1];
    unsigned added = is_a(adverb, TOKEN_NOT) ? SAYS_NOT
                     : is_a(adverb, TOKEN_ONLY)
                         ? (read->so_far.only_is_for_if || adverb->value == MERELY ? 0 : SAYS_ONLY)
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

/* Descriptions */

static predicate described(reading *read, const noun *named, const phrase *said) {
    kind_set kinds =
        noun_kinds(named) & (named->words.denied & DENIES_LOOKS ? kinds_of(FEATURE) : ALL_KINDS);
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
    guess_if(read, manner & SAYS_ONLY && result.topics & OF_RELATION, said);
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
        strain_if(read, said->parts[2] && manner & SAYS_NOT); /* that isn't grey in the top row */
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
