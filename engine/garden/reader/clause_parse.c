/* Reading a clause: a quantity, a thing, and perhaps what is said of it. */
#include "garden/reader/clause.h"

#define A_DESCRIPTION                                                                              \
    "a description, made of: Small, Large, White, Black, Grey, Buddha, Plant, Stone, Water, "      \
    "Empty, Feature, Piece"

/* Things */

bool narrow(rule_reader *reader, const char *start, property_set *words, property word) {
    property in_the_way;
    if (description_add(words, word, &in_the_way)) {
        return true;
    }
    refuse_span(reader, start, reader->last_end, "No square is both %s and %s.",
                property_name(in_the_way), property_name(word));
    return false;
}

static bool read_description(rule_reader *reader, property_set *words) {
    const char *start = reader->token.start;
    if (!stands_at(reader, TOKEN_WORD)) {
        return expected(reader, A_DESCRIPTION);
    }
    while (stands_at(reader, TOKEN_WORD)) {
        property word = reader->token.value;
        advance(reader);
        if (stands_at(reader, TOKEN_UNKNOWN)) { /* perhaps the dash of "large-stone" */
            rule_token joined = rule_token_read(garden_skip_joiners(reader->token.start));
            reader->token = joined.kind == TOKEN_WORD ? joined : reader->token;
        }
        if (!narrow(reader, start, words, word)) {
            return false;
        }
    }
    skip(reader, TOKEN_SQUARE);
    return true;
}

static bool read_place(rule_reader *reader, place *where) {
    *where = ANYWHERE;
    if (skip(reader, TOKEN_ANYWHERE) || !skip(reader, TOKEN_IN)) {
        return true;
    }
    *where = reader->token.value;
    if (!take(reader, TOKEN_PLACE, "a place: Corner, Edge, Centre, Top, Bottom, Left or Right")) {
        return false;
    }
    skip(reader, TOKEN_SQUARE);
    return true;
}

bool read_thing(rule_reader *reader, thing *read) {
    property_set words = 0;
    place where = ANYWHERE;
    bool sound = read_description(reader, &words) && read_place(reader, &where);
    *read = sound ? thing_of(words, where) : 0;
    return sound;
}

/* Quantities */

static bool read_number(rule_reader *reader, unsigned *number) {
    *number = reader->token.value;
    return take(reader, TOKEN_NUMBER, A_NUMBER);
}

/* After "more than" or "fewer than". A count cannot go past its range, but its negation can. */
static bool read_strict_bound(rule_reader *reader, bool fewer, bool denied, rule_node *count) {
    unsigned number;
    if (!read_number(reader, &number)) {
        return false;
    }
    if (denied || number == (fewer ? 0 : RULE_LARGEST_NUMBER)) {
        *count = counting(fewer ? AT_LEAST : AT_MOST, number, 0);
        count->negations = !denied;
    } else {
        *count = fewer ? counting(AT_MOST, number - 1, 0) : counting(AT_LEAST, number + 1, 0);
    }
    return true;
}

/* "2", "2 or more" or "2 or fewer". */
static opener read_numeral(rule_reader *reader, rule_node *count) {
    *count = counting(EXACTLY, reader->token.value, 0);
    advance(reader);
    if (stands_at(reader, TOKEN_OPERATOR) && reader->token.value == OR &&
        peek(reader).kind == TOKEN_MORE) {
        advance(reader);
        count->keyword = reader->token.value ? AT_MOST : AT_LEAST;
        advance(reader);
        return COUNTED;
    }
    return count->number == 0 ? COUNTED : NUMERAL;
}

bool read_quantity(rule_reader *reader, clause *said) {
    unsigned value = reader->token.value;
    said->opens = COUNTED;
    if (stands_at(reader, TOKEN_NUMBER)) {
        said->opens = read_numeral(reader, &said->count);
        return true;
    }
    if (skip(reader, TOKEN_BOUND)) {
        unsigned number;
        bool sound = read_number(reader, &number);
        said->count = counting(value, number, 0);
        return sound;
    }
    if (skip(reader, TOKEN_PARITY)) {
        said->count = counting(value, 0, 0);
        return true;
    }
    bool denied = skip(reader, TOKEN_NO);
    bool fewer = reader->token.value;
    if (skip(reader, TOKEN_MORE)) {
        return take(reader, TOKEN_THAN, "\"than\"") &&
               read_strict_bound(reader, fewer, denied, &said->count);
    }
    said->count = denied ? counting(AT_MOST, 0, 0) : counting(AT_LEAST, 1, 0);
    said->opens = denied                                         ? NONE
                  : skip(reader, TOKEN_SOME)                     ? ARTICLE
                  : !said->there_is && skip(reader, TOKEN_EVERY) ? EACH
                                                                 : BARE;
    return true;
}

/* Clauses */

static bool read_object(rule_reader *reader, clause *said) {
    if (!skip(reader, TOKEN_SOME) && !skip(reader, TOKEN_ANOTHER) && said->opens == NONE) {
        skip(reader, TOKEN_ANY);
    }
    if (!said->is_denied && skip(reader, TOKEN_NO)) {
        said->is_denied = true;
    }
    return stands_at(reader, TOKEN_WORD)
               ? read_thing(reader, &said->object)
               : expected(reader, "the relation's other side, with no count: " A_DESCRIPTION);
}

static bool read_predicate(rule_reader *reader, clause *said) {
    said->is_plural = reader->token.value;
    said->is_denied = skip(reader, TOKEN_IS_NOT);
    bool describes = said->is_denied || skip(reader, TOKEN_IS);
    said->has_verb = describes || stands_at(reader, TOKEN_TOUCHES);
    said->relation = stands_at(reader, TOKEN_TOUCHES) ? ADJACENT : reader->token.value;
    said->has_predicate = true;
    if (skip(reader, TOKEN_RELATION) || skip(reader, TOKEN_TOUCHES)) {
        said->names_object = true;
        return read_object(reader, said);
    }
    said->has_predicate = describes;
    said->relation = IS;
    if (describes && stands_at(reader, TOKEN_IN)) {
        place where;
        bool sound = read_place(reader, &where);
        said->object = sound ? thing_of(0, where) : 0;
        return sound;
    }
    said->names_object = describes && skip(reader, TOKEN_SOME);
    return !describes || read_thing(reader, &said->object);
}

bool read_clause(rule_reader *reader, clause *said) {
    if (!read_quantity(reader, said)) {
        return false;
    }
    if (said->opens == BARE && !stands_at(reader, TOKEN_WORD)) {
        return expected(reader, "a condition, such as \"at least 2 stones\" or \"a plant touches "
                                "water\", or else \"not\" or \"(\"");
    }
    return read_thing(reader, &said->count.subject) && read_predicate(reader, said);
}

/* Comparisons */

/* Whether one starts here: "more stones than", but not "more than 2". */
