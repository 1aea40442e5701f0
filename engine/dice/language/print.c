/* The long form of an expression: every shorthand spelled out, and only the brackets that matter.
 *
 * Nodes are phrased in the order of evaluation, each from the phrases of its operands. A left
 * operand's text is moved rather than copied, so a long run costs no more than its length. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "language/expression.h"

/* How tightly a phrase holds together, as in the grammar. */
typedef enum binding { COMPARISON, SUM, PRODUCT, SIGNED, TERM, ATOM } binding;

typedef struct phrase {
    buffer text;
    binding binds;
    bool ends_with_dice; /* so that no comparison may follow */
} phrase;

typedef struct printer {
    const parlor_expression *expression;
    const dice_tree *tree;
    phrase *phrases; /* one for each node, emptied when its text is used */
} printer;

const char *dice_operator_symbol(dice_op op) {
    static const char *const symbols[] = {
        [DICE_ADD] = "+",          [DICE_SUBTRACT] = "-",    [DICE_MULTIPLY] = "*",
        [DICE_DIVIDE] = "/",       [DICE_REMAINDER] = "%",   [DICE_POWER] = "^",
        [DICE_DIVIDE_FLOOR] = "/", [DICE_DIVIDE_CEIL] = "/", [DICE_EQUAL] = "==",
        [DICE_UNEQUAL] = "!=",     [DICE_LESS] = "<",        [DICE_AT_MOST] = "<=",
        [DICE_GREATER] = ">",      [DICE_AT_LEAST] = ">=",
    };
    return symbols[op];
}

const char *dice_test_symbol(dice_op test) {
    return test == DICE_EQUAL ? "=" : dice_operator_symbol(test);
}

/* Moves `operand` to the end of `out`, in brackets unless it binds as tightly as `needed`. */
static void append(phrase *out, phrase *operand, binding needed) {
    bool bracketed = operand->binds < needed;
    out->ends_with_dice = operand->ends_with_dice && !bracketed;
    if (!bracketed && !out->text.text && !out->text.failed) {
        out->text = operand->text;
        operand->text = (buffer){0};
        return;
    }
    out->text.failed |= operand->text.failed;
    buffer_add(&out->text, bracketed ? "(" : "");
    buffer_add(&out->text, operand->text.text ? operand->text.text : "");
    buffer_add(&out->text, bracketed ? ")" : "");
    buffer_free(&operand->text);
}

static void phrase_clause(const printer *print, const dice_clause *clause, phrase *out) {
    static const char *const keywords[] = {
        [DICE_REROLL] = "reroll",
        [DICE_EXPLODE] = "explode",
        [DICE_DROP_LOWEST] = "drop lowest",
        [DICE_DROP_HIGHEST] = "drop highest",
        [DICE_KEEP_LOWEST] = "keep lowest",
        [DICE_KEEP_HIGHEST] = "keep highest",
        [DICE_COUNT] = "count",
    };
    const dice_node *nodes = print->tree->nodes;
    binding needed = ATOM;
    buffer_printf(&out->text, " %s ", keywords[clause->kind]);
    if (!dice_clause_selects(clause)) {
        buffer_printf(&out->text, "%s ", dice_test_symbol(clause->test));
        if (nodes[clause->operand].op == DICE_NUMBER && !nodes[clause->operand].label) {
            needed = SIGNED;
        }
    }
    append(out, &print->phrases[clause->operand], needed);
    if (dice_clause_is_unlimited(clause)) {
        buffer_add(&out->text, " unlimited times");
    } else if (dice_clause_repeats(clause) &&
               !(nodes[clause->limit].op == DICE_NUMBER && nodes[clause->limit].value == 1)) {
        buffer_add(&out->text, " ");
        append(out, &print->phrases[clause->limit], ATOM);
        buffer_add(&out->text, " times");
    }
}

static void phrase_pool(const printer *print, const dice_pool *pool, phrase *out) {
    append(out, &print->phrases[pool->count], ATOM);
    buffer_add(&out->text, "D");
    if (pool->size != DICE_NONE) {
        append(out, &print->phrases[pool->size], ATOM);
    } else {
        for (uint32_t i = 0; i < pool->face_count; i++) {
            buffer_printf(&out->text, "%s%" PRId32, i == 0 ? "[" : ", ",
                          print->tree->faces[pool->first_face + i]);
        }
        buffer_add(&out->text, "]");
    }
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        phrase_clause(print, &print->tree->clauses[pool->first_clause + i], out);
    }
}

