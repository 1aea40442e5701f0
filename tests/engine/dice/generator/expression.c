#include "generator/expression.h"

#include <parlor/random.h>
#include <stdlib.h>

#include "common/array.h"
#include "common/buffer.h"

enum { MAX_NAMES = 6 };

typedef struct writer {
    expression_style style;
    parlor_random random;
    buffer text;
    unsigned names_begun;
    unsigned readable[MAX_NAMES]; /* the names whose bindings are complete */
    unsigned readable_count;
    unsigned pool_names; /* {p0} and on */
} writer;

static const char *const tests[] = {"=", "!=", "<", "<=", ">", ">="};
static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">="};
static const char *const operators[] = {"+", "+", "+", "+", "-", "-", "*", "*", "%", "^"};
static const char *const roundings[] = {"floor(", "ceil(", "round(", "trunc("};
static const char *const decimals[] = {"0.5", "1.25", "-2.5", "0.333333333333", "3"};
static const char *const selections[] = {"drop lowest", "drop highest", "keep lowest",
                                         "keep highest"};
static const char *const wide_numbers[] = {"2147483647", "-2147483648", "2147483646", "-2147483647",
                                           "1073741824", "-1073741825", "715827883",  "-46341"};

static void write_term(writer *out, unsigned depth);

static uint32_t below(writer *out, uint32_t bound) {
    return parlor_random_below(&out->random, bound);
}

static bool one_in(writer *out, uint32_t chances) {
    return below(out, chances) == 0;
}

#define PICK(out, choices) ((choices)[below(out, COUNT_OF(choices))])

/* Mostly from 1 to `most`, now and then 0 or -1. */
static int ordinary_number(writer *out, uint32_t most) {
    return one_in(out, 12) ? -(int)below(out, 2) : 1 + (int)below(out, most);
}

static void write_number(writer *out) {
    if (out->style.wide && one_in(out, 2)) {
        buffer_add(&out->text, PICK(out, wide_numbers));
    } else {
        int number = ordinary_number(out, out->style.size);
        buffer_printf(&out->text, "%d", one_in(out, 4) ? -number : number);
    }
}

static void write_read(writer *out) {
    buffer_printf(&out->text, "{n%u}", out->readable[below(out, out->readable_count)]);
}

static bool begin_binding(writer *out, unsigned *name) {
    if (out->names_begun == MAX_NAMES) {
        return false;
    }
    *name = out->names_begun++;
    buffer_printf(&out->text, "{n%u}@", *name);
    return true;
}

/* A count, size, test, limit or amount: an atom that stays at or below `most`. */
static void write_operand(writer *out, uint32_t most) {
    if (!one_in(out, 5)) {
        int number = ordinary_number(out, most); /* a constant count may not be below 0 */
        buffer_printf(&out->text, number < 0 ? "(1D1 - 2)" : "(%d)", number);
    } else if (out->readable_count > 0 && one_in(out, 2)) {
        buffer_printf(&out->text, "(lowest(%u, ", most);
        write_read(out);
        buffer_add(&out->text, "))");
    } else {
        unsigned name = 0;
        bool bound = one_in(out, 3) && begin_binding(out, &name);
        uint32_t size = 1 + below(out, most);
        buffer_printf(&out->text, "(1D%u - %u)", size, below(out, 2));
        if (bound) {
            out->readable[out->readable_count++] = name;
        }
    }
}

static void write_die(writer *out) {
    if (!one_in(out, out->style.wide ? 2 : 4)) {
        write_operand(out, out->style.size);
        return;
    }
    uint32_t faces = 1 + below(out, out->style.size < 12 ? out->style.size : 12);
    for (uint32_t i = 0; i < faces; i++) {
        buffer_add(&out->text, i == 0 ? "[" : ", ");
        write_number(out);
    }
    buffer_add(&out->text, "]");
}

static void write_test(writer *out, const char *clause) {
    buffer_printf(&out->text, " %s %s ", clause, PICK(out, tests));
    write_operand(out, out->style.size);
}

static void write_limit(writer *out, bool may_be_unlimited) {
    if (may_be_unlimited && one_in(out, 4)) {
        buffer_add(&out->text, " unlimited times");
    } else if (one_in(out, 2)) {
        buffer_add(&out->text, " ");
        write_operand(out, out->style.limit);
        buffer_add(&out->text, " times");
    }
}

