/* The long form of an expression: every shorthand spelled out, and only the brackets that matter.
 *
 * Nodes are phrased in the order of evaluation, each from the phrases of its operands. A left
 * operand's text is moved rather than copied, so a long run costs no more than its length. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/array.h"
#include "common/buffer.h"
#include "language/arithmetic.h"
#include "language/expression.h"

/* How tightly a phrase holds together, as in the grammar. */
typedef enum binding { ANY, CONJUNCTION, COMPARISON, SUM, PRODUCT, SIGNED, TERM, ATOM } binding;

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

static void append_after(phrase *out, const char *before, phrase *operand, binding needed) {
    buffer_add(&out->text, before);
    append(out, operand, needed);
}

/* Where a pool is wanted, one that stands for its sum needs brackets to stay a number. */
static void append_part(const printer *print, const char *before, uint32_t node, phrase *out) {
    const dice_pool *pool = dice_node_pool(print->tree, node);
    phrase *part = &print->phrases[node];
    bool is_summed = pool ? !pool->is_held && !dice_pool_reader(print->tree, pool)
                          : dice_reads_pool_name(print->expression, node);
    part->binds = is_summed ? ANY : part->binds;
    append_after(out, before, part, is_summed ? ATOM : ANY);
}

static bool is_one(const dice_node *node) {
    return node->op == DICE_NUMBER && node->value == 1;
}

static void phrase_clause(const printer *print, const dice_clause *clause, phrase *out) {
    const dice_node *nodes = print->tree->nodes;
    const char *words = dice_clause_words(clause->kind);
    buffer_printf(&out->text, " %s%s", clause->was_drop ? "drop" : "",
                  clause->was_drop ? words + strlen("keep") : words);
    if (clause->kind >= DICE_LARGEST_SET) {
        return;
    }
    bool selects = dice_clause_selects(clause);
    if (!selects && clause->kind != DICE_MINIMUM && clause->kind != DICE_MAXIMUM &&
        clause->kind != DICE_DROP_MATCHING) {
        buffer_printf(
            &out->text, " %s",
            dice_test_symbol(clause->was_drop ? dice_opposite(clause->test) : clause->test));
    }
    bool is_literal =
        nodes[clause->operand].op == DICE_NUMBER && !nodes[clause->operand].is_labelled;
    append_after(out, " ", &print->phrases[clause->operand],
                 (is_literal && !selects) || dice_clause_has_rival(clause) ? SIGNED : ATOM);
    if (dice_clause_is_unlimited(clause)) {
        buffer_add(&out->text, " unlimited times");
    } else if (dice_clause_repeats(clause) && !is_one(&nodes[clause->limit])) {
        append_after(out, " ", &print->phrases[clause->limit], ATOM);
        buffer_add(&out->text, " times");
    }
    buffer_add(&out->text, clause->is_separate ? " separately" : "");
}

static void phrase_dice(const printer *print, const dice_pool *pool, phrase *out) {
    append(out, &print->phrases[pool->count], ATOM);
    if (pool->size != DICE_NONE) {
        append_after(out, "D", &print->phrases[pool->size], ATOM);
        return;
    }
    for (uint32_t i = 0; i < pool->face_count; i++) {
        buffer_printf(&out->text, "%s%" PRId32, i == 0 ? "D[" : ", ",
                      print->tree->faces[pool->first_face + i]);
    }
    buffer_add(&out->text, "]");
}

static void phrase_deck(const printer *print, const dice_pool *pool, phrase *out) {
    append_after(out, "draw ", &print->phrases[pool->count], ATOM);
    for (uint32_t i = 0; i < pool->entry_count; i++) {
        const dice_entry *entry = &dice_pool_entries(print->tree, pool)[i];
        buffer_add(&out->text, i == 0 ? " from [" : ", ");
        if (!is_one(&print->tree->nodes[entry->node])) {
            append(out, &print->phrases[entry->node], ATOM);
            buffer_add(&out->text, " of ");
        }
        buffer_printf(&out->text, "%" PRId32, entry->value);
    }
    buffer_add(&out->text, "]");
}

static void phrase_pool(const printer *print, const dice_node *node, phrase *out) {
    const dice_pool *pool = &print->tree->pools[node->pool];
    if (pool->source == SOURCE_DICE) {
        phrase_dice(print, pool, out);
    } else if (pool->source == SOURCE_DECK) {
        phrase_deck(print, pool, out);
    } else if (pool->source == SOURCE_NAME) {
        buffer_printf(&out->text, "{%s}", print->expression->names[node->name].text);
    } else if (pool->source == SOURCE_OF) {
        append(out, &print->phrases[pool->count], ATOM);
        append_after(out, " of (", &print->phrases[pool->body], ANY);
        buffer_add(&out->text, ")");
    } else {
        for (uint32_t i = 0; i < pool->entry_count; i++) {
            append_part(print, i == 0 ? "pool(" : ", ",
                        dice_pool_entries(print->tree, pool)[i].node, out);
        }
        buffer_add(&out->text, ")");
    }
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        phrase_clause(print, &dice_pool_clauses(print->tree, pool)[i], out);
    }
}

