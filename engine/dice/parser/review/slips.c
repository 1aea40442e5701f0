/* Text that has a meaning, but hardly the one that was meant. */
#include <inttypes.h>
#include <string.h>

#include "parser/review/checks.h"

static bool is_negative_constant(const dice_parser *parser, const facts *of, uint32_t node) {
    return node != DICE_NONE && !of[node].has_name && !of[node].has_dice &&
           parser->tree->nodes[node].op != DICE_BIND && parser->tree->nodes[node].high < 0;
}

/* The text of `term`, with the digits of a negative operand in place of it and its brackets. */
static bool refuse_negative(dice_parser *parser, const dice_node *term, const dice_node *operand,
                            const char *what) {
    const dice_scanner *scanner = &parser->scanner;
    parlor_span span = operand->span;
    while (span.start > term->span.start && scanner->folded[span.start - 1] == ' ') {
        span.start--;
    }
    span.end = scanner_skip_space(scanner, span.end);
    bool is_bracketed = span.start > term->span.start && scanner->folded[span.start - 1] == '(' &&
                        scanner->folded[span.end] == ')';
    span = is_bracketed ? span_of(span.start - 1, span.end + 1) : operand->span;
    return REFUSE_OFFERING(
        parser, operand->span, term->span,
        "The %s cannot be below 0. To subtract the roll, write «-(%s%" PRId64 "%s)».", what,
        QUOTE(parser, span_of(term->span.start, span.start)), -(int64_t)operand->high,
        QUOTE(parser, span_of(span.end, term->span.end)));
}

static bool check_size(dice_parser *parser, const facts *of, const dice_node *term, uint32_t node) {
    const dice_scanner *scanner = &parser->scanner;
    const dice_node *size = &parser->tree->nodes[node];
    const char *text = scanner->folded + size->span.start;
    size_t length = size->span.end - size->span.start;
    if (length > 1 && strspn(text, "0") >= length) {
        return REFUSE_OFFERING(parser, size->span, size->span,
                               "A die of size 0 shows only 0. For the die that some games write "
                               "with zeros, the size is «1%s».",
                               QUOTE(parser, size->span));
    }
    if (!is_negative_constant(parser, of, node)) {
        return true;
    }
    if (size->op == DICE_NUMBER && scanner->folded[size->span.start - 1] == 'd') {
        return REFUSE_OFFERING(parser, size->span, span_of(term->span.start, size->span.end),
                               "This minus stands where the size of the die belongs. To subtract "
                               "from six-sided dice, write «%s6 - %s».",
                               QUOTE(parser, span_of(term->span.start, size->span.start)),
                               QUOTE(parser, span_of(size->span.start + 1, size->span.end)));
    }
    return refuse_negative(parser, term, size, "size of a die");
}

static bool check_pool(dice_parser *parser, const facts *of, const dice_node *term) {
    const dice_pool *pool = &parser->tree->pools[term->pool];
    if (is_negative_constant(parser, of, pool->count)) {
        return refuse_negative(parser, term, &parser->tree->nodes[pool->count], "count");
    }
    return pool->size == DICE_NONE || check_size(parser, of, term, pool->size);
}

/* Some chat bots read `6 # 4d6` as six rolls. */
static bool check_comment(dice_parser *parser, const facts *of) {
    const dice_scanner *scanner = &parser->scanner;
    size_t comment = scanner_next(scanner);
    uint32_t root = dice_root(parser->tree);
    if (of[root].has_dice || !dice_are_within(scanner, span_of(comment + 1, scanner->length))) {
        return true;
    }
    parlor_span span = span_of(comment, scanner->length);
    if (parser->tree->nodes[root].op != DICE_NUMBER && parser->tree->nodes[root].op != DICE_INPUT) {
        return REFUSE(parser, span,
                      "`#` starts a comment, so these dice, which are the only ones, would not be "
                      "rolled. To repeat a roll, use `of`, as in `6 of (4d6)`.");
    }
    return dice_refuse_repeat(parser, parser->tree->nodes[root].span, comment);
}

/* Such a condition says nothing of the value, so the odds would be as without it. */
static bool check_condition(dice_parser *parser, const facts *of, uint32_t condition) {
    const dice_node *node = &parser->tree->nodes[condition];
    bool reads_name = false;
    for (uint32_t i = node->first; i <= condition; i++) {
        reads_name |= dice_named_by(parser->tree, i) < node->first;
    }
    return reads_name || !of[condition].has_dice ||
           REFUSE(parser, node->span,
                  "These dice are a fresh roll, so the condition says nothing of the value before "
                  "it. Name the roll with `let`, and read it in both, as in "
                  "`let {roll} = 1d20; {roll} + 5 given {roll} >= 11`.");
}

bool review_slips(dice_parser *parser, const facts *of) {
    const dice_tree *tree = parser->tree;
    for (const dice_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        if ((node->op == DICE_POOL && !check_pool(parser, of, node)) ||
            (node->op == DICE_GIVEN && !check_condition(parser, of, node->right))) {
            return false;
        }
    }
    return check_comment(parser, of);
}
