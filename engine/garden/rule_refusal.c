/* Saying what is wrong with a rule. A spelling is suggested only once the parser has taken it. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/fail.h"
#include "common/buffer.h"
#include "common/utf8.h"
#include "garden/rule_reader.h"

enum {
    LONGEST_WORD = 15,
    /* A slip in the last word of a phrase makes the parser stop at its first. */
    WORDS_IN_A_PHRASE = 9,
    MOST_TRIALS = 16,
};

void refuse_span(rule_reader *reader, const char *start, const char *end, const char *format, ...) {
    char message[sizeof reader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    parlor_span span = span_within(reader->text, start, end);
    error_set(reader->error, PARLOR_BAD_RULE, &span, "%s", message);
    reader->fault = start;
}

void refuse_token(rule_reader *reader, const char *wanted) {
    const char *start = reader->token.start;
    const char *end = reader->token.end;
    const char *first = start;
    uint32_t point = stands_at(reader, TOKEN_END) ? 0 : utf8_next(&first);
    if (stands_at(reader, TOKEN_END)) {
        refuse_span(reader, start, end, "The rule %s. Expected %s.",
                    *utf8_skip_space(reader->text) ? "stops too soon" : "is empty", wanted);
    } else if (utf8_is_control(point)) {
        refuse_span(reader, start, end,
                    "The control character U+%04X has no place in a rule; remove it.", point);
    } else {
        refuse_span(reader, start, end, "Found \"%.*s\", but expected %s.",
                    garden_quoted_length(start, end), start, wanted);
    }
}

void refuse_readings(rule_reader *reader, const char *start, const rule_node *first,
                     const rule_node *second) {
    buffer readings = {0};
    rule_print(first, &readings);
    buffer_add(&readings, "\", or else \"");
    rule_print(second, &readings);
    refuse_span(reader, start, reader->last_end, "People read this in two ways. Write \"%s\".",
                readings.failed ? "" : readings.text);
    buffer_free(&readings);
}

/* Calls `visit` with each word that a rule may have, some of them several times. */
static void visit_vocabulary(void (*visit)(const char *word, void *context), void *context) {
    for (size_t i = 0; property_spelling(i); i++) {
        visit(property_spelling(i), context);
    }
    for (size_t i = 0; rule_phrase(i); i++) {
        char joined[2 * LONGEST_WORD + 1] = "";
        unsigned words = 0;
        for (const char *at = rule_phrase(i); *(at += strspn(at, " (),.;:'"));) {
            char word[LONGEST_WORD + 1];
            const char *end = garden_word_end(at);
            snprintf(word, sizeof word, "%.*s", (int)(end - at), at);
            visit(word, context);
            if (++words <= 2) {
                memcpy(joined + strlen(joined), word, strlen(word) + 1);
            }
            at = end;
        }
        if (words == 2) {
            visit(joined, context);
        }
    }
}

typedef struct misspelling {
    const char *text;
    const char *start;
    const char *end;
    bool is_known;
    unsigned trials;
    char nearest[2 * LONGEST_WORD + 1];
    size_t distance; /* what a word must beat */
} misspelling;

static void recognise(const char *word, void *context) {
    misspelling *slip = context;
    slip->is_known |= spelling_matches(slip->start, (size_t)(slip->end - slip->start), word);
}

/* Finds the first word that no rule has, among the few from `at` on. */
static bool find_misspelling(const char *text, const char *at, misspelling *slip) {
    for (unsigned words = 0; *at && words < WORDS_IN_A_PHRASE;) {
        *slip = (misspelling){.text = text, .start = at, .end = garden_word_end(at)};
        if (slip->end == at) {
            utf8_next(&at);
            continue;
        }
        rule_token token = rule_token_read(at);
        if (token.kind == TOKEN_UNKNOWN) {
            visit_vocabulary(recognise, slip);
            if (!slip->is_known) {
                return true;
            }
        }
        at = token.end;
        words++;
    }
    return false;
}

/* Whether the rule is read with this word in the slip's place, or at least up to a later slip. */
static bool mends(const misspelling *slip, const char *word) {
    buffer text = {0};
    buffer_add_bytes(&text, slip->text, (size_t)(slip->start - slip->text));
    buffer_add(&text, word);
    size_t word_end = text.length;
    buffer_add(&text, slip->end);
    rule_reader reader = {.text = text.text};
    parlor_rule rule;
    misspelling later;
    bool mended = !text.failed && (read_rule(&reader, &rule) ||
                                   (reader.fault >= text.text + word_end &&
                                    find_misspelling(text.text, reader.fault, &later) &&
                                    later.start == reader.fault));
    buffer_free(&text);
    return mended;
}

static void try_word(const char *word, void *context) {
    misspelling *slip = context;
    spelling search = {.typed = slip->start, .length = (size_t)(slip->end - slip->start)};
    spelling_offer(&search, word);
    if (search.distance < slip->distance && slip->trials++ < MOST_TRIALS && mends(slip, word)) {
        snprintf(slip->nearest, sizeof slip->nearest, "%s", word);
        slip->distance = search.distance;
    }
}

void blame_misspelling(rule_reader *reader) {
    misspelling slip;
    if (!reader->error || !find_misspelling(reader->text, reader->fault, &slip)) {
        return;
    }
    /* Two changes would turn a short word into almost any other. */
    slip.distance = slip.end - slip.start <= 4 ? 2 : 3;
    visit_vocabulary(try_word, &slip);
    int length = garden_quoted_length(slip.start, slip.end);
    if (*slip.nearest) {
        refuse_span(reader, slip.start, slip.end,
                    "\"%.*s\" is not a word of a rule; the nearest that fits is \"%s\".", length,
                    slip.start, slip.nearest);
    }
}
