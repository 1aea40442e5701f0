/* The way in to the rule parser. When a rule is refused, this looks for a misspelt word to blame. A
 * spelling is suggested only once the parser has taken it. */
#include <stdio.h>
#include <string.h>

#include "common/buffer.h"
#include "common/utf8.h"
#include "garden/reader/rule_reader.h"

enum {
    LONGEST_WORD = 15,
    /* A slip in the last word of a phrase makes the parser stop at its first. */
    WORDS_IN_A_PHRASE = 9,
    MOST_TRIALS = 16,
};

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

static void blame_misspelling(rule_reader *reader) {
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

parlor_status parlor_rule_parse(const char *text, parlor_rule **rule, parlor_error *error) {
    rule_reader reader = {.text = text, .error = error};
    parlor_rule read = {0};
    *rule = NULL;
    if (read_rule(&reader, &read)) {
        return rule_copy(&read, rule, error);
    }
    blame_misspelling(&reader);
    return PARLOR_BAD_RULE;
}
