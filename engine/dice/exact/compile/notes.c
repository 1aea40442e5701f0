#include "exact/compile/notes.h"

#include <stdlib.h>

#include "exact/joint/joint.h"
#include "exact/odds/cost.h"

static uint64_t magnitude_of(const dice_node *node) {
    long long low = llabs(node->low);
    long long high = llabs(node->high);
    return (uint64_t)(low > high ? low : high);
}

uint32_t notes_group_of(node_notes *notes, uint32_t let) {
    while (notes[let].let != let) {
        let = notes[let].let = notes[notes[let].let].let;
    }
    return let;
}

static void join_lets(node_notes *notes, uint32_t node, uint32_t other) {
    notes[notes_group_of(notes, notes[node].let)].let = notes_group_of(notes, notes[other].let);
}

static bool has_names(const dice_tree *tree, uint32_t first, uint32_t last) {
    for (uint32_t i = first; i <= last; i++) {
        if (tree->nodes[i].name != DICE_NONE) {
            return true;
        }
    }
    return false;
}

static bool can_come_before(const dice_tree *tree, const node_notes *notes, uint32_t operand,
                            uint32_t pool) {
    const dice_node *at = &tree->nodes[operand];
    if (at->op != DICE_READ) {
        return at->op == DICE_NUMBER ||
               (at->repeater == DICE_NONE && !has_names(tree, at->first, operand));
    }
    if (at->left < pool) {
        return true;
    }
    /* A later `let` will do if it waits for nothing, as the views of a pool may. */
    const dice_node *named = &tree->nodes[at->left];
    uint32_t let = notes[at->left].let;
    return let != DICE_NONE && tree->nodes[let].left == at->left &&
           !dice_held_pool(tree, named->op == DICE_BIND ? named->left : at->left) &&
           !has_names(tree, named->first, at->left - 1);
}

/* Each value that is assumed costs a deal, which may have a state for each value at each face. */
static bool is_worth_assuming(const dice_tree *tree, const node_notes *notes, uint32_t view,
                              uint32_t pool) {
    enum { ALWAYS_WORTH = 8 };
    if (notes[view].view_of != pool || notes[view].in_slot) {
        return false;
    }
    dice_extent dice = dice_node_pool(tree, pool)->final;
    double values = (double)tree->nodes[view].high - tree->nodes[view].low + 1;
    double lists = multisets((double)dice.high - dice.low + 1, dice.most);
    return values <= ALWAYS_WORTH || values * values * values <= lists;
}

static void note_named_pool(const dice_tree *tree, node_notes *notes, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    uint32_t root =
        notes[pool->named].view_of == DICE_NONE ? pool->named : notes[pool->named].view_of;
    uint32_t assumed = notes[root].assumed;
    for (uint32_t i = node; (i = dice_operand_before(tree, node, i)) != DICE_NONE;) {
        uint32_t origin = joint_origin_of(tree, i);
        if (assumed == DICE_NONE && is_worth_assuming(tree, notes, origin, root)) {
            assumed = origin;
        }
        if (origin != assumed && !can_come_before(tree, notes, i, root)) {
            notes[pool->named].is_listed = true;
            return;
        }
    }
    notes[node].view_of = root;
    notes[root].assumed = assumed;
    for (uint32_t i = node; (i = dice_operand_before(tree, node, i)) != DICE_NONE;) {
        if (tree->nodes[i].op == DICE_READ && joint_origin_of(tree, i) != assumed) {
            join_lets(notes, tree->nodes[i].left, root);
        }
    }
}

/* The node whose value or dice `node` takes by name, or DICE_NONE. */
static uint32_t named_by(const dice_tree *tree, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    return pool                                ? pool->named
           : tree->nodes[node].op == DICE_READ ? tree->nodes[node].left
                                               : DICE_NONE;
}

static void note_pools_and_groups(const dice_tree *tree, node_notes *notes, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    if (pool && pool->source == SOURCE_NAME) {
        note_named_pool(tree, notes, node);
    }
    for (uint32_t i = 0; pool && pool->source == SOURCE_PARTS && i < pool->entry_count; i++) {
        uint32_t part = dice_pool_entries(tree, pool)[i].node;
        notes[part].is_listed = notes[part].view_of != DICE_NONE && dice_held_pool(tree, part);
    }
    if (named_by(tree, node) != DICE_NONE && notes[node].let != DICE_NONE) {
        join_lets(notes, named_by(tree, node), node);
    }
}

static void note_use(const dice_tree *tree, node_notes *notes, uint32_t node) {
    uint32_t binding = tree->nodes[node].op == DICE_BIND ? node : named_by(tree, node);
    if (binding == DICE_NONE) {
        return;
    }
    uint32_t last = node;
    if (notes[binding].let != DICE_NONE && notes[node].let == DICE_NONE) {
        if (tree->nodes[binding].op == DICE_BIND) {
            notes[binding].last_use = node;
        }
        binding = notes_group_of(notes, notes[binding].let);
        while (tree->nodes[last].repeater != DICE_NONE) { /* every repetition has the one value */
            last = tree->nodes[last].repeater;
        }
    } else if (tree->nodes[binding].op != DICE_BIND) {
        return; /* a pool of an earlier `let` in the same group, which will be open */
    }
    notes[node].uses = binding;
    node_notes *used = &notes[binding];
    used->first_use = node < used->first_use ? node : used->first_use;
    used->last_use = last > used->last_use ? last : used->last_use;
}

static bool needs_no_work(const dice_tree *tree, uint32_t node) {
    const dice_node *at = &tree->nodes[node];
    const dice_pool *pool = dice_node_pool(tree, node);
    bool may_skip = pool ? !pool->is_held : at->op == DICE_NUMBER || at->op == DICE_RANGE;
    for (uint32_t i = 0; pool && i < pool->clause_count; i++) {
        may_skip &= !dice_clause_is_unlimited(&dice_pool_clauses(tree, pool)[i]);
    }
    for (uint32_t i = at->first; i < node; i++) {
        may_skip &= tree->nodes[i].op == DICE_NUMBER;
    }
    return may_skip && dice_is_fixed(at);
}

void notes_take(const dice_tree *tree, node_notes *notes) {
    const dice_node *nodes = tree->nodes;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        notes[i] = (node_notes){
            .in_slot = needs_no_work(tree, i),
            .magnitude = notes_is_sum(&nodes[i])
                             ? notes[nodes[i].left].magnitude + notes[nodes[i].right].magnitude
                             : magnitude_of(&nodes[i]),
            .uses = DICE_NONE,
            .first_use = DICE_NONE,
            .let = DICE_NONE,
            .view_of = DICE_NONE,
            .assumed = DICE_NONE,
        };
    }
    for (uint32_t let = notes_first_let(tree); nodes[let].op == DICE_LET; let = nodes[let].right) {
        notes[let].let = let;
        for (uint32_t i = nodes[let].first; i <= nodes[let].left; i++) {
            notes[i].let = let;
        }
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        note_pools_and_groups(tree, notes, i);
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        note_use(tree, notes, i);
    }
}
