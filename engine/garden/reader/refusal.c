#include "garden/reader/refusal.h"

#include <string.h>

#include "base/fail.h"
#include "common/buffer.h"
#include "common/utf8.h"
#include "garden/reader/lexicon.h"
#include "garden/reader/scanner.h"

/* An example that is near to what was said */

/* The things, the relation and the number that the text names first. */
typedef struct gist {
    property_set words[2];
    place where;
    unsigned relations;
    unsigned number;
    bool is_every;
} gist;

static gist gist_of(const parse *parsed) {
    gist found = {0};
    unsigned side = 0;
    for (const phrase *each = parsed->tokens; each < parsed->tokens + parsed->token_count; each++) {
        int kind = each->kind;
        bool is_word = (kind == TOKEN_NOUN || kind == TOKEN_ADJECTIVE) && each->value < RULE_WORDS;
        if (is_word && side < 2 && !description_add(&found.words[side], each->value) &&
            ++side < 2) {
            found.words[side] = 1U << each->value;
        }
        side += !is_word && side < 2 && found.words[side];
        if (kind == TOKEN_RELATION || kind == TOKEN_OVER || kind == TOKEN_MUTUAL ||
            kind == TOKEN_TOUCHES) {
            found.relations = found.relations ? found.relations : each->value;
        }
        for (place where = CORNER; kind == TOKEN_PLACE && where < PLACES; where++) {
            found.where = place_squares(where) == (each->value & ALL_SQUARES) ? where : found.where;
        }
        found.number = kind == TOKEN_NUMBER && !found.number ? each->value : found.number;
        found.is_every |= kind == TOKEN_EVERY && side == 0;
    }
    return found;
}

static void add_example(const parse *parsed, buffer *out) {
    gist said = gist_of(parsed);
    thing first = thing_of(said.words[0] ? said.words[0] : 1U << STONE, ANYWHERE);
    rule_node example =
        counting(AT_LEAST, said.number - 1 < PARLOR_GARDEN_SQUARES ? said.number : 1,
                 thing_of(first, said.where));
    if (said.relations || (said.words[1] && !said.where && !said.number)) {
        keyword relation = said.relations ? (keyword)__builtin_ctz(said.relations) : ADJACENT;
        example = relating(first, relation,
                           said.words[1] ? thing_of(said.words[1], ANYWHERE) : thing_with(WATER));
        example.every = said.is_every;
    }
    buffer_add(out, " You could say: \"");
    rule_say(&example, out);
    const char *remark = out->failed ? NULL : strrchr(out->text, '(');
    if (remark && is_relation(&example) && out->text[out->length - 1] == ')') {
        out->length = (size_t)(remark - 1 - out->text);
    }
    buffer_add(out, "\".");
}

/* Messages */

static void add_quoted(const phrase *said, buffer *out) {
    int length = garden_quoted_length(said->start, said->end);
    buffer_printf(out, "\"%.*s%s\"", length, said->start,
                  said->start + length < said->end ? "…" : "");
}

/* Quotes as many as there is room for. */
static void add_readings(const refusal *about, const meanings *found, buffer *out) {
    unsigned quoted = 0;
    for (; quoted < found->count; quoted++) {
        size_t before = out->length;
        buffer_add(out, quoted ? ", or else \"" : " Write \"");
        rule_print(found->rules[quoted].nodes, out);
        buffer_add_char(out, '"');
        if (out->length + 2 > sizeof about->error->message && !out->failed) {
            out->text[out->length = before] = '\0';
            break;
        }
    }
    buffer_add(out, quoted ? "." : "");
}

static void finish(const refusal *about, const phrase *blamed, buffer *message) {
    const char *start = blamed ? blamed->start : about->text;
    parlor_span span =
        span_within(about->text, start, blamed ? blamed->end : start + strlen(start));
    error_set(about->error, PARLOR_BAD_RULE, &span, "%s",
              message->failed ? "The rule was not understood." : message->text);
    buffer_free(message);
}