/* Returns how tightly the operator binds. */
static binding phrase_operator(const printer *print, const dice_node *node, phrase *out) {
    phrase *left = &print->phrases[node->left];
    binding binds = PRODUCT;
    binding left_needs = PRODUCT;
    binding right_needs = SIGNED;
    if (dice_is_comparison(node->op)) {
        binds = COMPARISON;
        left_needs = left->ends_with_dice ? ATOM : SUM;
        right_needs = SUM;
    } else if (node->op == DICE_ADD || node->op == DICE_SUBTRACT) {
        binds = left_needs = SUM;
        right_needs = PRODUCT;
    } else if (node->op == DICE_POWER) {
        binds = SIGNED;
        left_needs = TERM;
    }
    append(out, left, left_needs);
    buffer_printf(&out->text, " %s ", dice_operator_symbol(node->op));
    append(out, &print->phrases[node->right], right_needs);
    return binds;
}

/* `highest(a, b, c)` is a run of nodes, of which each reopens the brackets of the one before. */
static void phrase_extreme(const printer *print, const dice_node *node, phrase *out) {
    const dice_node *left = &print->tree->nodes[node->left];
    bool goes_on = left->op == node->op && !left->label;
    if (!goes_on) {
        buffer_add(&out->text, node->op == DICE_HIGHEST ? "highest(" : "lowest(");
    }
    append(out, &print->phrases[node->left], COMPARISON);
    if (goes_on && !out->text.failed) {
        out->text.length--;
    }
    buffer_add(&out->text, ", ");
    append(out, &print->phrases[node->right], COMPARISON);
    buffer_add(&out->text, ")");
}

/* Returns how tightly the phrase binds. */
static binding phrase_node(const printer *print, const dice_node *node, phrase *out) {
    switch (node->op) {
    case DICE_NUMBER:
        buffer_printf(&out->text, "%" PRId32, node->value);
        return node->value < 0 ? SIGNED : ATOM;
    case DICE_INPUT:
    case DICE_READ:
    case DICE_BIND:
        buffer_printf(&out->text, "{%s}", print->expression->names[node->name].text);
        if (node->op == DICE_BIND) {
            buffer_add(&out->text, "@(");
            append(out, &print->phrases[node->left], COMPARISON);
            buffer_add(&out->text, ")");
        }
        return ATOM;
    case DICE_NEGATE:
        buffer_add(&out->text, "-");
        append(out, &print->phrases[node->left], SIGNED);
        return SIGNED;
    case DICE_POOL:
        phrase_pool(print, &print->tree->pools[node->pool], out);
        return TERM;
    case DICE_RANGE:
        buffer_add(&out->text, "[");
        append(out, &print->phrases[node->left], COMPARISON);
        buffer_add(&out->text, ":");
        append(out, &print->phrases[node->right], COMPARISON);
        buffer_add(&out->text, "]");
        return TERM;
    case DICE_DIVIDE_FLOOR:
    case DICE_DIVIDE_CEIL:
        buffer_add(&out->text, node->op == DICE_DIVIDE_FLOOR ? "floor(" : "ceil(");
        phrase_operator(print, node, out);
        buffer_add(&out->text, ")");
        return TERM;
    case DICE_HIGHEST:
    case DICE_LOWEST:
        phrase_extreme(print, node, out);
        return TERM;
    default:
        return phrase_operator(print, node, out);
    }
}

static phrase phrase_with_label(const printer *print, const dice_node *node) {
    phrase bare = {0};
    bare.binds = phrase_node(print, node, &bare);
    if (bare.binds >= TERM) {
        bare.ends_with_dice = node->op == DICE_POOL;
    }
    if (!node->label) {
        return bare;
    }
    phrase labelled = {.binds = TERM};
    append(&labelled, &bare, TERM);
    buffer_printf(&labelled.text, "[%s]", node->label);
    return labelled;
}

static char *long_form(const parlor_expression *expression) {
    const dice_tree *tree = &expression->tree;
    printer print = {expression, tree, calloc(tree->node_count, sizeof *print.phrases)};
    if (!print.phrases) {
        return NULL;
    }
    phrase whole = {0};
    for (uint32_t i = 0; i < expression->parameter_count; i++) {
        buffer_printf(&whole.text, "{%s}%c ", expression->names[i].text,
                      i + 1 < expression->parameter_count ? ',' : ':');
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        print.phrases[i] = phrase_with_label(&print, &tree->nodes[i]);
    }
    append(&whole, &print.phrases[dice_root(tree)], COMPARISON);
    for (uint32_t i = 0; i < tree->node_count; i++) {
        buffer_free(&print.phrases[i].text); /* a default limit is never used */
    }
    free(print.phrases);
    return buffer_take(&whole.text);
}

char *parlor_expression_print(const parlor_expression *expression) {
    char *text = long_form(expression);
    if (!text) {
        return NULL;
    }
    /* Spelling things out lengthens the text and may add a bracket, either past its limit. */
    parlor_expression *again = NULL;
    parlor_status status = parlor_expression_parse(text, &expression->limits, &again, NULL);
    parlor_expression_free(again);
    if (status != PARLOR_OK) {
        free(text);
        return strdup(expression->source);
    }
    return text;
}
