/* Looking over a text that has been read. What is valid but likely not the number that was asked
 * for is refused; what gives the right number, but may surprise, gets a warning. Either is due only
 * where the text shows it, whatever its variables and parameters hold. */
#include <stdlib.h>

#include "language/bounds.h"
#include "parser/review/checks.h"

static bool is_answer(const dice_node *node) {
    return node->is_yes_or_no ||
           (node->op == DICE_NUMBER && (node->value == 0 || node->value == 1));
}

static bool is_yes_or_no(const dice_node *nodes, const dice_node *node) {
    switch (node->op) {
    case DICE_BIND:
    case DICE_READ:
    case DICE_GIVEN:
        return nodes[node->left].is_yes_or_no;
    case DICE_LET:
        return nodes[node->right].is_yes_or_no;
    case DICE_IF:
        return is_answer(&nodes[node->right]) && is_answer(&nodes[node->third]);
    case DICE_SUBTRACT:
        return nodes[node->left].op == DICE_NUMBER && nodes[node->left].value == 1 &&
               nodes[node->right].is_yes_or_no;
    case DICE_MULTIPLY:
    case DICE_HIGHEST:
    case DICE_LOWEST:
        return nodes[node->left].is_yes_or_no && nodes[node->right].is_yes_or_no;
    default:
        return dice_is_comparison(node->op) || node->op == DICE_AND || node->op == DICE_OR;
    }
}

/* Other pools only gather what their operands or names rolled. */
static bool rolls_dice(const dice_tree *tree, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    return pool ? pool->source == SOURCE_DICE || pool->source == SOURCE_DECK
                : tree->nodes[node].op == DICE_RANGE;
}

static void gather_facts(const dice_tree *tree, facts *of) {
    dice_node *nodes = tree->nodes;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        uint32_t named = dice_named_by(tree, i);
        facts *own = &of[i];
        own->parent = DICE_NONE;
        own->has_name = nodes[i].name != DICE_NONE && nodes[i].op != DICE_BIND;
        own->has_dice = rolls_dice(tree, i);
        own->has_rolled_name =
            named != DICE_NONE && (of[named].has_dice || of[named].has_rolled_name);
        for (uint32_t end = i; end > nodes[i].first; end = nodes[end - 1].first) {
            of[end - 1].parent = i;
            own->has_name |= of[end - 1].has_name;
            own->has_dice |= of[end - 1].has_dice;
            own->has_rolled_name |= of[end - 1].has_rolled_name;
        }
        nodes[i].is_yes_or_no = is_yes_or_no(nodes, &nodes[i]);
    }
}

parlor_status dice_review(dice_parser *parser) {
    dice_tree *tree = parser->tree;
    facts *of = calloc(tree->node_count, sizeof *of);
    if (!of) {
        return fail_no_memory(parser->error);
    }
    gather_facts(tree, of);
    bool is_sound = review_mark_fractions(parser, of);
    for (uint32_t i = 0; is_sound && i < tree->node_count; i++) {
        dice_bound_node(tree, i);
    }
    is_sound = is_sound && review_slips(parser, of) && review_quotients(parser, of);
    if (is_sound) {
        review_warnings(parser, of);
    }
    free(of);
    return is_sound ? PARLOR_OK : PARLOR_BAD_EXPRESSION;
}
