/* Adding to the tree, and noting what a refusal offers. */
#include <string.h>

#include "common/utf8.h"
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
}

dice_node *dice_add_pool(dice_parser *parser, dice_term *term) {
    dice_tree *tree = parser->tree;
    dice_pool *pool = &term->pool;
    pool->first_clause = tree->clause_count;
    parser->open_clause_count -= pool->clause_count;
    memcpy(tree->clauses + tree->clause_count, parser->open_clauses + parser->open_clause_count,
           pool->clause_count * sizeof *tree->clauses);
    tree->clause_count += pool->clause_count;

    pool->first_entry = tree->entry_count;
    parser->open_entry_count -= pool->entry_count;
    memcpy(tree->entries + tree->entry_count, parser->open_entries + parser->open_entry_count,
           pool->entry_count * sizeof *tree->entries);
    tree->entry_count += pool->entry_count;

    dice_node *node =
        dice_add_node(parser, DICE_POOL, term->first, span_since(parser, term->start));
    node->pool = tree->pool_count;
    node->name = pool->source == SOURCE_NAME ? term->name : DICE_NONE;
    tree->pools[tree->pool_count++] = *pool;
    return node;
}

void dice_take_back_name(dice_parser *parser, dice_term *term) {
    const dice_node *read = &parser->tree->nodes[--parser->tree->node_count];
    term->pool.source = SOURCE_NAME;
    term->pool.named = parser->tree->nodes[read->left].left;
    term->name = read->name;
}

void dice_add_clause(dice_parser *parser, dice_term *term, dice_clause clause) {
    parser->open_clauses[parser->open_clause_count++] = clause;
    term->pool.clause_count++;
}

int32_t dice_take_digits(dice_parser *parser, size_t start, bool negative) {
    parlor_span digits = scanner_next_span(&parser->scanner);
    int64_t value = (negative ? -1 : 1) * scanner_number(&parser->scanner, digits);
    parser->scanner.at = digits.end;
    if (dice_overflows(value) && parser->too_large.end == 0) {
        parser->too_large = span_since(parser, start);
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

const char *dice_mark_offers(dice_advice *advice, const char *format, parlor_span replaced) {
    *advice = (dice_advice){format, replaced};
    char *to = advice->marked;
    for (const char *at = format; *at && to + 2 < advice->marked + sizeof advice->marked;) {
        uint32_t point = utf8_next(&at);
        *to++ = (char)(point == U'«' || point == U'»' ? '`' : point);
        if (point == U'«') {
            *to++ = OFFER_MARK;
        }
    }
    return advice->marked;
}