static void phrase_name(const printer *print, const dice_node *node, phrase *out) {
    const dice_name *name = &print->expression->names[node->name];
    bool is_let = node->op == DICE_BIND && name->is_let;
    buffer_printf(&out->text, "%s{%s}", is_let ? "let " : "", name->text);
    if (is_let) {
        append_part(print, " = ", node->left, out);
    } else if (node->op == DICE_BIND) {
        append_after(out, "@(", &print->phrases[node->left], ANY);
        buffer_add(&out->text, ")");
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
    } else if (node->op == DICE_AND || node->op == DICE_OR) {
        binds = left_needs = node->op == DICE_AND ? CONJUNCTION : ANY;
        right_needs = node->op == DICE_AND ? COMPARISON : CONJUNCTION;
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
    bool goes_on = left->op == node->op && !left->is_labelled;
    if (!goes_on) {
        buffer_add(&out->text, node->op == DICE_HIGHEST ? "highest(" : "lowest(");
    }
    append(out, &print->phrases[node->left], ANY);
    if (goes_on && !out->text.failed) {
        out->text.length--;
    }
    append_after(out, ", ", &print->phrases[node->right], ANY);
    buffer_add(&out->text, ")");
}

static void phrase_function(const printer *print, const dice_node *node, phrase *out) {
    static const char *const openings[] = {
        [DICE_ABS] = "abs(",
        [DICE_IF] = "if(",
        [DICE_TURNS] = "turns(",
        [DICE_DIVIDE] = "trunc(",
        [DICE_DIVIDE_FLOOR] = "floor(",
        [DICE_DIVIDE_CEIL] = "ceil(",
        [DICE_DIVIDE_NEAREST] = "round(",
    };
    const uint32_t parts[] = {node->left, node->right, node->third};
    const char *opening = openings[node->op == DICE_ROUND ? node->rounding : node->op];
    for (size_t i = 0; i < COUNT_OF(parts) && parts[i] != DICE_NONE; i++) {
        append_after(out, i == 0 ? opening : ", ", &print->phrases[parts[i]], ANY);
    }
    buffer_add(&out->text, ")");
}

static void phrase_decimal(dice_decimal decimal, phrase *out) {
    uint64_t scale = dice_decimal_scale(decimal);
    buffer_printf(&out->text, "%" PRIu64 ".%0*" PRIu64, decimal.digits / scale, (int)decimal.places,
                  decimal.digits % scale);
}

/* Returns how tightly the phrase binds. */
static binding phrase_node(const printer *print, const dice_node *node, phrase *out) {
    switch (node->op) {
    case DICE_NUMBER:
        buffer_printf(&out->text, "%" PRId32, node->value);
        return node->value < 0 ? SIGNED : ATOM;
    case DICE_DECIMAL:
        phrase_decimal(node->decimal, out);
        return ATOM;
    case DICE_INPUT:
    case DICE_READ:
    case DICE_BIND:
        phrase_name(print, node, out);
        return ATOM;
    case DICE_NEGATE:
        append_after(out, "-", &print->phrases[node->left], SIGNED);
        return SIGNED;
    case DICE_POOL:
        phrase_pool(print, node, out);
        return TERM;
    case DICE_ABS:
    case DICE_ROUND:
    case DICE_IF:
    case DICE_TURNS:
        phrase_function(print, node, out);
        return TERM;
    case DICE_LET:
    case DICE_GIVEN:
        append(out, &print->phrases[node->left], ANY);
        append_after(out, node->op == DICE_LET ? "; " : " given ", &print->phrases[node->right],
                     ANY);
        return ANY;
    case DICE_RANGE:
        append_after(out, "[", &print->phrases[node->left], ANY);
        append_after(out, ":", &print->phrases[node->right], ANY);
        buffer_add(&out->text, "]");
        return TERM;
    case DICE_HIGHEST:
    case DICE_LOWEST:
        phrase_extreme(print, node, out);
        return TERM;
    default:
        return phrase_operator(print, node, out);
    }
}

/* `label` is the first that has not been printed. */
static phrase phrase_with_labels(const printer *print, uint32_t node, uint32_t *label) {
    const parlor_expression *expression = print->expression;
    phrase whole = {0};
    whole.binds = phrase_node(print, &print->tree->nodes[node], &whole);
    if (whole.binds >= TERM) {
        whole.ends_with_dice = print->tree->nodes[node].op == DICE_POOL;
    }
    for (bool is_first = true;
         *label < expression->label_count && expression->labels[*label].node == node;
         is_first = false) {
        phrase labelled = {.binds = TERM};
        append(&labelled, &whole, is_first ? TERM : ATOM);
        buffer_printf(&labelled.text, "[%s]", expression->labels[(*label)++].text);
        whole = labelled;
    }
    return whole;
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
    for (uint32_t i = 0, label = 0; i < tree->node_count; i++) {
        print.phrases[i] = phrase_with_labels(&print, i, &label);
    }
    append(&whole, &print.phrases[dice_root(tree)], ANY);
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