static void explain_stranger(const phrase *token, buffer *out) {
    const char *first = token->start;
    uint32_t point = utf8_next(&first);
    if (utf8_is_control(point)) {
        buffer_printf(out, "The control character U+%04X has no place in a rule; remove it.",
                      point);
        return;
    }
    buffer_add(out, token->value == STRANGE_NUMBER ? "The Master cannot count to "
                    : token->value == STRANGE_SIGN ? "The Master does not know the sign "
                                                   : "The Master does not know the word ");
    add_quoted(token, out);
    buffer_add(out, token->value == STRANGE_NUMBER ? ". Give a whole number from 0 to 99." : ".");
}

static void explain_token(const refusal *about, const phrase *token, buffer *out) {
    static const char *const reasons[] = {
        [ABOUT_DISTANCE] = "A rule knows no distances or angles, and to touch includes diagonals.",
        [ABOUT_PATTERN] = "A rule counts things and relates them in pairs, and sees no shapes.",
        [ABOUT_ARITHMETIC] = "A rule counts and compares, and does no other arithmetic.",
        [ABOUT_VAGUENESS] = "A rule needs a number.",
    };
    if (token->kind == TOKEN_UNKNOWN && token->value != MISPLACED_WORD) {
        explain_stranger(token, out);
    } else if (token->kind == TOKEN_BEYOND) {
        buffer_add(out, "No rule can say ");
        add_quoted(token, out);
        buffer_printf(out, ". %s", reasons[token->value]);
    } else if (token->start == token->end) {
        buffer_add(out, *utf8_skip_space(about->text) ? "The rule stops too soon."
                                                      : "The rule is empty.");
    } else {
        buffer_add(out, "The Master could not follow ");
        add_quoted(token, out);
        buffer_add(out, " here.");
    }
}

void refuse_token(const refusal *about, const phrase *token, const char *nearest,
                  const meanings *found) {
    buffer message = {0};
    explain_token(about, token, &message);
    if (*nearest) {
        buffer_printf(&message, " The nearest that fits is \"%s\".", nearest);
    }
    if (found->count) {
        buffer_add(&message, *nearest ? "" : " She can only guess at what is meant.");
        add_readings(about, found, &message);
    } else if (!*nearest) {
        add_example(about->parsed, &message);
    }
    finish(about, token, &message);
}

void refuse_nonsense(const refusal *about, const phrase *fault, const char *complaint,
                     const meanings *found) {
    buffer message = {0};
    if (fault) {
        add_quoted(fault, &message);
        buffer_printf(&message, " %s.", complaint);
    } else {
        buffer_add(&message, "The Master knows these words, but could not follow them.");
    }
    if (found->count) {
        buffer_add(&message, " She can only guess at what is meant.");
        add_readings(about, found, &message);
    } else {
        add_example(about->parsed, &message);
    }
    finish(about, fault, &message);
}

void refuse_length(const refusal *about, const meanings *found) {
    buffer message = {0};
    buffer_add(&message,
               "This is too long and winding for the Master to follow. A rule may have 32 "
               "conditions and no more, and brackets round each would help her.");
    add_readings(about, found, &message);
    finish(about, NULL, &message);
}

void refuse_meanings(const refusal *about, const meanings *found, const phrase *loose) {
    buffer message = {0};
    const phrase *blamed = NULL;
    if (found->count > 1 || (found->count && found->may_have_more)) {
        buffer_printf(&message, "People read this in %s ways.",
                      found->count == 2 && !found->may_have_more ? "two" : "several");
    } else if (found->count && found->caution) {
        buffer_printf(&message, "%s, so the Master asks you to confirm.", found->caution);
    } else if (found->count) {
        blamed = loose ? loose : found->unsayable;
        add_quoted(blamed, &message);
        buffer_add(
            &message,
            loose ? " can mean more than one thing, so the Master asks you to confirm."
                  : " may mean something that no rule can say, so the Master will not choose.");
    } else {
        blamed = found->unsayable;
        buffer_printf(&message, "No rule can say this. %s", found->reason);
    }
    if (found->count) {
        add_readings(about, found, &message);
    } else {
        add_example(about->parsed, &message);
    }
    finish(about, blamed, &message);
}
