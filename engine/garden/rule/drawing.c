/* A garden as text. Reading goes by the bars and not by the columns, so a drawing survives an
 * editor or a chat window that changes its spaces. */
#include <stdio.h>
#include <string.h>

#include "base/fail.h"
#include "common/utf8.h"
#include "garden/rule/square.h"

#define BORDER "+-----+-----+-----+-----+"

enum { LINES_PER_ROW = ASPECTS + 1, DRAWING_LINES = PARLOR_GARDEN_SIDE * LINES_PER_ROW + 1 };

static const char *label(parlor_square square, aspect line) {
    property shown = square_property(square, line);
    if (shown == EMPTY || (shown == WATER && line != COLOUR)) {
        return "";
    }
    return shown == BUDDHA ? "Budha" : property_name(shown);
}

void parlor_garden_print(const parlor_garden *garden, char drawing[PARLOR_GARDEN_TEXT_SIZE]) {
    char *at = stpcpy(drawing, BORDER "\n");
    for (size_t first = 0; first < PARLOR_GARDEN_SQUARES; first += PARLOR_GARDEN_SIDE) {
        for (aspect line = 0; line < ASPECTS; line++) {
            for (size_t column = 0; column < PARLOR_GARDEN_SIDE; column++) {
                at += sprintf(at, "|%-5s", label(garden->squares[first + column], line));
            }
            at = stpcpy(at, "|\n");
        }
        at = stpcpy(at, BORDER "\n");
    }
}

typedef struct drawn_line {
    const char *start; /* its first character that is not white space */
    const char *end;
    size_t number; /* in the text as it was given, from 1 */
} drawn_line;

static bool ends_line(uint32_t point) {
    return point == '\n' || point == '\r' || point == 0x85 || point == 0x2028 || point == 0x2029;
}

/* Moves on to the next line that is not blank, if there is one. */
static bool next_line(drawn_line *line) {
    const char *start = utf8_skip_space(line->end);
    for (const char *at = line->end; at < start;) {
        uint32_t point = utf8_next(&at);
        line->number += ends_line(point) && !(point == '\r' && *at == '\n');
    }
    line->start = line->end = start;
    for (const char *at = start; *at;) {
        uint32_t point = utf8_next(&at);
        if (ends_line(point)) {
            break;
        }
        line->end = utf8_is_space(point) ? line->end : at;
    }
    return *start != '\0';
}

static size_t occurrences(const drawn_line *line, char mark) {
    size_t count = 0;
    for (const char *at = line->start; at < line->end; at++) {
        count += *at == mark;
    }
    return count;
}

static bool is_ruled_with(const drawn_line *line, char mark) {
    return *line->start == mark && line->end[-1] == mark &&
           occurrences(line, mark) == PARLOR_GARDEN_SIDE + 1;
}

static parlor_status read_border(const drawn_line *line, parlor_error *error) {
    bool is_border = is_ruled_with(line, '+');
    for (const char *at = line->start; is_border && at < line->end;) {
        is_border = *at == '+';
        at = garden_skip_joiners(at + 1);
    }
    if (!is_border) {
        return fail(error, PARLOR_BAD_GARDEN,
                    "Line %zu of the drawing should be the border " BORDER
                    ". A border stands above and below each row of squares, which is three lines "
                    "high.",
                    line->number);
    }
    return PARLOR_OK;
}

static parlor_status blame_square(size_t square, parlor_error *error) {
    return fail(error, PARLOR_BAD_GARDEN, "In row %zu, column %zu of the drawing: %s",
                square / PARLOR_GARDEN_SIDE + 1, square % PARLOR_GARDEN_SIDE + 1,
                error ? error->message : "");
}

static parlor_status read_words(const drawn_line *line, size_t row, property_set *words,
                                parlor_error *error) {
    if (!is_ruled_with(line, '|')) {
        return fail(error, PARLOR_BAD_GARDEN,
                    "Line %zu of the drawing should hold four squares between five bars, such as "
                    "|Large|     |     |Small|. Each row of squares is three such lines.",
                    line->number);
    }
    const char *bar = line->start;
    for (size_t column = 0; column < PARLOR_GARDEN_SIDE; column++) {
        size_t square = row * PARLOR_GARDEN_SIDE + column;
        const char *start = bar + 1;
        bar = strchr(start, '|');
        if (square_read(start, bar, &words[square], error)) {
            return blame_square(square, error);
        }
    }
    return PARLOR_OK;
}

parlor_status parlor_garden_parse(const char *drawing, parlor_garden *garden, parlor_error *error) {
    property_set words[PARLOR_GARDEN_SQUARES] = {0};
    drawn_line line = {.end = drawing, .number = 1};
    for (size_t i = 0; i < DRAWING_LINES; i++) {
        if (!next_line(&line)) {
            return fail(error, PARLOR_BAD_GARDEN,
                        "The drawing has %zu of its 17 lines. It needs four rows of squares, each "
                        "three lines high, between five borders.",
                        i);
        }
        parlor_status status = i % LINES_PER_ROW == 0
                                   ? read_border(&line, error)
                                   : read_words(&line, i / LINES_PER_ROW, words, error);
        if (status) {
            return status;
        }
    }
    if (next_line(&line)) {
        return fail(error, PARLOR_BAD_GARDEN,
                    "Line %zu comes after the drawing's fourth row; give one garden and no more.",
                    line.number);
    }
    for (size_t square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        if (square_from_words(words[square], &garden->squares[square], error)) {
            return blame_square(square, error);
        }
    }
    return PARLOR_OK;
}
