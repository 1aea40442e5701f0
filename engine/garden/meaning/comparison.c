#include "garden/meaning/comparison.h"

#include "garden/logic/wording.h"
#include "garden/phrases/predicate.h"
#include "garden/phrases/subject.h"

/* The things on one side, which are each compared or counted, unless they are added up. */
typedef struct side {
    unsigned count;
    const claim *tests[MOST_ITEMS];
    keyword joiner;
} side;

static phrase *counted_in(reading *read, phrase *tally) {
    tally = pick(read, tally);
    return is_a(tally, TALLY) ? part(read, tally, 1) : tally;
}

static void add_up(reading *read, side *things) {
    for (; things->count > 1; things->count--) {
        things->tests[0] = claim_or(&read->all, things->tests[0], things->tests[things->count - 1]);
    }
}

/* "More stones than anything else", "more grey than any other colour". */
static void list_others(reading *read, const noun *others, const noun *first, side *things) {
    claims *all = &read->all;
    kind_set own = noun_kinds(first);
    aspect which = others->modifier_count ? others->modifiers[0]->value
                   : first->words.aspects ? (aspect)__builtin_ctz(first->words.aspects)
                                          : TYPE;
    kind_set rest = noun_kinds(others) & ~own;
    if (which == ASPECTS || !rest) {
        nonsense(read, others->said, "does not say which things are meant");
        return;
    }
    bool has_water = rest & kinds_of(WATER) && which == TYPE && choose(read, 2) == 1;
    things->count = 0;
    for (property each = first_of_aspect[which]; each < first_of_aspect[which + 1] + has_water;
         each++) {
        if (rest & kinds_of(each)) {
            things->tests[things->count++] = test_is(all, rest & kinds_of(each));
        }
    }
    if (things->count == 0) {
        nonsense(read, NULL, NULL);
    } else if (others->by.is_total || (others->by.kind != WHICHEVER && choose(read, 2) == 1)) {
        add_up(read, things);
    }
}

static bool speaks_of_others(const noun *named) {
    return named->modifier_count == 1
               ? is_a(named->modifiers[0], TOKEN_ALIKE) && named->modifiers[0]->marks & NEGATIVE
               : named->modifier_count == 0 && named->words.is_other;
}

static side side_of(reading *read, const nouns *group, unsigned first, unsigned end, bool may_add) {
    side things = {.joiner = AND};
    bool is_sum = false;
    for (unsigned i = first; i < end && !read->is_nonsense;) {
        const noun *named = &group->each[i];
        const item *link = &group->items.items[i];
        if (first > 0 && end == first + 1 && speaks_of_others(named)) {
            list_others(read, named, &group->each[0], &things);
            return things;
        }
        is_sum |= named->by.is_total || (i > first && is_a(link->link, TOKEN_PLUS));
        things.joiner = i > first && link->joiner == OR ? OR : things.joiner;
        subject one = subject_of(read, group, &i, false);
        things.tests[things.count++] = narrow_vague(read, named, one.test, OF_NUMBER);
        if ((named->has_determiner && named->by.kind != DEFINITE) || named->words.is_other ||
            is_pairing(one.among) ||
            (things.count > 1 && (link->looseness > 0 || link->joiner > OR))) {
            nonsense(read, NULL, NULL);
        }
    }
    if (things.count > 1 && may_add && (is_sum || choose(read, 2) == 1)) {
        add_up(read, &things);
    }
    return things;
}

const claim *compare_counts(reading *read, const claim *left, unsigned bound, const claim *right) {
    claims *all = &read->all;
    bool is_denied = bits_in(bound) == 2;
    bound ^= is_denied ? LESS | SAME | GREATER : 0;
    return claim_not_if(all,
                        bound == LESS
                            ? compare_squares(all, right, MORE, left)
                            : compare_squares(all, left, bound == SAME ? AS_MANY : MORE, right),
                        is_denied);
}

