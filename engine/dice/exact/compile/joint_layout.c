/* Which lots a joint has, what is asked of each, and which way it goes through the faces. */
#include "exact/compile/compiler.h"

/* Adds the lots of `node` and of its parts, and gives the index of its own. */
static uint32_t add_lots(compiler *self, joint_layout *layout, uint32_t node) {
    const dice_tree *tree = self->out->tree;
    const dice_pool *pool = dice_node_pool(tree, node);
    joint_lot lot = {LOT_ROLLED, node, pool, DICE_NONE, DICE_NONE};
    if (self->notes[node].view_of != DICE_NONE) {
        lot = (joint_lot){LOT_LISTED, node, NULL, node, DICE_NONE};
    } else if (pool->source == SOURCE_NAME) {
        lot = (joint_lot){LOT_LISTED, node, pool, pool->named, DICE_NONE};
    } else if (pool->source == SOURCE_OF) {
        lot = (joint_lot){LOT_VALUES, node, pool, pool->body, DICE_NONE};
    } else if (pool->source != SOURCE_DICE) {
        lot.kind = pool->source == SOURCE_DECK ? LOT_DRAWN : LOT_PARTS;
    }
    uint32_t first = layout->count;
    for (uint32_t i = 0; lot.kind == LOT_PARTS && i < pool->entry_count; i++) {
        uint32_t part = dice_pool_entries(tree, pool)[i].node;
        if (dice_held_pool(tree, part)) {
            add_lots(self, layout, part);
        } else {
            layout->lots[layout->count++] = (joint_lot){LOT_VALUES, part, NULL, part, DICE_NONE};
        }
    }
    for (uint32_t i = first; i < layout->count; i++) {
        layout->lots[i].into =
            layout->lots[i].into == DICE_NONE ? layout->count : layout->lots[i].into;
    }
    layout->lots[layout->count] = lot;
    return layout->count++;
}

static void ask_of_lot(const compiler *self, joint_lot *lot) {
    const dice_node *next = &self->nodes[lot->node + 1];
    lot->is_read = !lot->pool->is_held || (next->op == DICE_BIND && next->left == lot->node);
    lot->is_listed = self->notes[lot->node].is_listed;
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

/* Downwards, unless that means more guessing or a sum could clamp in the wrong order. */
static void choose_direction(const dice_tree *tree, joint_layout *layout) {
    unsigned guesses[2] = {0};
    count_guesses(tree, layout, guesses);
    layout->descends = guesses[true] <= guesses[false];
    for (const joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        const dice_node *node = &tree->nodes[lot->node];
        if (lot->is_read && (node->low == INT32_MIN || node->high == INT32_MAX) && node->low < 0) {
            layout->descends = false;
        }
    }
}

joint_layout compile_lay_out_joint(compiler *self, uint32_t node) {
    const dice_tree *tree = self->out->tree;
    joint_layout layout = {self->free_lots, .is_named = dice_held_pool(tree, node),
                           .assumed = self->notes[node].assumed};
    uint32_t top = add_lots(self, &layout, node);
    layout.lots[top].is_read = true;
    if (layout.is_named) {
        ask_of_lot(self, &layout.lots[top]);
    }
    for (uint32_t i = node; layout.is_named && i < tree->node_count; i++) {
        if (self->notes[i].view_of == node && !self->notes[i].in_slot) {
            joint_lot view = {LOT_VIEW, i, &tree->pools[tree->nodes[i].pool], top, DICE_NONE};
            while (layout.lots[view.from].node != view.pool->named) {
                view.from++;
            }
            ask_of_lot(self, &view);
            layout.lots[layout.count++] = view;
        }
    }
    self->free_lots += layout.count;
    choose_direction(tree, &layout);
    return layout;
}
