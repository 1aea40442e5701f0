#include "garden/play/simplest.h"

#include <stdlib.h>

#include "common/array.h"

enum {
    FIRST_BOUND = 14,
    COSTLY_BOUND = 26, /* from here it is enough to find a rule, without all its rivals */
    COSTLY_STEP = 4,
    LONGEST_RULE = 34,
    SHORTEST_CONDITION = 6,
    LONGEST_PART = 22,
    LONGEST_PART_OF_XOR = 14,
    MOST_PARTS_LISTED = 1 << 14,
    MOST_THINGS = 51 * PLACES,
    MOST_WORK = 40000000, /* in tries of a part */
    WORK_PER_JUDGEMENT = 10,
};

static const uint8_t joiner_lengths[] = {[AND] = 2, [XOR] = 4, [OR] = 2};

typedef struct named_thing {
    thing which;
    unsigned length;
    uint64_t absent; /* the gardens that have none */
} named_thing;

/* A condition that could stand under an operator, and the gardens whose flags it would account for:
 * for `and` the black ones that break it, and otherwise those that follow it. */
typedef struct part {
    uint64_t gardens;
    rule_node node;
    uint16_t length;
    uint16_t order;
} part;

typedef struct search {
    const studied_garden *table;
    size_t count;
    shortlist *found;
    unsigned bound; /* on the length of a rule that is still wanted */
    long work_left;

    /* Up to 64 of the gardens have a bit, white and black by turns so that misfits show early. */
    size_t bits;
    board boards[64];
    uint64_t white;
    uint64_t black;

    size_t thing_count;
    named_thing things[MOST_THINGS];

    struct parts {
        size_t count;
        part all[MOST_PARTS_LISTED];
    } under[OR - AND + 1];
} search;

/* Lists a rule that fits the gardens with a bit, if it fits the others. */
static void offer(search *state, const short_rule *rule) {
    for (size_t i = 0; state->count > state->bits && i < state->count; i++) {
        const studied_garden *each = &state->table[i];
        state->work_left -= (long)WORK_PER_JUDGEMENT * rule->nodes->extent;
        if (state->work_left < 0 || rule_holds(rule->nodes, &each->squares) != each->follows) {
            return;
        }
    }
    shortlist *list = state->found;
    size_t at = list->count < SHORTLIST_RULES ? list->count++ : list->count - 1;
    for (; at > 0 && list->rules[at - 1].length > rule->length; at--) {
        list->rules[at] = list->rules[at - 1];
    }
    list->rules[at] = *rule;
    unsigned longest = list->rules[0].length + SHORTLIST_SPREAD;
    while (list->rules[list->count - 1].length > longest) {
        list->count--;
    }
    longest = list->count == SHORTLIST_RULES ? list->rules[list->count - 1].length - 1 : longest;
    state->bound = longest < state->bound ? longest : state->bound;
}

/* Single conditions */

static bool could_be_part(const search *state, keyword joiner, unsigned length) {
    return length <= (joiner == XOR ? LONGEST_PART_OF_XOR : LONGEST_PART) &&
           length + joiner_lengths[joiner] + SHORTEST_CONDITION <= state->bound;
}

static void add_part(search *state, keyword joiner, rule_node node, unsigned length,
                     uint64_t gardens) {
    struct parts *list = &state->under[joiner - AND];
    if (gardens && could_be_part(state, joiner, length) && list->count < MOST_PARTS_LISTED) {
        list->all[list->count] = (part){gardens, node, (uint16_t)length, (uint16_t)list->count};
        list->count++;
    }
}

static void use_condition(search *state, rule_node node, unsigned length, uint64_t holds) {
    if (holds == state->white && length <= state->bound) {
        offer(state, &(short_rule){length, {node}});
        return;
    }
    if ((holds & state->white) == state->white) {
        add_part(state, AND, node, length, ~holds & state->black);
    }
    if (!(holds & state->black)) {
        add_part(state, OR, node, length, holds);
    }
    add_part(state, XOR, node, length, holds == (state->white | state->black) ? 0 : holds);
}

/* Whether a condition is no use, given some gardens on all of which it is known to say the same. */
static bool is_hopeless(const search *state, unsigned length, uint64_t alike) {
    return length > state->bound || alike == (state->white | state->black) ||
           (alike & state->white && alike & state->black && !could_be_part(state, AND, length));
}

