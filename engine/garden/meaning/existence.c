#include "garden/meaning/existence.h"

#include "garden/logic/wording.h"
#include "garden/meaning/comparison.h"
#include "garden/meaning/filling.h"
#include "garden/meaning/group.h"
#include "garden/meaning/spread.h"
#include "garden/phrases/predicate.h"

bool is_nouns(const phrase *contents) {
    return is_a(contents, LIST) || is_a(contents, PAIRED) || is_a(contents, NOUN_PHRASE) ||
           is_a(contents, MODIFIED);
}

/* "No stones next to water or plants": the plants are more likely what the stones are next to. */
static void weigh_split_objects(reading *read, const nouns *group) {
    for (unsigned i = 1; i < group->items.count; i++) {
        const noun *last = &group->each[i - 1];
        const noun *named = &group->each[i];
        if (last->modifier_count && !named->modifier_count &&
            group->items.items[i].looseness <= 0 &&
            is_open_ended(read, last->modifiers[last->modifier_count - 1]) &&
            (!named->has_determiner || named->by.kind == INDEFINITE ||
             named->by.kind == WHICHEVER)) {
            read->doubt++;
            strain_if(read, named->was_and
                                ? last->by.kind == EACH || !named->words.has_head
                                : last->by.kind > INDEFINITE || last->words.marks & PLURAL ||
                                      !(named->has_determiner || named->words.marks & MASS));
        }
    }
}

static const claim *mean_variety(reading *read, phrase *said, const amount *each,
                                 const claim *where) {
    predicate kinds = predicate_of(read, said, ALL_KINDS);
    if (said->parts[2]) {
        noun named = noun_of(read, &(phrase){NOUN_PHRASE, .parts = {NULL, said->parts[2]}});
        where = claim_and(&read->all, where,
                          test_in(&read->all, set_of(noun_kinds(&named), named.words.squares)));
        if (named.modifier_count || read->is_nonsense) {
            read->fault = read->fault ? said : NULL;
            return nonsense(read, NULL, NULL);
        }
    }
    read->so_far.topic = read->so_far.referent = NULL;
    return say_of_parts(read, &kinds.over, each, where);
}

static const claim *mean_other_contents(reading *read, phrase *contents, const predicate *where,
                                        bool is_denied) {
    if (where->test &&
        ((where->over.is_given && !is_a(contents, COMPARISON)) || where->topics != OF_PLACE ||
         is_a(contents, AREA_IS) || is_a(contents, EXISTENCE))) {
        return claim_unsayable(&read->all, OF_EACH_PLACE);
    }
    const amount some = amount_from(1);
    const claim *squares = where->test ? where->test : test_is(&read->all, ALL_KINDS);
    return is_a(contents, COMPARISON)
               ? mean_comparison(read, contents, where->test ? where : NULL, is_denied)
               : claim_not_if(&read->all,
                              is_a(contents, VARIETY) ? mean_variety(read, contents, &some, squares)
                                                      : mean_area_is(read, contents),
                              is_denied);
}

/* In "the corners have stones", each of them may be meant. */
static void weigh_each_square(reading *read, const phrase *within, const nouns *group,
                              predicate *where) {
    if (!within->parts[0] && !where->over.is_given && where->over.area && group->items.count == 1 &&
        group->each[0].by.kind <= INDEFINITE && choose(read, 2) == 0) {
        where->over = (spread){true, {EACH}, where->over.area};
    }
}

/* "Only one stone is allowed" may allow none. */
static void weigh_allowance(reading *read, nouns *group) {
    for (noun *each = group->each; each < group->each + group->items.count; each++) {
        quantifier *by = &each->by;
        if (by->kind == COUNTED && !by->many.has[0] && bits_in(amount_bits(&by->many)) == 1 &&
            choose(read, 2) == 0) {
            by->many = bounded(LESS | SAME, least_of(&by->many));
        }
    }
}

/* "Only Buddhas and water" may ask for some of each. */
static void weigh_each_present(reading *read, const nouns *group, list *parts) {
    claims *all = &read->all;
    const noun *last = &group->each[group->items.count - 1];
    if (last->by.kind == SOLELY && last->was_and && last->adds_to_last && !last->modifier_count &&
        parts->count == 1 && choose(read, 2) == 1) {
        for (const noun *each = group->each; each <= last; each++) {
            parts->items->meaning = claim_and(all, parts->items->meaning,
                                              some_square(all, test_is(all, noun_kinds(each))));
        }
    }
}

/* With no verb, "black and white stones" may say what all the stones are like. */
static void weigh_all_alike(reading *read, const nouns *group, list *parts) {
    claims *all = &read->all;
    kind_set head = group->each[0].words.head;
    kind_set named = 0;
    for (const noun *each = group->each; each < group->each + group->items.count; each++) {
        const description *words = &each->words;
        if (each->by.kind != BARE || each->modifier_count || !(words->marks & PLURAL) ||
            words->head != head || !words->has_head || words->is_vague || !words->aspects ||
            words->squares != ALL_SQUARES) {
            return;
        }
        named |= words->adjectives;
    }
    if (choose(read, 2) == 1) {
        const claim *each = every_square(all, test_is(all, head), test_is(all, named));
        bool has_both = group->items.count > 1 && group->each[1].was_and;
        give_one(parts, group->each[0].said,
                 has_both ? claim_and(all, list_join(read, parts), each) : each);
    }
}