/* "Twice as many" and "two more" are said case by case, for each number of the lesser side. */
static const claim *compare_scaled(reading *read, const claim *left, const phrase *scale,
                                   const claim *right) {
    claims *all = &read->all;
    const phrase *factor = scale->parts[0];
    const phrase *word = scale->parts[1];
    bool is_times = is_a(word, TOKEN_TIMES);
    if (!is_times && word->value != LESS && word->value != GREATER) {
        return nonsense(read, NULL, NULL);
    }
    const claim *lesser = word->value == LESS ? left : right;
    const claim *greater = word->value == LESS ? right : left;
    unsigned number = (is_a(factor, BOUNDED) ? factor->parts[1] : factor)->value;
    unsigned bound = is_a(factor, BOUNDED) ? factor->parts[0]->value
                     : choose(read, 2)     ? GREATER | SAME
                                           : SAME;
    bool share_squares = !test_is_impossible(claim_and(all, left, right));
    const claim *any = claim_constant(false);
    for (unsigned n = is_times && choose(read, 2); n <= PARLOR_GARDEN_SQUARES; n++) {
        const amount own = amount_between(n, n);
        const amount other = bounded(bound, is_times ? n * number : n + number);
        if (least_of(&other) + (share_squares ? 0 : n) <= PARLOR_GARDEN_SQUARES) {
            any = claim_or(all, any,
                           claim_and(all, count_squares(all, &own, lesser),
                                     count_squares(all, &other, greater)));
        }
    }
    return any;
}

/* Lists the nouns of both sides as one, so that they can share words. Gives how many are left. */
static unsigned gather_sides(reading *read, const phrase *said, bool is_placed, nouns *group) {
    phrase *right = counted_in(read, said->parts[3]);
    phrase *left = counted_in(read, said->parts[2]);
    if (is_a(left, WITHIN)) {
        nonsense(read, NULL, NULL);
        return 0;
    }
    list_gather(read, left, NULL, &group->items);
    unsigned left_count = group->items.count;
    if (right && !is_a(right, WITHIN)) {
        list more;
        list_gather(read, right, NULL, &more);
        for (unsigned i = 0; i < more.count; i++) {
            list_add(read, &group->items, more.items[i]);
        }
    }
    resolve_nouns(read, group, AS_COMPARED, false);
    noun *first = &group->each[0];
    if (is_a(right, WITHIN) && left_count == 1 &&
        (first->modifier_count > 0) != is_placed) { /* ... than on the left */
        group->each[1] = *first;
        group->each[1].modifier_count += is_placed;
        group->each[1].modifiers[group->each[1].modifier_count - 1] = right;
        group->items.items[group->items.count++] = (item){right};
    } else if (is_a(right, WITHIN)) {
        nonsense(read, NULL, NULL);
    } else if (group->items.count == 2 && first->modifier_count == 1 && !first[1].modifier_count &&
               is_a(first->modifiers[0], WITHIN) && !read->is_masters && choose(read, 2) == 1) {
        first[1].modifiers[first[1].modifier_count++] = first->modifiers[0];
    }
    return left_count;
}

/* "The same number of stones in the top and bottom rows". */
static const claim *compare_places(reading *read, const phrase *said, const nouns *group,
                                   const predicate *place) {
    unsigned index = 0;
    subject about = subject_of(read, group, &index, !place);
    const spread *over = place ? &place->over : &about.last.over;
    if (over->count != 2 || over->by.kind != EACH || about.named->has_determiner) {
        return nonsense(read, said, "needs two things to compare");
    }
    const claim *things = narrow_vague(read, about.named, about.test, OF_NUMBER);
    return compare_counts(read, claim_and(&read->all, things, over->parts[0]),
                          said->parts[1]->value, claim_and(&read->all, things, over->parts[1]));
}