/* Tries a condition and its opposite, which is longer by `denial`. */
static void try_condition(search *state, rule_node node, unsigned length, unsigned denial,
                          uint64_t alike) {
    if (is_hopeless(state, length, alike)) {
        return;
    }
    /* It is given up when the gardens of one flag disagree on it, or for a part those of both. */
    unsigned patience =
        (unsigned)could_be_part(state, AND, length) + could_be_part(state, XOR, length);
    uint64_t holds = 0;
    uint64_t fails = 0;
    for (size_t i = 0; i < state->bits; i++) {
        *(rule_holds(&node, &state->boards[i]) ? &holds : &fails) |= UINT64_C(1) << i;
        unsigned mixed = (unsigned)(holds & state->white && fails & state->white) +
                         (holds & state->black && fails & state->black);
        if (mixed > patience) {
            return;
        }
    }
    use_condition(state, node, length, holds);
    use_condition(state,
                  node.keyword == AT_LEAST ? counting(AT_MOST, node.number - 1U, node.subject)
                  : node.keyword == ODD    ? counting(EVEN, 0, node.subject)
                                           : negated(node),
                  length + denial, fails);
}

static void try_counts(search *state, named_thing counted) {
    enum { AT_LEAST_LENGTH = 2, EXACTLY_LENGTH = 3, PARITY_LENGTH = 4, USUAL_NUMBER = 3 };
    property_set words = thing_words(counted.which);
    bool is_plentiful = words >= 1U << EMPTY && !thing_place(counted.which);
    for (unsigned n = 1; n <= bits_in(place_squares(thing_place(counted.which))); n++) {
        unsigned length = counted.length + (is_plentiful ? USUAL_NUMBER : n);
        try_condition(state, counting(AT_LEAST, n, counted.which), length + AT_LEAST_LENGTH, n > 1,
                      counted.absent);
        try_condition(state, counting(EXACTLY, n, counted.which), length + EXACTLY_LENGTH, 4,
                      counted.absent);
    }
    try_condition(state, counting(ODD, 0, counted.which), counted.length + PARITY_LENGTH, 0,
                  counted.absent);
}

/* Things such as black stones and white stones, which people like to set against each other. */
static bool are_akin(thing a, thing b) {
    property_set differing = thing_words(a ^ b);
    if (!differing) {
        return thing_place(a) && thing_place(b);
    }
    bool differ_in_one_aspect = false;
    for (aspect each = 0; each < ASPECTS; each++) {
        differ_in_one_aspect |= !(differing & ~aspect_words(each));
    }
    return differ_in_one_aspect && a & differing && b & differing &&
           thing_place(a) == thing_place(b);
}

static void try_between(search *state, named_thing left, named_thing right) {
    enum { AKIN_LENGTH = 3, SHORTEST_LINK = 3 };
    static const struct link {
        keyword word;
        bool every;
        bool is_symmetric;
        uint8_t length;
        uint8_t denial;
    } links[] = {
        {ADJACENT, false, true, 3, 0},    {MORE, false, false, 4, 3},
        {AS_MANY, false, true, 4, 3},     {ABOVE, false, false, 5, 1},
        {LEFT_OF, false, false, 5, 1},    {SAME_ROW, false, true, 5, 1},
        {SAME_COLUMN, false, true, 5, 1}, {IS, true, false, 4, 3},
        {ADJACENT, true, false, 4, 3},    {ABOVE, true, false, 6, 3},
        {BELOW, true, false, 6, 3},       {LEFT_OF, true, false, 6, 3},
        {RIGHT_OF, true, false, 6, 3},    {SAME_ROW, true, false, 6, 3},
        {SAME_COLUMN, true, false, 6, 3},
    };
    bool is_echo = left.which == right.which || are_akin(left.which, right.which);
    unsigned length = left.length + (is_echo ? AKIN_LENGTH : right.length);
    if (is_hopeless(state, length + SHORTEST_LINK, left.absent & right.absent)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        const struct link *each = &links[i];
        rule_node node = relating(left.which, each->word, right.which);
        node.every = each->every;
        bool is_idle = (each->is_symmetric && left.which > right.which) ||
                       (left.which == right.which && (is_comparison(&node) || each->word == IS));
        if (each->word == IS && thing_place(right.which)) { /* `is in PLACE` takes no words */
            is_idle |= thing_words(right.which) != 1U << PIECE;
            node.object = thing_of(0, thing_place(right.which));
        }
        uint64_t alike = each->word == AS_MANY               ? left.absent & right.absent
                         : each->word == MORE || each->every ? left.absent
                                                             : left.absent | right.absent;
        if (!is_idle) {
            try_condition(state, node, length + each->length, each->denial, alike);
        }
    }
}

/* Joined conditions */

static int by_length(const void *a, const void *b) {
    const part *first = a;
    const part *second = b;
    return first->length != second->length ? first->length - second->length
                                           : first->order - second->order;
}

