#include "evaluator/text.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/buffer.h"
#include "common/utf8.h"

static char last_byte(const buffer *out) {
    if (out->length == 0 || out->failed) {
        return ' ';
    }
    return out->text[out->length - 1];
}

static void add_space(buffer *out) {
    buffer_add(out, last_byte(out) == ' ' ? "" : " ");
}

static void add_die(buffer *out, const parlor_die *die) {
    const char *strike = die->fate == PARLOR_DIE_KEPT ? "" : "~~";
    buffer_add(out, strike);
    for (size_t i = 0; i < die->part_count; i++) {
        buffer_printf(out, "%s%" PRId32, i > 0 && die->parts[i] >= 0 ? "+" : "", die->parts[i]);
    }
    buffer_add(out, die->part_count > 0 ? "=" : "");
    buffer_add_integer(out, die->rolled);
    if (die->rolled != die->value) {
        buffer_printf(out, "→%" PRId32, die->value);
    }
    buffer_add(out, strike);
}

static void add_dice(buffer *out, const parlor_term *term) {
    buffer_add(out, " (");
    for (size_t i = 0; i < term->die_count; i++) {
        buffer_add(out, i > 0 ? ", " : "");
        add_die(out, &term->dice[i]);
    }
    buffer_add_char(out, ')');
}

static void add_input(buffer *out, int32_t value) {
    bool follows_digit = last_byte(out) >= '0' && last_byte(out) <= '9';
    buffer_printf(out, "%s%s%" PRId32 "%s", follows_digit ? " " : "", value < 0 ? "(" : "", value,
                  value < 0 ? ")" : "");
}

static int by_end(const void *left, const void *right) {
    const traced_term *a = *(const traced_term *const *)left;
    const traced_term *b = *(const traced_term *const *)right;
    if (a->term.span.end != b->term.span.end) {
        return a->term.span.end < b->term.span.end ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* `terms` are in the order that they end, and end with NULL. */
static void add_formula(buffer *out, const parlor_function *function,
                        const traced_term *const *terms) {
    const dice_input *input = function->inputs;
    const dice_label *label = function->labels;
    const char *next = function->source;
    size_t shown_from = function->formula.start;
    for (size_t at = 0; at < function->formula.end;) {
        const char *here = next;
        uint32_t point = utf8_next(&next);
        if (input < function->inputs + function->input_count && input->span.start == at) {
            add_input(out, input->value);
            shown_from = input++->span.end;
        } else if (at >= shown_from && utf8_is_space(point)) {
            add_space(out);
        } else if (at >= shown_from) {
            buffer_add_bytes(out, here, (size_t)(next - here));
        }
        for (at++; *terms && (*terms)->term.span.end == at; terms++) {
            add_dice(out, &(*terms)->term);
        }
        if (label < function->labels + function->label_count && label->span.end == at) {
            add_space(out);
            label++;
        }
    }
}

char *text_of_roll(const dice_trace *trace, int32_t result) {
    const traced_term **terms = calloc(trace->term_count + 1, sizeof *terms);
    if (!terms) {
        return NULL;
    }
    for (size_t i = 0; i < trace->term_count; i++) {
        terms[i] = &trace->terms[i];
    }
    qsort(terms, trace->term_count, sizeof *terms, by_end);
    buffer out = {0};
    add_formula(&out, trace->function, terms);
    add_space(&out);
    buffer_printf(&out, "= %" PRId32, result);
    free(terms);
    return buffer_take(&out);
}