static void write_dice(writer *out) {
    write_operand(out, out->style.count);
    buffer_add(&out->text, "D");
    write_die(out);
    while (one_in(out, 5)) {
        write_test(out, "reroll");
        write_limit(out, true);
    }
    if (one_in(out, 5)) {
        write_test(out, "explode");
        write_limit(out, out->style.open_ended);
        buffer_add(&out->text, out->style.pools && !one_in(out, 3) ? " separately" : "");
    }
    for (int i = 0; i < 2 && out->style.pools; i++) {
        if (one_in(out, 8)) {
            buffer_add(&out->text, i == 0 ? " minimum " : " maximum ");
            write_operand(out, out->style.size);
        }
    }
}

/* The names that it binds end with it. */
static void write_body(writer *out, unsigned depth) {
    unsigned readable_count = out->readable_count;
    write_term(out, depth);
    out->readable_count = readable_count;
}

static void write_deck(writer *out) {
    buffer_add(&out->text, "draw ");
    write_operand(out, out->style.count);
    for (uint32_t i = 0, entries = 1 + below(out, out->style.size); i < entries; i++) {
        buffer_add(&out->text, i == 0 ? " from [" : ", ");
        write_operand(out, 3);
        buffer_add(&out->text, " of ");
        write_number(out);
    }
    buffer_add(&out->text, "]");
}

static void write_pool(writer *out, unsigned depth, bool may_read);

static void write_source(writer *out, unsigned depth) {
    uint32_t kind = out->style.pools ? below(out, 8) : 7;
    if (out->pool_names > 0 && !one_in(out, 3)) {
        buffer_printf(&out->text, "{p%u}", below(out, out->pool_names));
    } else if (kind < 2 && depth > 0) {
        for (uint32_t i = 0, parts = 1 + below(out, 3); i < parts; i++) {
            buffer_add(&out->text, i == 0 ? "pool(" : ", ");
            one_in(out, 4) ? write_term(out, 0) : write_pool(out, depth - 1, false);
        }
        buffer_add(&out->text, ")");
    } else if (kind == 2 && depth > 0) {
        write_operand(out, out->style.count);
        buffer_add(&out->text, " of (");
        write_body(out, 0);
        buffer_add(&out->text, ")");
    } else if (kind == 3) {
        write_deck(out);
    } else {
        write_dice(out);
    }
}

static void write_pool(writer *out, unsigned depth, bool may_read) {
    static const char *const filters[] = {"keep", "drop", "keep sets", "drop sets"};
    static const char *const readers[] = {"count", "count sets", " largest set", " longest run"};
    write_source(out, depth);
    while (below(out, 5) < 2) {
        if (out->pool_names > 0 && one_in(out, 4)) {
            buffer_printf(&out->text, " drop matching {p%u}", below(out, out->pool_names));
        } else if (out->style.pools && one_in(out, 2)) {
            write_test(out, PICK(out, filters));
        } else {
            buffer_printf(&out->text, " %s ", PICK(out, selections));
            write_operand(out, one_in(out, 2) ? out->style.count : 2);
        }
    }
    if (may_read && out->pool_names > 0 && one_in(out, 6)) {
        buffer_printf(&out->text, " count pairs %s", PICK(out, tests));
        buffer_printf(&out->text, " {p%u}", below(out, out->pool_names));
    } else if (may_read && one_in(out, out->style.pools ? 2 : 6)) {
        const char *reader = out->style.pools ? PICK(out, readers) : readers[0];
        *reader == ' ' ? buffer_add(&out->text, reader) : write_test(out, reader);
    }
}

static void write_leaf(writer *out) {
    if (out->readable_count > 0 && one_in(out, 2)) {
        write_read(out);
    } else if (one_in(out, 6)) {
        write_number(out);
    } else if (one_in(out, 8)) {
        buffer_add(&out->text, "[");
        write_operand(out, 2);
        buffer_add(&out->text, ":");
        write_operand(out, out->style.size);
        buffer_add(&out->text, "]");
    } else {
        write_pool(out, out->style.pools ? below(out, 3) : 0, true);
    }
}

static void write_pair(writer *out, const char *between, unsigned depth) {
    write_term(out, below(out, depth));
    buffer_printf(&out->text, " %s ", between);
    write_term(out, depth - 1);
}