/* Adds each part from `next` on to a rule that does not yet account for the gardens `left`. */
// NOLINTNEXTLINE(misc-no-recursion): once for each condition
static void join_parts(search *state, short_rule rule, const part *next, uint64_t left) {
    keyword joiner = rule.nodes->keyword;
    const struct parts *list = &state->under[joiner - AND];
    unsigned place = rule.nodes->extent++;
    unsigned length = rule.length + (place > 1 ? joiner_lengths[joiner] : 0);
    bool may_grow = place < (joiner == XOR ? 2 : SHORTLIST_CONDITIONS);
    for (; next < list->all + list->count && length + next->length <= state->bound &&
           --state->work_left > 0;
         next++) {
        uint64_t still_left = joiner == XOR ? left ^ next->gardens : left & ~next->gardens;
        if (still_left == left || (still_left ? !may_grow : place == 1)) {
            continue;
        }
        rule.nodes[place] = next->node;
        rule.length = length + next->length;
        if (!still_left) {
            offer(state, &rule);
        } else if (rule.length + next->length <= state->bound) {
            join_parts(state, rule, next + 1, still_left);
        }
    }
}

static void search_within(search *state, unsigned bound) {
    state->bound = bound;
    state->found->count = 0;
    state->work_left = MOST_WORK;
    for (size_t i = 0; i < COUNT_OF(state->under); i++) {
        state->under[i].count = 0;
    }
    const named_thing *end = state->things + state->thing_count;
    for (const named_thing *left = state->things; left < end; left++) {
        try_counts(state, *left);
        for (const named_thing *right = state->things;
             right < end && left->length + SHORTEST_CONDITION <= state->bound; right++) {
            try_between(state, *left, *right);
        }
    }
    for (keyword joiner = AND; joiner <= OR; joiner++) {
        struct parts *list = &state->under[joiner - AND];
        qsort(list->all, list->count, sizeof *list->all, by_length);
        state->work_left = MOST_WORK / COUNT_OF(state->under);
        join_parts(state, (short_rule){0, {{(uint8_t)joiner, .extent = 1}}}, list->all,
                   joiner == AND ? state->black : state->white);
    }
}

/* Getting ready */

static void add_description(search *state, property_set words, unsigned length) {
    for (place where = ANYWHERE; where < PLACES; where++) {
        unsigned placing = where == ANYWHERE ? 0 : words == 1U << PIECE ? 3 : 4;
        named_thing named = {thing_of(words, where), length + placing};
        for (size_t i = 0; i < state->bits; i++) {
            named.absent |= (uint64_t)!board_squares(&state->boards[i], named.which) << i;
        }
        state->things[state->thing_count++] = named;
    }
}

static void name_things(search *state) {
    state->thing_count = 0;
    for (unsigned count = 1; count <= ASPECTS; count++) {
        for (property_set words = 1; words < 1U << WATER; words++) {
            unsigned aspects = 0;
            for (aspect each = 0; each < ASPECTS; each++) {
                aspects += (words & aspect_words(each)) != 0;
            }
            if (aspects == count && bits_in(words) == count) {
                add_description(state, words, 3 * count + !(words & aspect_words(TYPE)));
            }
        }
    }
    add_description(state, 1U << WATER, 3);
    add_description(state, 1U << PIECE, 3);
    add_description(state, 1U << FEATURE, 5);
    add_description(state, 1U << EMPTY, 6);
}

static void give_bits(search *state) {
    size_t next[2] = {state->count, state->count}; /* for each flag, going back from the latest */
    state->bits = state->white = state->black = 0;
    for (bool white = true; state->bits < 64 && (next[0] || next[1]); white = !white) {
        size_t *at = &next[white];
        while (*at && state->table[*at - 1].follows != white) {
            --*at;
        }
        if (*at) {
            *(white ? &state->white : &state->black) |= UINT64_C(1) << state->bits;
            state->boards[state->bits++] = state->table[--*at].squares;
        }
    }
}

bool list_simplest(const studied_garden *table, size_t count, shortlist *found) {
    search *state = malloc(sizeof *state);
    if (!state) {
        return false;
    }
    state->table = table;
    state->count = count;
    state->found = found;
    give_bits(state);
    name_things(state);
    /* Each search costs many times the one before, so those that fall short cost little. */
    for (unsigned bound = FIRST_BOUND; bound <= LONGEST_RULE;) {
        search_within(state, bound);
        unsigned wanted = (found->count ? found->rules[0].length : bound) + SHORTLIST_SPREAD;
        if (found->count && (wanted <= bound || state->bound < bound || bound >= COSTLY_BOUND)) {
            break;
        }
        bound = bound >= COSTLY_BOUND   ? bound + COSTLY_STEP
                : wanted < COSTLY_BOUND ? wanted
                                        : COSTLY_BOUND;
    }
    free(state);
    return true;
}