const claim *mean_comparison(reading *read, const phrase *said, const predicate *place,
                             bool is_denied) {
    claims *all = &read->all;
    const claim *where = place ? place->test : NULL;
    nouns group;
    unsigned left_count = gather_sides(read, said, where, &group);
    is_denied ^= (manner_of(read, said->parts[0]) & SAYS_NOT) != 0;
    unsigned bound = said->parts[1]->value;
    if (bound & OF_NUMBERS && !is_a(part(read, said, 2), TALLY)) {
        return nonsense(read, said->parts[1], "compares numbers, so say \"the number of\"");
    }
    bound &= ~(unsigned)OF_NUMBERS;
    /* "Not as many" is fewer, or else any other number. */
    bound = bound & OR_SO ? SAME | (is_denied && choose(read, 2) == 0 ? GREATER : 0) : bound;
    where = where ? where : test_is(all, ALL_KINDS);
    const claim *right_where = is_a(part(read, said, 3), WITHIN) ? test_is(all, ALL_KINDS) : where;
    bool has_right = said->parts[3];
    if (!has_right && left_count == 1 && !read->is_nonsense) {
        return claim_not_if(all, compare_places(read, said, &group, place), is_denied);
    }
    if (place && place->over.is_given) {
        return claim_unsayable(all, OF_EACH_PLACE);
    }
    if (read->is_nonsense ||
        (!has_right && (left_count < 2 || !group.each[left_count - 1].was_and))) {
        return nonsense(read, said, "needs two things to compare");
    }
    side left = side_of(read, &group, 0, left_count, has_right);
    side right = side_of(read, &group, left_count, group.items.count, true);
    /* "More stones than plants or Buddhas" is most often more than each. */
    right.joiner = right.joiner == OR && choose(read, 2) == 1 ? OR : AND;
    const claim *whole = claim_constant(left.joiner == AND);
    for (unsigned i = 0; i < left.count; i++) {
        const claim *own = claim_and(all, left.tests[i], where);
        const claim *each = claim_constant(right.joiner == AND);
        for (unsigned j = has_right ? 0 : i + 1; j < (has_right ? right.count : left.count); j++) {
            const claim *other =
                claim_and(all, (has_right ? &right : &left)->tests[j], right_where);
            each = claim_joined(all, each, right.joiner,
                                is_a(said->parts[1], SCALED)
                                    ? compare_scaled(read, own, said->parts[1], other)
                                    : compare_counts(read, own, bound, other));
        }
        whole = claim_joined(all, whole, left.joiner, each);
    }
    read->so_far.objects_end = said->end;
    read->so_far.was_general = read->so_far.was_every = true;
    read->so_far.referent = read->so_far.topic = NULL;
    return claim_not_if(all, whole, is_denied);
}

const claim *mean_tally(reading *read, const phrase *said) {
    phrase *counted = counted_in(read, said->parts[0]);
    if (is_a(counted, WITHIN)) {
        return nonsense(read, NULL, NULL);
    }
    nouns group;
    list_gather(read, counted, NULL, &group.items);
    resolve_nouns(read, &group, AS_COMPARED, false);
    side things = side_of(read, &group, 0, group.items.count, true);
    amount many = exact_amount_of(read, said->parts[2]);
    if (said->parts[3]) { /* 1 < stones < 4 */
        amount mirrored = amount_opposite(exact_amount_of(read, said->parts[3]));
        const phrase *lower = said->parts[3];
        mirrored.has[lower->parts[1]->value] = lower->parts[0]->value & SAME;
        for (unsigned i = 0; i < AMOUNT_NUMBERS; i++) {
            many.has[i] &= mirrored.has[i];
        }
        if (!(lower->parts[0]->value & LESS) == !(lower->parts[0]->value & GREATER)) {
            nonsense(read, NULL, NULL);
        }
    }
    many = manner_of(read, said->parts[1]) & SAYS_NOT ? amount_opposite(many) : many;
    const claim *whole = claim_constant(things.joiner == AND);
    for (unsigned i = 0; i < things.count; i++) {
        whole = claim_joined(&read->all, whole, things.joiner,
                             count_squares(&read->all, &many, things.tests[i]));
    }
    read->so_far.amounts_end = said->end;
    read->so_far.referent = read->so_far.topic = things.count == 1 ? things.tests[0] : NULL;
    return whole;
}
