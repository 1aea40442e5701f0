/* Where a division may stand. Inside a rounding it is exact. Elsewhere it rounds at once, which
 * other tools do only at the end, so it is taken only where the two come to the same. */
#include "common/buffer.h"
#include "language/fraction.h"
#include "parser/review/checks.h"

/* Two offers must fit a message. */
enum { LONGEST_OFFER = 140 };

static bool is_arithmetic(const dice_node *node) {
    return node->op == DICE_NEGATE || (node->op >= DICE_ADD && node->op <= DICE_DIVIDE);
}

/* The largest run of signs, `+`, `-`, `*` and `/` that the node is a part of, or else the node. */
static uint32_t arithmetic_around(const dice_node *nodes, const facts *of, uint32_t node) {
    while (of[node].parent != DICE_NONE && is_arithmetic(&nodes[of[node].parent])) {
        node = of[node].parent;
    }
    return node;
}

/* Marks the node and the arithmetic above it, and gives how many were not marked before. */
static uint32_t mark_upwards(dice_node *nodes, const facts *of, uint32_t node) {
    uint32_t marked = 0;
    for (; nodes[node].op != DICE_ROUND && !nodes[node].is_fraction; node = of[node].parent) {
        nodes[node].is_fraction = true;
        marked++;
    }
    return marked;
}

static bool check_fraction(dice_parser *parser, const facts *of, uint32_t round) {
    dice_node *nodes = parser->tree->nodes;
    uint32_t operations = 0;
    for (uint32_t end = round; end > nodes[round].first;) {
        const dice_node *node = &nodes[--end];
        if (node->op == DICE_DIVIDE || node->op == DICE_DECIMAL) {
            operations += mark_upwards(nodes, of, end);
        }
        end = is_arithmetic(node) ? end : node->first;
    }
    return operations <= MOST_OPERATIONS_IN_A_FRACTION ||
           REFUSE(parser, nodes[round].span,
                  "One rounding may have %d operations on fractions. Use fewer.",
                  MOST_OPERATIONS_IN_A_FRACTION);
}

bool review_mark_fractions(dice_parser *parser, const facts *of) {
    const dice_tree *tree = parser->tree;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].op == DICE_ROUND && !check_fraction(parser, of, i)) {
            return false;
        }
    }
    const parlor_expression *expression = parser->expression;
    for (uint32_t i = 0; i < expression->label_count; i++) {
        if (tree->nodes[expression->labels[i].node].is_fraction) {
            return REFUSE(parser, expression->labels[i].span,
                          "A label needs a whole number, and this is a fraction. Put it after the "
                          "rounding, as in `floor(8d6 / 2)[fire]`.");
        }
    }
    return true;
}

/* ---- Advice ---- */

static void add_text(buffer *out, const dice_scanner *scanner, size_t start, size_t end) {
    for (size_t at = start; at < end; at++) {
        buffer_add(out, scanner_quote(scanner, span_of(at, at + 1)).text);
    }
}

/* Whether brackets stand right round the node, and within `whole`. */
static bool is_bracketed(const dice_scanner *scanner, const dice_node *node, parlor_span whole) {
    return node->span.start > whole.start && scanner->folded[node->span.start - 1] == '(' &&
           scanner->folded[node->span.end] == ')';
}

static bool may_be_rounded(const dice_node *nodes, const dice_node *node) {
    if (node->op != DICE_DIVIDE || node->is_fraction) {
        return false;
    }
    const dice_node *left = &nodes[node->left];
    const dice_node *right = &nodes[node->right];
    if (!dice_is_fixed(right)) {
        return true;
    }
    bool is_even = right->low >= -1 && right->low <= 1;
    return !is_even && !(dice_is_fixed(left) && left->low % right->low == 0);
}

/* The text of `scope`, with `rounding` round each division of its own arithmetic. */
static void round_each(buffer *out, const dice_parser *parser, uint32_t scope,
                       const char *rounding) {
    const dice_node *nodes = parser->tree->nodes;
    parlor_span whole = nodes[scope].span;
    for (size_t at = whole.start; at <= whole.end && out->length <= LONGEST_OFFER; at++) {
        for (uint32_t end = scope + 1; end > nodes[scope].first;) {
            const dice_node *node = &nodes[--end];
            if (may_be_rounded(nodes, node) && is_bracketed(&parser->scanner, node, whole)) {
                buffer_add(out, node->span.start == at + 1 ? rounding : "");
            } else if (may_be_rounded(nodes, node)) {
                buffer_printf(out, "%s%s%s", node->span.end == at ? ")" : "",
                              node->span.start == at ? rounding : "",
                              node->span.start == at ? "(" : "");
            }
            end = is_arithmetic(node) || end == scope ? end : node->first;
        }
        add_text(out, &parser->scanner, at, at < whole.end ? at + 1 : at);
    }
}

/* Rounding a difference the right way keeps its comparison with 0 exact. Others have no such form.
 */
