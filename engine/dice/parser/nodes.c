/* Adding to the tree and to the list of warnings. */
#include "language/arithmetic.h"
#include "parser/parser.h"

dice_node *dice_add_node(dice_parser *parser, dice_op op, uint32_t first, parlor_span span) {
    dice_node *node = &parser->tree->nodes[parser->tree->node_count++];
    *node = dice_node_of(op, first, span);
    return node;
}

uint32_t dice_add_number(dice_parser *parser, int32_t value, parlor_span span) {
    dice_add_node(parser, DICE_NUMBER, parser->tree->node_count, span)->value = value;
    return dice_root(parser->tree);
}

void dice_warn(dice_parser *parser, parlor_span span, const char *code, const char *message) {
    parlor_expression *expression = parser->expression;
    expression->warnings[expression->warning_count++] = (parlor_warning){code, message, span};
}

void dice_add_name(dice_parser *parser, uint32_t index, parlor_span span) {
    const dice_name *name = &parser->expression->names[index];
    dice_op op = name->kind == NAME_BINDING ? DICE_READ : DICE_INPUT;
    dice_node *node = dice_add_node(parser, op, parser->tree->node_count, span);
    node->left = name->node;
    node->name = index;
}

void dice_join(dice_parser *parser, dice_op op, size_t start) {
    const dice_node *nodes = parser->tree->nodes;
    uint32_t right = dice_root(parser->tree);
    uint32_t left = nodes[right].first - 1;
    dice_node *node = dice_add_node(parser, op, nodes[left].first, span_since(parser, start));
    node->left = left;
    node->right = right;
    if ((op == DICE_DIVIDE || op == DICE_REMAINDER) && nodes[right].op == DICE_NUMBER &&
        nodes[right].value == 0) {
        dice_warn(parser, nodes[right].span, "division_by_zero", "Dividing by 0 always gives 0.");
    }
}

void dice_add_clause(dice_parser *parser, dice_term *term, dice_clause clause) {
    parser->open_clauses[parser->open_clause_count++] = clause;
    term->pool.clause_count++;
}

int32_t dice_take_digits(dice_parser *parser, size_t start, bool negative) {
    parlor_span digits = scanner_next_span(&parser->scanner);
    int64_t value = 0;
    for (size_t at = digits.start; at < digits.end && value <= UINT32_MAX; at++) {
        value = value * 10 + (parser->scanner.folded[at] - '0');
    }
    value = negative ? -value : value;
    parser->scanner.at = digits.end;
    if (value != dice_clamp(value)) {
        dice_warn(parser, span_since(parser, start), "clamped_literal",
                  negative ? "This number is too low, and counts as -2147483648."
                           : "This number is too high, and counts as 2147483647.");
    }
    return dice_clamp(value);
}

bool dice_take_integer(dice_parser *parser, int32_t *value) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    bool negative = scanner->folded[start] == '-';
    if (!folded_is_digit(scanner->folded[start + negative])) {
        return false;
    }
    scanner->at = start + negative;
    *value = dice_take_digits(parser, start, negative);
    return true;
}
