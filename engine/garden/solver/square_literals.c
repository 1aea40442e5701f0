#include "garden/solver/square_literals.h"

/* In each aspect a square has exactly one of that aspect's properties, Water and Empty. */
static void add_square(square_literals *garden, unsigned square) {
    for (property each = 0; each < PROPERTIES; each++) {
        garden->has[each][square] = sat_variable(garden->problem);
    }
    for (aspect which = 0; which < ASPECTS; which++) {
        literal choices[PROPERTIES] = {garden->has[WATER][square], garden->has[EMPTY][square]};
        unsigned count = 2;
        for (property each = first_of_aspect[which]; each < first_of_aspect[which + 1]; each++) {
            choices[count] = garden->has[each][square];
            for (unsigned i = 0; i < count; i++) {
                sat_require_either(garden->problem, -choices[i], -choices[count]);
            }
            count++;
        }
        sat_require_any(garden->problem, choices, count);
    }
    sat_require_either(garden->problem, -garden->has[WATER][square], -garden->has[EMPTY][square]);
}

void squares_add(square_literals *garden, sat *problem) {
    garden->problem = problem;
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        add_square(garden, square);
    }
}

static literal encode_square(square_literals *garden, property_set words, unsigned square) {
    literal objections[ASPECTS];
    unsigned count = 0;
    if (words >> FEATURE) {
        objections[count++] = garden->has[EMPTY][square];
    }
    if (words == 1U << FEATURE) {
        objections[count++] = garden->has[WATER][square];
    }
    for (words &= (1U << PROPERTIES) - 1; words; words &= words - 1) {
        objections[count++] = -garden->has[first_word(words)][square];
    }
    return -sat_any(garden->problem, objections, count);
}

static literal encode_any(square_literals *garden, property_set words, unsigned squares) {
    if (bits_in(squares) == 1) {
        return encode_square(garden, words, (unsigned)__builtin_ctz(squares));
    }
    /* Whole rows or columns are asked about one by one, so that relations share their literals. */
    unsigned first = (unsigned)__builtin_ctz(squares);
    unsigned row = 0xFU << (first & ~3U);
    unsigned column = 0x1111U << (first & 3);
    bool is_rows = (squares & 0x1111) * 0xF == squares;
    bool is_columns = (squares & 0xF) * 0x1111 == squares;
    unsigned line = is_rows ? row : column;
    if ((is_rows || is_columns) && squares != line) {
        literal parts[2];
        parts[0] = squares_any(garden, words, line);
        parts[1] = squares_any(garden, words, squares & ~line);
        return sat_any(garden->problem, parts, 2);
    }
    literal members[PARLOR_GARDEN_SQUARES];
    unsigned count = 0;
    for (; squares; squares &= squares - 1) {
        members[count++] = squares_any(garden, words, squares & -squares);
    }
    return sat_any(garden->problem, members, count);
}

literal squares_any(square_literals *garden, property_set words, unsigned squares) {
    if (!squares) {
        return LITERAL_FALSE;
    }
    uint32_t key = words << PARLOR_GARDEN_SQUARES | squares;
    uint32_t slot = key * 0x9E3779B1U >> 20;
    while (garden->memo[slot].key && garden->memo[slot].key != key) {
        slot = (slot + 1) % MEMO_SLOTS;
    }
    if (!garden->memo[slot].key) {
        garden->memo[slot].key = key;
        garden->memo[slot].meaning = encode_any(garden, words, squares);
    }
    return garden->memo[slot].meaning;
}

literal squares_relation(square_literals *garden, const rule_node *relation) {
    relation_case cases[PARLOR_GARDEN_SQUARES];
    literal witnesses[PARLOR_GARDEN_SQUARES]; /* for `every`, the exceptions */
    unsigned found = 0;
    for (unsigned i = 0, count = relation_cases(relation, cases); i < count; i++) {
        if (cases[i].to || relation->every) {
            literal subject = squares_any(garden, thing_words(relation->subject), cases[i].from);
            literal object = squares_any(garden, thing_words(relation->object), cases[i].to);
            witnesses[found++] =
                sat_both(garden->problem, subject, relation->every ? -object : object);
        }
    }
    literal any = sat_any(garden->problem, witnesses, found);
    return relation->every ? -any : any;
}

void squares_exclude(square_literals *garden, const parlor_garden *excluded) {
    literal differences[PARLOR_GARDEN_SQUARES * ASPECTS];
    unsigned count = 0;
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        for (property_set had = square_properties(excluded->squares[square]); had; had &= had - 1) {
            differences[count++] = -garden->has[first_word(had)][square];
        }
    }
    sat_require_any(garden->problem, differences, count);
}

parlor_garden squares_read(const square_literals *garden) {
    parlor_garden read;
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        property properties[ASPECTS] = {EMPTY, EMPTY, EMPTY};
        for (property each = 0; each < EMPTY; each++) {
            if (sat_holds(garden->problem, garden->has[each][square])) {
                properties[each == WATER ? TYPE : property_aspect(each)] = each;
            }
        }
        read.squares[square] = square_with(properties);
    }
    return read;
}