static bool compare_exactly(buffer *out, const dice_parser *parser, const dice_node *node) {
    const dice_node *nodes = parser->tree->nodes;
    if (node->op < DICE_LESS) {
        return false;
    }
    buffer_add(out, node->op == DICE_LESS || node->op == DICE_AT_LEAST ? "floor((" : "ceil((");
    add_text(out, &parser->scanner, nodes[node->left].span.start, nodes[node->left].span.end);
    buffer_add(out, ") - (");
    add_text(out, &parser->scanner, nodes[node->right].span.start, nodes[node->right].span.end);
    buffer_printf(out, ")) %s 0", dice_operator_symbol(node->op));
    return true;
}

/* The text of `scope`, rounded only at the end. False if there is no way to write that. */
static bool round_once(buffer *out, const dice_parser *parser, uint32_t scope) {
    const dice_node *node = &parser->tree->nodes[scope];
    for (const dice_node *inner = &parser->tree->nodes[node->first]; inner < node; inner++) {
        if (inner->is_labelled && is_arithmetic(inner)) {
            return false;
        }
    }
    if (!is_arithmetic(node)) {
        return compare_exactly(out, parser, node);
    }
    buffer_add(out, "floor(");
    add_text(out, &parser->scanner, node->span.start, node->span.end);
    buffer_add(out, ")");
    return true;
}

static bool fits(const buffer *offer) {
    return offer->text && !offer->failed && offer->length <= LONGEST_OFFER;
}

#define DISAGREE "Dice tools disagree on whether a division rounds before it is used. "

static bool refuse_quotient(dice_parser *parser, const facts *of, uint32_t user) {
    const dice_node *nodes = parser->tree->nodes;
    uint32_t scope = is_arithmetic(&nodes[user]) ? arithmetic_around(nodes, of, user) : user;
    buffer each = {0};
    buffer other = {0};
    round_each(&each, parser, scope, "floor");
    bool has_end = round_once(&other, parser, scope);
    if (!has_end) {
        round_each(&other, parser, scope, "ceil");
    }
    parlor_span span = nodes[user].span;
    if (!fits(&each) || !fits(&other)) {
        (void)REFUSE(parser, span,
                     DISAGREE "Round it where it stands, as in `floor(1d6 / 2) * 2`, or round "
                              "only at the end, as in `floor(1d6 / 2 * 2)`.");
    } else if (has_end) {
        (void)REFUSE_OFFERING(
            parser, span, nodes[scope].span,
            DISAGREE
            "Write «%s» to round each division down, or «%s» to keep the fraction until the end.",
            each.text, other.text);
    } else {
        (void)REFUSE_OFFERING(parser, span, nodes[scope].span,
                              DISAGREE
                              "Write «%s» to round each division down, or «%s» to round it up.",
                              each.text, other.text);
    }
    buffer_free(&each);
    buffer_free(&other);
    return false;
}

static bool refuse_decimal(dice_parser *parser, const facts *of, uint32_t decimal) {
    const dice_node *nodes = parser->tree->nodes;
    uint32_t scope = arithmetic_around(nodes, of, decimal);
    parlor_span span = nodes[scope].span;
    uint32_t parent = of[scope].parent;
    buffer text = {0};
    add_text(&text, &parser->scanner, span.start, span.end);
    bool is_bare_operand = scope == decimal && parent != DICE_NONE && nodes[parent].op == DICE_POOL;
    if (!fits(&text) || text.length > LONGEST_OFFER * 2 / 3 || is_bare_operand) {
        (void)REFUSE(
            parser, nodes[decimal].span,
            "A decimal must stand inside `floor`, `ceil`, `round` or `trunc`, which say how "
            "to round, as in `floor(1.5 * 2d6)`.");
    } else {
        (void)REFUSE_OFFERING(
            parser, nodes[decimal].span, span,
            "A result is a whole number, so say how to round. Write «floor(%s)» to round down, "
            "«ceil(%s)» to round up, or «round(%s)» for the nearest.",
            text.text, text.text, text.text);
    }
    buffer_free(&text);
    return false;
}

/* ---- The rule ---- */

/* Whether a quotient among its operands would matter. Notes one that it has as a term. */
static bool uses_quotient(const dice_node *nodes, facts *of, uint32_t index) {
    const dice_node *node = &nodes[index];
    bool is_operator =
        node->op == DICE_NEGATE || (dice_is_binary(node->op) && node->op != DICE_HIGHEST &&
                                    node->op != DICE_LOWEST && node->op != DICE_LET);
    if (!is_operator || node->is_fraction) {
        return false;
    }
    bool left = of[node->left].has_quotient;
    bool right = node->op != DICE_NEGATE && of[node->right].has_quotient;
    of[index].has_quotient = left || right || may_be_rounded(nodes, node);
    return node->op == DICE_ADD ? left && right : node->op == DICE_SUBTRACT ? right : left || right;
}

bool review_quotients(dice_parser *parser, facts *of) {
    const dice_tree *tree = parser->tree;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].op == DICE_DECIMAL && !tree->nodes[i].is_fraction) {
            return refuse_decimal(parser, of, i);
        }
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (uses_quotient(tree->nodes, of, i)) {
            return refuse_quotient(parser, of, i);
        }
    }
    return true;
}
