/* Which lots a joint has, what is asked of each, and which way it goes through the faces. */
#include "exact/compile/compiler.h"
#include "language/bounds.h"

static joint_lot lot_for(const compiler *self, const joint_layout *layout, uint32_t node,
                         uint32_t root) {
    const dice_pool *pool = dice_node_pool(self->out->tree, node);
    uint32_t dealt_with = self->notes[node].view_of;
    if (dealt_with != DICE_NONE && dealt_with != root) {
        return (joint_lot){LOT_LISTED, node, NULL, node, DICE_NONE};
    }
    switch (pool->source) {
    case SOURCE_NAME:
        return dealt_with == root
                   ? (joint_lot){LOT_VIEW, node, pool, joint_lot_of(layout, pool->named), DICE_NONE}
                   : (joint_lot){LOT_LISTED, node, pool, pool->named, DICE_NONE};
    case SOURCE_OF:
        return (joint_lot){LOT_VALUES, node, pool, pool->body, DICE_NONE};
    case SOURCE_DECK:
        return (joint_lot){LOT_DRAWN, node, pool, DICE_NONE, DICE_NONE};
    case SOURCE_PARTS:
        return (joint_lot){LOT_PARTS, node, pool, DICE_NONE, DICE_NONE};
    default:
        return (joint_lot){LOT_ROLLED, node, pool, DICE_NONE, DICE_NONE};
    }
}

/* Adds the lots of the parts and rivals of `node`, and then its own, to the joint of `root`. */
static joint_lot *add_lots(compiler *self, joint_layout *layout, uint32_t node, uint32_t root) {
    const dice_tree *tree = self->out->tree;
    joint_lot lot = lot_for(self, layout, node, root);
    uint32_t parts = lot.kind == LOT_PARTS ? lot.pool->entry_count : 0;
    for (uint32_t i = 0; i < parts; i++) {
        uint32_t part = dice_pool_entries(tree, lot.pool)[i].node;
        if (dice_held_pool(tree, part)) {
            add_lots(self, layout, part, root);
        } else {
            layout->lots[layout->count++] = (joint_lot){LOT_VALUES, part, NULL, part, DICE_NONE};
        }
    }
    for (uint32_t i = 0; lot.pool && i < lot.pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, lot.pool)[i];
        if (dice_clause_has_rival(clause)) {
            add_lots(self, layout, clause->operand, root);
        }
    }
    for (uint32_t i = 0; i < parts; i++) {
        layout->lots[joint_lot_of(layout, dice_pool_entries(tree, lot.pool)[i].node)].into =
            layout->count;
    }
    layout->lots[layout->count] = lot;
    return &layout->lots[layout->count++];
}

static void ask_of_lot(const compiler *self, joint_lot *lot) {
    const dice_node *node = &self->nodes[lot->node];
    lot->is_read = !lot->pool->is_held || (node[1].op == DICE_BIND && node[1].left == lot->node);
    lot->is_listed = self->notes[lot->node].is_listed;
    lot->may_overflow = lot->is_read && !dice_pool_reader(self->out->tree, lot->pool) &&
                        dice_sum_may_overflow(lot->pool);
}

/* Notes in each lot whether the number of its dice follows from the settings. Gives how many keeps
 * and drops would then have to guess that number, going up and going down. */
static void count_guesses(const dice_tree *tree, joint_layout *layout, unsigned guesses[2]) {
    for (joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        lot->starts_unsized |= lot->kind == LOT_VIEW && layout->lots[lot->from].ends_unsized;
        lot->starts_unsized |=
            lot->kind == LOT_ROLLED && dice_pool_separate_explosion(tree, lot->pool);
        lot->ends_unsized = lot->starts_unsized;
        for (uint32_t i = 0; lot->pool && i < lot->pool->clause_count; i++) {
            const dice_clause *clause = &dice_pool_clauses(tree, lot->pool)[i];
            if (dice_clause_selects(clause) && lot->ends_unsized) {
                guesses[joint_meets_first(clause, false)]++;
            }
            lot->ends_unsized |= dice_clause_filters(clause);
        }
        if (lot->into != DICE_NONE) {
            layout->lots[lot->into].starts_unsized |= lot->ends_unsized;
        }
    }
}

/* Downwards, unless that means more guessing. Dice are paired only from the highest. */
static void choose_direction(const dice_tree *tree, joint_layout *layout) {
    unsigned guesses[2] = {0};
    count_guesses(tree, layout, guesses);
    layout->descends = guesses[true] <= guesses[false];
    for (const joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        const dice_clause *reader = lot->pool ? dice_pool_reader(tree, lot->pool) : NULL;
        layout->descends |= reader && reader->kind == DICE_COUNT_PAIRS;
    }
}

joint_layout compile_lay_out_joint(compiler *self, uint32_t node) {
    const dice_tree *tree = self->out->tree;
    joint_layout layout = {self->free_lots, .is_named = dice_held_pool(tree, node),
                           .assumed = self->notes[node].assumed};
    ask_of_lot(self, add_lots(self, &layout, node, node));
    for (uint32_t i = node; layout.is_named && i < tree->node_count; i++) {
        const node_notes *notes = &self->notes[i];
        if (notes->view_of == node && !notes->in_slot && !notes->is_inner) {
            ask_of_lot(self, add_lots(self, &layout, i, node));
        }
    }
    self->free_lots += layout.count;
    choose_direction(tree, &layout);
    return layout;
}
