#include "garden/solver/counters.h"

/* The ways to split a count, after those by each aspect. */
enum { BY_WATER = ASPECTS, BY_CENTRE, BY_CORNERS, BY_ROWS, BY_COLUMNS };

/* The squares in an order in which each half, quarter and eighth is a block. Four squares that all
 * touch are then counted together, which is how crowding is best refuted. */
static const uint8_t block_order[PARLOR_GARDEN_SQUARES] = {0, 1, 4,  5,  2,  3,  6,  7,
                                                           8, 9, 12, 13, 10, 11, 14, 15};

static unary sum_of(counters *counts, unary a, unary b) {
    unary sum = sat_unary(counts->problem, a.most + b.most);
    sat_require_sum(counts->problem, &a, &b, &sum);
    return sum;
}

static unsigned first_half(unsigned squares) {
    unsigned half = 0;
    for (unsigned i = 0, wanted = bits_in(squares) / 2; wanted > 0; i++) {
        half |= squares & 1U << block_order[i];
        wanted -= squares >> block_order[i] & 1;
    }
    return half;
}

/* How many of the squares have the words. */
static unary total_of(counters *counts, property_set words, unsigned squares) {
    if (bits_in(squares) == 1) {
        return (unary){1, {squares_any(counts->squares, words, squares)}};
    }
    unsigned half = first_half(squares);
    unary first = total_of(counts, words, half);
    return sum_of(counts, first, total_of(counts, words, squares & ~half));
}

static void tie(counters *counts, const counter *tied) {
    unsigned squares = place_squares(thing_place(tied->counted));
    unsigned half = first_half(squares);
    unary first = total_of(counts, thing_words(tied->counted), half);
    unary second = total_of(counts, thing_words(tied->counted), squares & ~half);
    sat_require_sum(counts->problem, &first, &second, &tied->number);
}

static bool is_pieces(thing counted) {
    return thing_words(counted) == 1U << PIECE;
}

static thing as_stored(thing counted) {
    return is_pieces(counted) ? thing_of(1U << EMPTY, thing_place(counted)) : counted;
}

static unsigned index_of(const counters *counts, thing counted) {
    unsigned index = 0;
    while (index < counts->count && counts->all[index].counted != as_stored(counted)) {
        index++;
    }
    return index;
}

bool counter_exists(const counters *counts, thing counted) {
    return index_of(counts, counted) < counts->count;
}

static counter *need_counter(counters *counts, thing counted) {
    counter *found = &counts->all[index_of(counts, counted)];
    if (found == &counts->all[counts->count]) {
        counts->count++;
        unsigned most = bits_in(place_squares(thing_place(counted)));
        *found = (counter){as_stored(counted), .number = sat_unary(counts->problem, most)};
        if (counts->squares) {
            tie(counts, found);
        }
    }
    return found;
}

unary counter_for(counters *counts, thing counted) {
    const unary *stored = &need_counter(counts, counted)->number;
    unary number = *stored;
    for (unsigned i = 0; is_pieces(counted) && i < number.most; i++) {
        number.at_least[i] = -unary_at_least(stored, number.most - i);
    }
    return number;
}

void counters_tie(counters *counts, square_literals *squares) {
    counts->squares = squares;
    for (unsigned i = 0; i < counts->count; i++) {
        tie(counts, &counts->all[i]);
    }
}

/* Sums */

/* The counts of the two or three parts of a thing. Returns how many there are. */
static unsigned parts_of(counters *counts, thing whole, unsigned split, unary parts[3]) {
    static const place sides[][2] = {
        [BY_CENTRE] = {EDGE, CENTRE},
        [BY_CORNERS] = {CORNER},
        [BY_ROWS] = {TOP, BOTTOM},
        [BY_COLUMNS] = {LEFT, RIGHT},
    };
    property_set words = thing_words(whole);
    place where = thing_place(whole);
    unsigned count = 0;
    if (split <= BY_WATER) {
        property_set choices = split < ASPECTS ? aspect_words(split) : 1U << FEATURE | 1U << WATER;
        for (words &= (1U << WATER) - 1; choices; choices &= choices - 1) {
            parts[count++] = counter_for(counts, thing_of(words | (choices & -choices), where));
        }
        return count;
    }
    unsigned rest = place_squares(where);
    for (unsigned i = 0; i < 2 && sides[split][i]; i++) {
        parts[count++] = counter_for(counts, thing_of(words, sides[split][i]));
        rest &= ~place_squares(sides[split][i]);
    }
    if (rest) {
        parts[count++] = total_of(counts, words, rest);
    }
    return count;
}

static void relate(counters *counts, thing counted, bool across_places);

static void require_split(counters *counts, thing whole, unsigned split, bool across_places) {
    counter *known = need_counter(counts, whole);
    if (!(known->sums >> split & 1)) {
        known->sums |= (uint8_t)(1U << split);
        unary parts[3] = {0};
        unsigned count = parts_of(counts, whole, split, parts);
        unary most = parts[0];
        unary total = counter_for(counts, whole);
        if (count == 3) {
            unsigned both = parts[0].most + parts[1].most;
            most = sat_unary(counts->problem, both < total.most ? both : total.most);
            sat_require_sum(counts->problem, &parts[0], &parts[1], &most);
        }
        sat_require_sum(counts->problem, &most, &parts[count - 1], &total);
    }
    relate(counts, whole, across_places);
}

/* Adds the sums of which the thing is a part, and so on upwards. */
static void relate(counters *counts, thing counted, bool across_places) {
    static const uint8_t split_of[PLACES] = {0,       BY_CORNERS, BY_CENTRE,  BY_CENTRE,
                                             BY_ROWS, BY_ROWS,    BY_COLUMNS, BY_COLUMNS};
    counter *known = need_counter(counts, counted);
    if (known->is_related) {
        return;
    }
    known->is_related = true;
    property_set words = thing_words(known->counted);
    place where = thing_place(counted);
    if (words == 1U << FEATURE || words == 1U << WATER) {
        require_split(counts, thing_of(1U << PIECE, where), BY_WATER, across_places);
    }
    for (aspect each = 0; each < ASPECTS; each++) {
        property_set wider = words & ~aspect_words(each);
        if (wider != words) {
            require_split(counts, thing_of(wider ? wider : 1U << FEATURE, where), each,
                          across_places);
        }
    }
    if (across_places && where != ANYWHERE) {
        place wider = split_of[where] == BY_CENTRE ? ANYWHERE : EDGE;
        require_split(counts, thing_of(words, wider), split_of[where], across_places);
    }
}

void counters_add_sums(counters *counts) {
    unsigned places = 0;
    for (unsigned i = 0; i < counts->count; i++) {
        places |= 1U << thing_place(counts->all[i].counted);
    }
    for (unsigned i = 0, count = counts->count; i < count; i++) {
        relate(counts, counts->all[i].counted, bits_in(places) > 1);
    }
}
