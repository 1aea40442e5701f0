/* Advice that is right by construction. A refusal marks each piece of text that it offers, and says
 * what the piece would replace. Here it is put in that place and read again, and only a whole
 * expression that is accepted is shown or offered. */
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/utf8.h"
#include "parser/parser.h"

enum {
    MOST_REPEATS = 8,   /* of one mistake, all of which are mended alike */
    LONGEST_SHOWN = 120 /* of a whole expression in a message, in bytes */
};

static const char *at_position(const char *text, size_t position) {
    for (; position > 0 && *text; position--) {
        utf8_next(&text);
    }
    return text;
}

/* The text with the message's offer of that index in place, or NULL if there is none. */
static char *with_offer(const char *text, const char *message, parlor_span replaced, size_t index) {
    const char *offer = strchr(message, OFFER_MARK);
    for (; offer && index > 0; index--) {
        offer = strchr(offer + 1, OFFER_MARK);
    }
    if (!offer) {
        return NULL;
    }
    buffer out = {0};
    buffer_add_bytes(&out, text, (size_t)(at_position(text, replaced.start) - text));
    buffer_add_bytes(&out, offer + 1, strcspn(offer + 1, "`"));
    buffer_add(&out, at_position(text, replaced.end));
    return buffer_take(&out);
}

/* Follows one offer of a refusal, and of any more of its kind, to an expression. NULL if that
 * fails. */
static parlor_expression *follow_offer(const char *text, const parlor_expression_limits *limits,
                                       parlor_error error, dice_advice advice, size_t index) {
    const char *kind = advice.kind;
    parlor_expression *expression = NULL;
    char *mended = NULL;
    for (int i = 0; i < MOST_REPEATS && !expression && kind && advice.kind == kind; i++) {
        char *next = with_offer(mended ? mended : text, error.message, advice.replaced, index);
        free(mended);
        mended = next;
        if (!mended) {
            break;
        }
        dice_parse(mended, limits, &expression, &error, &advice);
    }
    free(mended);
    return expression;
}

/* Without its comment, and on one line. False if it is too long to show. */
static bool add_stated(buffer *out, const parlor_expression *expression) {
    const char *start = at_position(expression->source, expression->stated.start);
    size_t length = (size_t)(at_position(expression->source, expression->stated.end) - start);
    char line[LONGEST_SHOWN + 1];
    if (length > LONGEST_SHOWN) {
        return false;
    }
    buffer_add_bytes(out, line, dice_tidy_name(start, length, line));
    return true;
}

/* Takes the marks out of the message, and shows each offer whole if there is room. */
static void show_offers(const char *text, const parlor_expression_limits *limits,
                        parlor_error *error, dice_advice advice) {
    buffer whole = {0};
    size_t index = 0;
    for (const char *at = error->message; *at;) {
        if (*at != OFFER_MARK) {
            buffer_add_char(&whole, *at++);
            continue;
        }
        parlor_expression *mended = follow_offer(text, limits, *error, advice, index++);
        at += mended && add_stated(&whole, mended) ? strcspn(at, "`") : 1;
        parlor_expression_free(mended);
    }
    bool fits = whole.text && !whole.failed && whole.length < sizeof error->message;
    char *to = error->message;
    for (const char *at = fits ? whole.text : error->message; *at; at++) {
        *to = *at;
        to += *at != OFFER_MARK;
    }
    *to = '\0';
    buffer_free(&whole);
}

parlor_status parlor_expression_parse(const char *text, const parlor_expression_limits *limits,
                                      parlor_expression **expression, parlor_error *error) {
    parlor_error refusal;
    dice_advice advice;
    parlor_status status = dice_parse(text, limits, expression, &refusal, &advice);
    if (status != PARLOR_OK && error) {
        if (advice.kind) {
            show_offers(text, limits, &refusal, advice);
        }
        *error = refusal;
    }
    return status;
}

char *parlor_expression_offer(const char *text, const parlor_expression_limits *limits,
                              size_t index) {
    parlor_expression *expression = NULL;
    parlor_error error;
    dice_advice advice;
    if (dice_parse(text, limits, &expression, &error, &advice) == PARLOR_OK) {
        parlor_expression_free(expression);
        return NULL;
    }
    char *found = NULL;
    size_t marked = 0;
    for (const char *at = error.message; !found && (at = strchr(at, OFFER_MARK)); at++) {
        expression = follow_offer(text, limits, error, advice, marked++);
        found = expression && index-- == 0 ? strdup(expression->source) : NULL;
        parlor_expression_free(expression);
    }
    return found;
}