static void write_condition(writer *out, unsigned depth) {
    if (one_in(out, 3)) {
        write_pair(out, one_in(out, 2) ? "> 1 and 2 >" : "> 1 or 2 >", depth);
    } else if (one_in(out, 2)) {
        buffer_add(&out->text, "if(");
        write_pair(out, PICK(out, comparisons), depth);
        for (int i = 0; i < 2; i++) {
            buffer_add(&out->text, ", ");
            write_body(out, below(out, depth));
        }
        buffer_add(&out->text, ")");
    } else {
        buffer_add(&out->text, "turns(");
        write_body(out, depth - 1);
        buffer_add(&out->text, ", ");
        write_operand(out, 2 * out->style.size);
        if (!out->style.open_ended || one_in(out, 2)) {
            buffer_add(&out->text, ", ");
            write_operand(out, out->style.limit + 1);
        }
        buffer_add(&out->text, ")");
    }
}

static void write_rounding(writer *out, unsigned depth) {
    buffer_add(&out->text, PICK(out, roundings));
    if (one_in(out, 3)) {
        buffer_printf(&out->text, "%s %s ", PICK(out, decimals), one_in(out, 2) ? "*" : "-");
    }
    write_pair(out, one_in(out, 3) ? "/ 3 +" : "/", depth);
    buffer_add(&out->text, ")");
}

static void write_operation(writer *out, unsigned depth) {
    if (out->style.pools && one_in(out, 3)) {
        write_condition(out, depth);
        return;
    }
    switch (below(out, 12)) {
    case 0:
        buffer_add(&out->text, one_in(out, 2) ? "-" : "abs(");
        bool is_call = out->text.text[out->text.length - 1] == '(';
        write_term(out, depth - 1);
        buffer_add(&out->text, is_call ? ")" : "");
        break;
    case 1:
        buffer_add(&out->text, one_in(out, 2) ? "highest(" : "lowest(");
        write_pair(out, ",", depth);
        buffer_add(&out->text, ")");
        break;
    case 2:
    case 5:
        write_rounding(out, depth);
        break;
    case 3:
        write_pair(out, PICK(out, comparisons), depth);
        break;
    case 4:
        write_pair(out, "+", depth);
        buffer_add(&out->text, one_in(out, 2) ? " + " : " - ");
        write_term(out, below(out, depth));
        break;
    default:
        write_pair(out, PICK(out, operators), depth);
    }
}

/* Always in brackets, so that it means the same wherever it stands. */
static void write_term(writer *out, unsigned depth) {
    unsigned name = 0;
    bool bound = one_in(out, 3) && begin_binding(out, &name);
    buffer_add(&out->text, "(");
    if (depth == 0) {
        write_leaf(out);
    } else {
        write_operation(out, depth);
    }
    buffer_add(&out->text, ")");
    if (bound) {
        out->readable[out->readable_count++] = name;
    }
}

static void write_let(writer *out) {
    if (one_in(out, 3) && out->names_begun < MAX_NAMES) {
        unsigned name = out->names_begun++;
        buffer_printf(&out->text, "let {n%u} = ", name);
        write_term(out, 0);
        out->readable[out->readable_count++] = name;
    } else {
        buffer_printf(&out->text, "let {p%u} = ", out->pool_names);
        write_pool(out, 1, false);
        out->pool_names++;
    }
    buffer_add(&out->text, "; ");
}

char *generate_expression(expression_style style, uint64_t seed) {
    writer out = {.style = style};
    parlor_seed key = parlor_seed_from_text("dice expressions");
    parlor_random_init(&out.random, &key, "generate", seed);
    for (uint32_t lets = style.pools ? below(&out, 4) : 0; lets > 0; lets--) {
        write_let(&out);
    }
    write_term(&out, style.depth);
    if (style.pools && out.pool_names + out.readable_count > 0 && one_in(&out, 3)) {
        buffer_add(&out.text, " given ");
        if (out.readable_count > 0) {
            write_read(&out);
        } else {
            buffer_add(&out.text, "({p0} count > 1)");
        }
        buffer_add(&out.text, " + ");
        write_pair(&out, PICK(&out, comparisons), 1);
    }
    char *text = buffer_take(&out.text);
    if (!text) {
        abort();
    }
    return text;
}
