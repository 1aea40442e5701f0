/* What compiling must know first: who reads each binding, and how each named pool is read.
 *
 * A name with clauses is a view if its clauses' numbers can be known before the pool is rolled, or
 * assumed. One deal then reads all the views of a pool together. A pool that has named pools as its
 * parts or its rival can join their deal too, which makes one deal of theirs. Any other use needs a
 * list of the dice, of which there are mostly far more cases. */
#pragma once

#include "language/tree.h"

/* What is known of one node of the tree. */
typedef struct node_notes {
    bool in_slot;
    uint64_t magnitude; /* no sum of any of its terms is further from 0 */

    /* The binding that this node makes or reads, or DICE_NONE. The `let`s that depend on one
     * another count as one binding, for which one of their DICE_LET nodes stands. */
    uint32_t uses;

    /* Of a binding. Its cases must cover the nodes from the first to the last of these. */
    uint32_t first_use;
    uint32_t last_use;
    bool is_open;

    uint32_t let; /* of a node in a `let`, its DICE_LET; of that, another in its group or itself */
    uint32_t view_of; /* of a pool that is dealt in the joint of an earlier, named one: that one */
    bool is_inner;    /* it is a part or the rival of such a pool */
    uint32_t assumed; /* of a held pool: a view that its other views need the number of */
    bool is_listed;   /* of a held pool: another joint needs its very dice */

    /* Scratch for sums.c: which of the terms in hand use this binding. */
    uint32_t last_search;
    uint32_t last_user;
    uint32_t users;
} node_notes;

/* Gives whether any pool joined a deal, which none does unless `may_join`. */
bool notes_take(const dice_tree *tree, bool may_join, node_notes *notes);

/* The first DICE_LET, if there is one; each has the next as its `right`. */
static inline uint32_t notes_first_let(const dice_tree *tree) {
    const dice_node *root = &tree->nodes[dice_root(tree)];
    return root->op == DICE_GIVEN ? root->left : dice_root(tree);
}

/* The DICE_LET that stands for the group of `let`. */
uint32_t notes_group_of(node_notes *notes, uint32_t let);

static inline bool notes_is_sum(const dice_node *node) {
    return (node->op == DICE_ADD || node->op == DICE_SUBTRACT) && !node->is_fraction;
}
