#include "garden/logic/square_set.h"

#include <pthread.h>
#include <string.h>

#include "garden/solver/sheaf.h"

/* Each size, colour and type or none, in all their combinations; then Water, Empty and Piece. */
enum { DESCRIPTIONS = 3 * 4 * 4 + 3, MOST_REGIONS = 128 };

static kind_set kinds_by_word[RULE_WORDS];

static struct description {
    property_set words;
    kind_set kinds;
} descriptions[DESCRIPTIONS];

/* The places come first. */
static struct region {
    unsigned squares;
    patch wording;
} regions[MOST_REGIONS];
static unsigned region_count;

static kind_set narrowed(property_set words) {
    kind_set kinds = ALL_KINDS;
    for (; words; words &= words - 1) {
        kinds &= kinds_by_word[first_word(words)];
    }
    return kinds;
}

static void list_descriptions(void) {
    for (unsigned kind = 0; kind < PARLOR_SQUARE_KINDS; kind++) {
        board one = board_of(&(parlor_garden){{(parlor_square)kind}});
        for (property word = 0; word < RULE_WORDS; word++) {
            kinds_by_word[word] |= (one.with[word] & 1U) << kind;
        }
    }
    unsigned count = 0;
    for (property_set words = 1; words < 1U << RULE_WORDS; words++) {
        property_set plainest = 0;
        for (property_set rest = words; rest; rest &= rest - 1) {
            description_add(&plainest, first_word(rest));
        }
        if (plainest == words) {
            descriptions[count++] = (struct description){words, narrowed(words)};
        }
    }
}

static void add_region(unsigned squares, patch wording) {
    bool is_new = squares != 0 && region_count < MOST_REGIONS;
    for (unsigned i = 0; i < region_count; i++) {
        is_new &= regions[i].squares != squares;
    }
    if (is_new) {
        regions[region_count++] = (struct region){squares, wording};
    }
}

static void list_all(void) {
    list_descriptions();
    for (place each = ANYWHERE; each < PLACES; each++) {
        add_region(place_squares(each), (patch){thing_of(0, each)});
    }
    for (place each = ANYWHERE; each < PLACES; each++) {
        for (keyword relation = SAME_COLUMN; relation >= LEFT_OF; relation--) {
            for (place landmark = CORNER; landmark < PLACES; landmark++) {
                add_region(place_squares(each) & squares_related(relation, place_squares(landmark)),
                           (patch){thing_of(0, each), relation, landmark});
            }
        }
    }
}

static void need_lists(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_all);
}

kind_set kinds_with(property_set words) {
    need_lists();
    return narrowed(words);
}

square_set set_of(kind_set kinds, unsigned squares) {
    square_set set;
    for (unsigned i = 0; i < PARLOR_SQUARE_KINDS; i++) {
        set.of[i] = (uint16_t)(kinds >> i & 1 ? squares : 0);
    }
    return set;
}

square_set set_joined(square_set a, keyword joiner, square_set b) {
    for (unsigned i = 0; i < PARLOR_SQUARE_KINDS; i++) {
        a.of[i] = (uint16_t)bits_joined(joiner, a.of[i], b.of[i]);
    }
    return a;
}

square_set set_opposite(square_set set) {
    return set_joined(set, XOR, set_of(ALL_KINDS, ALL_SQUARES));
}

square_set set_without(square_set set, square_set taken) {
    return set_joined(set, AND, set_opposite(taken));
}

bool set_is_empty(square_set set) {
    return set_squares(set) == 0;
}

bool sets_are_equal(square_set a, square_set b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

kind_set set_kinds(square_set set) {
    kind_set kinds = 0;
    for (unsigned i = 0; i < PARLOR_SQUARE_KINDS; i++) {
        kinds |= (kind_set)(set.of[i] != 0) << i;
    }
    return kinds;
}

unsigned set_squares(square_set set) {
    unsigned squares = 0;
    for (unsigned i = 0; i < PARLOR_SQUARE_KINDS; i++) {
        squares |= set.of[i];
    }
    return squares;
}

bool set_as_thing(square_set set, thing *same) {
    need_lists();
    kind_set kinds = set_kinds(set);
    unsigned squares = set_squares(set);
    place where = ANYWHERE;
    while (where < PLACES && place_squares(where) != squares) {
        where++;
    }
    const struct description *found = descriptions;
    while (found < descriptions + DESCRIPTIONS && found->kinds != kinds) {
        found++;
    }
    bool has_words = found < descriptions + DESCRIPTIONS;
    *same = thing_of(has_words ? found->words : 0, where);
    return where < PLACES && (has_words || kinds == ALL_KINDS) &&
           sets_are_equal(set, set_of(kinds, squares));
}

/* The patch that holds most of what is needed, and that set; which is empty if none holds any. */
static square_set best_patch(square_set needed, square_set allowed, unsigned region_end,
                             patch *best) {
    square_set held = {0};
    unsigned most = 0;
    kind_set wanted = set_kinds(needed);
    kind_set unwanted = ~set_kinds(allowed);
    for (const struct description *each = descriptions; each < descriptions + DESCRIPTIONS;
         each++) {
        if (each->kinds & unwanted || !(each->kinds & wanted)) {
            continue;
        }
        unsigned free = ALL_SQUARES;
        for (kind_set rest = each->kinds; rest; rest &= rest - 1) {
            free &= allowed.of[__builtin_ctz(rest)];
        }
        for (const struct region *in = regions; in < regions + region_end; in++) {
            unsigned gain = 0;
            for (kind_set rest = in->squares & ~free ? 0 : each->kinds; rest; rest &= rest - 1) {
                gain += bits_in(needed.of[__builtin_ctz(rest)] & in->squares);
            }
            /* A corner comes before the lines, but is the worse choice where a line is as good. */
            if (gain > most || (gain == most && gain && in < regions + PLACES &&
                                best->within == thing_of(each->words, CORNER))) {
                most = gain;
                held = set_of(each->kinds, in->squares);
                *best = in->wording;
                best->within |= (thing)each->words;
            }
        }
    }
    return held;
}

bool set_cover(square_set needed, square_set allowed, cover_style style, cover *found) {
    thing whole;
    if (set_as_thing(needed, &whole) && thing_words(whole)) {
        *found = (cover){1, {{whole}}};
        return true;
    }
    for (found->count = 0; !set_is_empty(needed) && found->count < MOST_PATCHES; found->count++) {
        patch *next = &found->patches[found->count];
        square_set held = best_patch(needed, allowed, PLACES, next);
        if (set_is_empty(held) && style == WITH_LANDMARKS) {
            held = best_patch(needed, allowed, region_count, next);
        }
        if (set_is_empty(held)) {
            return false;
        }
        needed = set_without(needed, held);
        allowed = style == DISJOINT ? set_without(allowed, held) : allowed;
    }
    return set_is_empty(needed);
}
