#include "garden/rule_token.h"

#include <string.h>

#include "base/fail.h"
#include "common/array.h"
#include "common/utf8.h"

/* A phrase of two words may also be written as one. The first that matches is taken. */
static const struct phrase {
    const char *first;
    const char *second;
    const char *joined;
    rule_token_kind kind;
    keyword meaning;
} phrases[] = {
    {"at", "least", "atleast", TOKEN_COMPARISON, AT_LEAST},
    {"at", "most", "atmost", TOKEN_COMPARISON, AT_MOST},
    {NULL, NULL, "exactly", TOKEN_COMPARISON, EXACTLY},
    {"left", "of", "leftof", TOKEN_RELATION, LEFT_OF},
    {"right", "of", "rightof", TOKEN_RELATION, RIGHT_OF},
    {NULL, NULL, "above", TOKEN_RELATION, ABOVE},
    {NULL, NULL, "below", TOKEN_RELATION, BELOW},
    {"adjacent", "to", "adjacentto", TOKEN_RELATION, ADJACENT},
    {NULL, NULL, "adjacent", TOKEN_RELATION, ADJACENT},
    {"next", "to", "nextto", TOKEN_RELATION, ADJACENT},
    {NULL, NULL, "and", TOKEN_OPERATOR, AND},
    {NULL, NULL, "or", TOKEN_OPERATOR, OR},
    {NULL, NULL, "xor", TOKEN_OPERATOR, XOR},
    {NULL, NULL, "not", TOKEN_NOT},
};

static bool spells(const char *start, const char *end, const char *word) {
    return word && spelling_matches(start, (size_t)(end - start), word);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Takes in a sign or a fraction, so that "-1" and "1.5" are refused whole. */
static rule_token read_number(const char *start) {
    rule_token token = {.kind = TOKEN_NUMBER, .start = start, .end = start};
    for (; is_digit(*token.end) || (*token.end && is_digit(token.end[1]) &&
                                    strchr(token.end == start ? "-+" : ".,", *token.end));
         token.end++) {
        token.value = 10 * token.value + (unsigned)(*token.end - '0');
        if (!is_digit(*token.end) || token.value > RULE_LARGEST_NUMBER) {
            token.kind = TOKEN_UNKNOWN;
        }
    }
    return token;
}

static rule_token read_word(const char *start, const char *end) {
    const char *second = garden_skip_joiners(end);
    const char *second_end = garden_word_end(second);
    for (const struct phrase *each = phrases; each < phrases + COUNT_OF(phrases); each++) {
        if (spells(start, end, each->first) && spells(second, second_end, each->second)) {
            return (rule_token){each->kind, each->meaning, start, second_end};
        }
        if (spells(start, end, each->joined)) {
            return (rule_token){each->kind, each->meaning, start, end};
        }
    }
    property named;
    const char *name_end = start;
    if (property_read(&name_end, &named)) {
        return (rule_token){TOKEN_PROPERTY, named, start, name_end};
    }
    return (rule_token){TOKEN_UNKNOWN, 0, start, end};
}

rule_token rule_token_read(const char *at) {
    const char *start = utf8_skip_space(at);
    if (!*start) {
        return (rule_token){TOKEN_END, 0, start, start};
    }
    const char *end = garden_word_end(start);
    if (end > start) {
        return read_word(start, end);
    }
    rule_token number = read_number(start);
    if (number.end > start) {
        return number;
    }
    utf8_next(&end);
    rule_token_kind kind = *start == '(' ? TOKEN_OPEN : *start == ')' ? TOKEN_CLOSE : TOKEN_UNKNOWN;
    return (rule_token){kind, 0, start, end};
}

/* The nearest valid word to an unknown one. In "at leest" the fault is the second word's, so this
 * may move the token on. */
static const char *nearest_word(rule_token *token, unsigned expected) {
    const char *second = garden_skip_joiners(token->end);
    spelling rest = {.typed = second, .length = (size_t)(garden_word_end(second) - second)};
    spelling whole = {.typed = token->start, .length = (size_t)(token->end - token->start)};
    if (expected & TOKEN_PROPERTY) {
        property_offer_words(&whole);
    }
    spelling first = whole;
    const char *completed = NULL;
    for (const struct phrase *each = phrases; each < phrases + COUNT_OF(phrases); each++) {
        if (!(each->kind & expected)) {
            continue;
        }
        spelling_offer(&whole, each->joined);
        if (each->first) {
            spelling_offer(&first, each->first);
            completed = first.nearest == each->first ? rule_keyword_name(each->meaning) : completed;
        }
        if (spells(token->start, token->end, each->first)) {
            spelling_offer(&rest, each->second);
        }
    }
    if (spelling_is_close(&rest) && rule_token_read(second).kind == TOKEN_UNKNOWN) {
        *token = (rule_token){TOKEN_UNKNOWN, 0, second, second + rest.length};
        return rest.nearest;
    }
    bool is_half = completed && spelling_is_close(&first) && first.distance < whole.distance;
    return is_half ? completed : whole.nearest;
}

void rule_token_blame(const char *text, rule_token token, unsigned expected, const char *wanted,
                      parlor_error *error) {
    bool is_word = token.kind == TOKEN_UNKNOWN && garden_word_end(token.start) > token.start;
    const char *nearest = is_word ? nearest_word(&token, expected) : NULL;
    parlor_span span = span_within(text, token.start, token.end);
    int length = garden_quoted_length(token.start, token.end);
    const char *first = token.start;
    uint32_t point = token.kind == TOKEN_END ? 0 : utf8_next(&first);

    if (token.kind == TOKEN_END) {
        error_set(error, PARLOR_BAD_RULE, &span, "The rule %s. Expected %s.",
                  *utf8_skip_space(text) ? "stops too soon" : "is empty", wanted);
    } else if (nearest) {
        error_set(error, PARLOR_BAD_RULE, &span,
                  "\"%.*s\" is not a word of a rule; the nearest that fits is \"%s\". Expected %s.",
                  length, token.start, nearest, wanted);
    } else if (utf8_is_control(point)) {
        error_set(error, PARLOR_BAD_RULE, &span,
                  "The control character U+%04X has no place in a rule; remove it.", point);
    } else {
        error_set(error, PARLOR_BAD_RULE, &span, "Found \"%.*s\", but expected %s.", length,
                  token.start, wanted);
    }
}
