#include "garden/rule/square.h"

#include <string.h>

#include "base/fail.h"
#include "common/utf8.h"

#define SQUARE_HELP                                                                                \
    "A square is \"empty\", \"water\", or a size, a colour and a type, such as \"large white "     \
    "buddha\"."

const uint8_t square_kinds[PARLOR_SQUARE_KINDS][ASPECTS] = {
    {EMPTY, EMPTY, EMPTY},  {WATER, WATER, WATER},

    {SMALL, WHITE, BUDDHA}, {SMALL, WHITE, PLANT},  {SMALL, WHITE, STONE}, {SMALL, BLACK, BUDDHA},
    {SMALL, BLACK, PLANT},  {SMALL, BLACK, STONE},  {SMALL, GREY, BUDDHA}, {SMALL, GREY, PLANT},
    {SMALL, GREY, STONE},   {LARGE, WHITE, BUDDHA}, {LARGE, WHITE, PLANT}, {LARGE, WHITE, STONE},
    {LARGE, BLACK, BUDDHA}, {LARGE, BLACK, PLANT},  {LARGE, BLACK, STONE}, {LARGE, GREY, BUDDHA},
    {LARGE, GREY, PLANT},   {LARGE, GREY, STONE},
};

const char *parlor_square_name(parlor_square square) {
#define OF_EACH_TYPE(words) words " buddha", words " plant", words " stone"
    static const char *const names[PARLOR_SQUARE_KINDS] = {
        "empty",
        "water",
        OF_EACH_TYPE("small white"),
        OF_EACH_TYPE("small black"),
        OF_EACH_TYPE("small grey"),
        OF_EACH_TYPE("large white"),
        OF_EACH_TYPE("large black"),
        OF_EACH_TYPE("large grey"),
    };
    return names[square < PARLOR_SQUARE_KINDS ? square : EMPTY_SQUARE];
}

parlor_square square_with(const property properties[ASPECTS]) {
    if (properties[TYPE] >= WATER) {
        return properties[TYPE] == WATER ? WATER_SQUARE : EMPTY_SQUARE;
    }
    return (parlor_square)(FIRST_FEATURE + 9 * (properties[SIZE] - SMALL) +
                           3 * (properties[COLOUR] - WHITE) + (properties[TYPE] - BUDDHA));
}

static parlor_status refuse_word(const char *at, parlor_error *error) {
    const char *end = garden_word_end(at);
    if (end == at) {
        uint32_t point = utf8_next(&end);
        if (utf8_is_control(point)) {
            return fail(error, PARLOR_BAD_GARDEN,
                        "The control character U+%04X has no place in a square; remove it.", point);
        }
        return fail(error, PARLOR_BAD_GARDEN, "\"%c\" has no place in a square. " SQUARE_HELP, *at);
    }
    spelling search = {.typed = at, .length = (size_t)(end - at)};
    property_offer_words(&search);
    return fail(error, PARLOR_BAD_GARDEN,
                "\"%.*s\" is not a property; the nearest is \"%s\". " SQUARE_HELP,
                garden_quoted_length(at, end), at, search.nearest);
}

static bool exclude_each_other(property a, property b) {
    return a >= WATER || b >= WATER || property_aspect(a) == property_aspect(b);
}

parlor_status square_read(const char *at, const char *end, property_set *words,
                          parlor_error *error) {
    while ((at = garden_skip_joiners(at)) < end) {
        property word;
        if (*at == ',') {
            at++;
            continue;
        }
        if (!property_read(&at, &word)) {
            return refuse_word(at, error);
        }
        if (*words >> word & 1) {
            return fail(error, PARLOR_BAD_GARDEN, "The square says %s twice. " SQUARE_HELP,
                        property_name(word));
        }
        for (property earlier = 0; earlier < PROPERTIES; earlier++) {
            if ((*words >> earlier & 1) && exclude_each_other(earlier, word)) {
                return fail(error, PARLOR_BAD_GARDEN,
                            "A square cannot be both %s and %s. " SQUARE_HELP,
                            property_name(earlier), property_name(word));
            }
        }
        *words |= 1U << word;
    }
    return PARLOR_OK;
}

parlor_status square_from_words(property_set words, parlor_square *square, parlor_error *error) {
    static const char *const needs[ASPECTS] = {
        "a size: small or large",
        "a colour: white, black or grey",
        "a type: buddha, plant or stone",
    };
    if (words == 0 || words >= 1U << WATER) {
        *square = words == 1U << WATER ? WATER_SQUARE : EMPTY_SQUARE;
        return PARLOR_OK;
    }
    property properties[ASPECTS];
    for (aspect each = 0; each < ASPECTS; each++) {
        property_set given =
            words & ((1U << first_of_aspect[each + 1]) - 1) & ~((1U << first_of_aspect[each]) - 1);
        if (!given) {
            return fail(error, PARLOR_BAD_GARDEN, "The square needs %s. " SQUARE_HELP, needs[each]);
        }
        properties[each] = (property)__builtin_ctz(given);
    }
    *square = square_with(properties);
    return PARLOR_OK;
}

parlor_status parlor_square_parse(const char *text, parlor_square *square, parlor_error *error) {
    /* Programs send back the names that they were given, and most squares have the first two. */
    for (int plain = EMPTY_SQUARE; plain < FIRST_FEATURE; plain++) {
        if (strcmp(text, parlor_square_name((parlor_square)plain)) == 0) {
            *square = (parlor_square)plain;
            return PARLOR_OK;
        }
    }
    property_set words = 0;
    parlor_status status = square_read(text, text + strlen(text), &words, error);
    return status ? status : square_from_words(words, square, error);
}
