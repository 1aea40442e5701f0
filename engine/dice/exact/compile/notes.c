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
    if (at->is_risky) { /* it might not have been evaluated at all */
        return false;
    }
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
    if (notes[view].view_of != pool || notes[view].in_slot || tree->nodes[view].is_risky) {
        return false;
    }
    dice_extent dice = dice_node_pool(tree, pool)->final;
    double values = (double)tree->nodes[view].high - tree->nodes[view].low + 1;
    double lists = multisets((double)dice.high - dice.low + 1, dice.most);
    return values <= ALWAYS_WORTH || values * values * values <= lists;
}

/* The pool in whose joint a named one is dealt. */
static uint32_t root_of(const node_notes *notes, uint32_t named) {
    return notes[named].view_of == DICE_NONE ? named : notes[named].view_of;
}

static void note_named_pool(const dice_tree *tree, node_notes *notes, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    uint32_t root = root_of(notes, pool->named);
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

/* ---- Pools that meet ---- */

static bool has_named_pools(const dice_tree *tree, uint32_t node) {
    for (uint32_t i = tree->nodes[node].first; i <= node; i++) {
        if (dice_node_pool(tree, i) && dice_node_pool(tree, i)->source == SOURCE_NAME) {
            return true;
        }
    }
    return false;
}

/* Whether a pool could be dealt as early as `root`, if the named pools that it takes were. */
static bool can_move(const dice_tree *tree, const node_notes *notes, uint32_t node, uint32_t root) {
    const dice_pool *pool = dice_node_pool(tree, node);
    uint32_t last_part = pool->source == SOURCE_PARTS
                             ? dice_pool_entries(tree, pool)[pool->entry_count - 1].node
                             : pool->body;
    bool can = pool->source == SOURCE_NAME || tree->nodes[node].repeater == DICE_NONE;
    for (uint32_t i = node; can && (i = dice_operand_before(tree, node, i)) != DICE_NONE;) {
        const dice_node *operand = &tree->nodes[i];
        if (dice_held_pool(tree, i)) {
            can = notes[i].view_of != DICE_NONE ||
                  (!has_named_pools(tree, i) && can_move(tree, notes, i, root));
        } else if (pool->source == SOURCE_PARTS ? i <= last_part : i == last_part) {
            can = operand->op == DICE_READ ? operand->left < root
                                           : !has_names(tree, operand->first, i);
        } else {
            can = can_come_before(tree, notes, i, root);
        }
    }
    return can;
}

/* Whether all that is dealt with `other`, up to the node `end`, could be dealt with `root`. */
static bool can_merge(const dice_tree *tree, const node_notes *notes, uint32_t other, uint32_t root,
                      uint32_t end) {
    bool can = notes[other].assumed == DICE_NONE && !has_named_pools(tree, other) &&
               can_move(tree, notes, other, root);
    for (uint32_t i = other; can && i < end; i++) {
        can = notes[i].view_of != other || can_move(tree, notes, i, root);
    }
    return can;
}

static void move_pool(const dice_tree *tree, node_notes *notes, uint32_t node, uint32_t root) {
    notes[node].view_of = root;
    for (uint32_t i = tree->nodes[node].first; i < node; i++) {
        if (tree->nodes[i].op == DICE_READ && notes[tree->nodes[i].left].let != DICE_NONE) {
            join_lets(notes, tree->nodes[i].left, root);
        }
    }
}

static void merge(const dice_tree *tree, node_notes *notes, uint32_t other, uint32_t root,
                  uint32_t end) {
    join_lets(notes, other, root);
    for (uint32_t i = other; i < end; i++) {
        if (i == other || notes[i].view_of == other) {
            move_pool(tree, notes, i, root);
        }
    }
}

/* The root of the named pool that `node` takes at `place`, which is an operand or else the node
 * itself; or DICE_NONE. */
static uint32_t root_taken_at(const dice_tree *tree, const node_notes *notes, uint32_t node,
                              uint32_t place) {
    if (place != node) {
        return dice_held_pool(tree, place) ? notes[place].view_of : DICE_NONE;
    }
    uint32_t named = dice_node_pool(tree, node)->named;
    return named == DICE_NONE ? DICE_NONE : root_of(notes, named);
}

/* Deals a pool with the named ones that it takes, if that can be done. */
static bool join_pools(const dice_tree *tree, node_notes *notes, uint32_t node) {
    uint32_t root = DICE_NONE;
    for (uint32_t i = node; i != DICE_NONE; i = dice_operand_before(tree, node, i)) {
        uint32_t taken = root_taken_at(tree, notes, node, i);
        root = taken < root ? taken : root;
    }
    bool can =
        root != DICE_NONE && !tree->nodes[node].is_risky && can_move(tree, notes, node, root);
    for (uint32_t i = node; can && i != DICE_NONE; i = dice_operand_before(tree, node, i)) {
        uint32_t taken = root_taken_at(tree, notes, node, i);
        can = taken == DICE_NONE || taken == root || can_merge(tree, notes, taken, root, node);
    }
    for (uint32_t i = node; can && i != DICE_NONE; i = dice_operand_before(tree, node, i)) {
        uint32_t taken = root_taken_at(tree, notes, node, i);
        if (taken != DICE_NONE && taken != root) {
            merge(tree, notes, taken, root, node);
        }
        notes[i].is_inner = i != node && dice_held_pool(tree, i);
    }
    if (can) {
        move_pool(tree, notes, node, root);
    }
    return can;
}

static void list_pools(const dice_tree *tree, node_notes *notes, uint32_t node) {
    if (dice_node_pool(tree, node)->named != DICE_NONE) {
        notes[dice_node_pool(tree, node)->named].is_listed = true;
    }
    for (uint32_t i = node; (i = dice_operand_before(tree, node, i)) != DICE_NONE;) {
        notes[i].is_listed = dice_held_pool(tree, i) && notes[i].view_of != DICE_NONE;
    }
}

/* Gives whether the pool joined a deal. */
static bool note_pool(const dice_tree *tree, bool may_join, node_notes *notes, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    if (pool->source == SOURCE_NAME && !dice_pool_has_rival(tree, pool)) {
        note_named_pool(tree, notes, node);
        return false;
    }
    if (may_join && join_pools(tree, notes, node)) {
        return true;
    }
    list_pools(tree, notes, node);
    return false;
}

/* ---- Bindings ---- */

/* A node that `node` needs to have cases, or DICE_NONE. */
static uint32_t named_by(const dice_tree *tree, const node_notes *notes, uint32_t node) {
    return notes[node].view_of == DICE_NONE ? dice_named_by(tree, node) : notes[node].view_of;
}

static void note_use(const dice_tree *tree, node_notes *notes, uint32_t node) {
    uint32_t binding = tree->nodes[node].op == DICE_BIND ? node : named_by(tree, notes, node);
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
    bool is_term =
        dice_node_rolls(at) || at->op == DICE_NUMBER || at->op == DICE_IF || at->op == DICE_TURNS;
    return is_term && dice_is_fixed(at) && !at->is_risky && !dice_held_pool(tree, node);
}

bool notes_take(const dice_tree *tree, bool may_join, node_notes *notes) {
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
    bool has_joined = false;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        has_joined |= nodes[i].op == DICE_POOL && note_pool(tree, may_join, notes, i);
        if (named_by(tree, notes, i) != DICE_NONE && notes[i].let != DICE_NONE) {
            join_lets(notes, named_by(tree, notes, i), i);
        }
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        note_use(tree, notes, i);
    }
    return has_joined;
}