static void mean_nouns(reading *read, phrase *said, predicate where, bool is_denied, list *parts) {
    unsigned manner = manner_of(read, said->parts[0]);
    phrase *contents = part(read, said, 1);
    phrase *situation = part(read, said, 2);
    bool is_fragment = is_a(said, FRAGMENT);
    if (is_denied && where.over.may_unite && where.over.by.kind == EACH && choose(read, 2) == 0) {
        where.over = (spread){0}; /* the top and bottom rows don't have stones */
    }
    bool is_in_each = where.over.is_given && !where.over.may_unite;
    bool is_lone = is_fragment && !is_denied && read->depth == 1 && !read->so_far.topic;
    nouns group;
    list_gather(read, contents, NULL, &group.items);
    resolve_nouns(read, &group, is_fragment && !is_denied ? AS_FRAGMENT : AS_CONTENTS,
                  manner & SAYS_ONLY);
    weigh_split_objects(read, &group);
    if (said->marks & ALLOWED && !is_denied) {
        weigh_allowance(read, &group);
    }
    if (is_denied && counts(&group.each[0].by, JUST_NONE)) { /* it doesn't have no water */
        is_denied = choose(read, 2) == 1;
    }
    for (noun *each = group.each; each < group.each + group.items.count && is_denied; each++) {
        each->by.many = each->said->marks & SINGLE ? amount_from(1) : each->by.many;
    }
    if (is_denied && is_in_each) { /* a row without stones */
        is_denied = false;
        if (group.items.count > 1 || !is_existential(&group.each[0].by) ||
            where.over.by.kind == EACH) {
            nonsense(read, said, "could mean too many things. Say what each place has");
        }
        group.each[0].by = (quantifier){COUNTED, amount_between(0, 0)};
    }
    predicate between = where;
    bool is_pair =
        !read->is_nonsense && (situation ? is_pairing(where.among) && could_be_pair(&group)
                                         : take_pairing(read, &group, &between));
    if (read->is_nonsense || is_pair) {
        give_one(parts, said,
                 read->is_nonsense ? nonsense(read, NULL, NULL)
                                   : say_of_pair(read, &group, &between));
    } else {
        if (is_a(situation, WITHIN)) {
            weigh_each_square(read, situation, &group, &where);
        }
        read->so_far.is_denied = is_denied;
        bool is_stated = situation && contents->start == said->start && !is_denied &&
                         group.each[0].by.kind == BARE; /* stones appear below plants */
        say_of_each(read, &group, situation ? &where : NULL,
                    is_fragment ? FRAGMENTARY
                    : is_stated ? STATED
                                : EXISTING,
                    parts);
        read->so_far.is_denied = false;
    }
    const noun *first = &group.each[0];
    if (!situation && !is_denied && !read->is_nonsense) {
        weigh_each_present(read, &group, parts);
    }
    if (is_lone && !read->is_nonsense) {
        weigh_all_alike(read, &group, parts);
    }
    if (contents->end == said->end) {
        read->so_far.contents_end = said->end;
    }
    guess_if(read,
             is_denied && is_fragment && parts->count > 1 && !first->has_determiner &&
                 is_a(group.items.items[1].link, TOKEN_COMMA),
             said); /* not Buddhas, stones */
    if (is_denied && is_fragment && parts->count > 1 &&
        (first[1].has_determiner || first[1].modifier_count) &&
        (first->by.kind > WHICHEVER || (first->by.kind == BARE && first->modifier_count))) {
        parts->items[0].meaning =
            claim_not(&read->all, parts->items[0].meaning); /* not exactly 2 ... */
    } else if (is_denied) {
        give_one(parts, said, list_deny(read, parts, is_fragment));
        parts->items[0].is_absence = true;
        read->so_far.referent = NULL;
    }
}

void mean_existence(reading *read, phrase *said, bool is_denied, list *parts) {
    unsigned manner = manner_of(read, said->parts[0]);
    phrase *contents = part(read, said, 1);
    phrase *situation = part(read, said, 2);
    predicate where = situation ? predicate_of(read, situation, ALL_KINDS) : (predicate){0};
    where.manner |= situation && situation->start < contents->start ? AREA_FIRST : 0;
    /* "Touching stones are black" and "over 2 stones are black" begin with their subject. */
    strain_if(read, situation && is_a(situation, RELATED) &&
                        is_a(verb_itself(said->parts[0]), TOKEN_IS) &&
                        !is_a(situation->parts[0], TOKEN_RELATION));
    if (is_a(contents, VARIETY) && is_a(said->parts[0], TOKEN_PRESENT)) { /* a colour is missing */
        amount each = said->parts[3] ? exact_amount_of(read, said->parts[3]) : amount_from(1);
        each = manner & SAYS_NOT ? amount_opposite(each) : each;
        give_one(parts, said,
                 claim_not_if(&read->all,
                              mean_variety(read, contents, &each, test_is(&read->all, ALL_KINDS)),
                              is_denied));
        return;
    }
    is_denied ^= (manner & SAYS_NOT) != 0;
    if (is_a(contents, EXISTENCE) && !situation) { /* a row with no stones */
        mean_existence(read, contents, false, parts);
        give_one(parts, said, claim_not_if(&read->all, list_join(read, parts), is_denied));
        return;
    }
    if (is_nouns(contents)) {
        mean_nouns(read, said, where, is_denied, parts);
    } else {
        give_one(parts, said, mean_other_contents(read, contents, &where, is_denied));
    }
}
