/* The joint odds of everything that is read from some dice, however those are mixed and filtered.
 *
 * It goes through the faces in order and, for each, chooses how many of the remaining dice show it.
 * A state is just the dice left and what each reader has seen, and equal states merge, so the work
 * is polynomial where listing the rolls is not. See Albert Julius Liu, "Icepool: Efficient
 * Computation of Dice Pool Probabilities" (AIIDE 2022).
 *
 * The dice flow through lots, each of which applies one pool's clauses:
 *
 *     let {p} = pool(2d6, d8) drop = 1; ({p} keep highest) + ({p} count = 6)
 *
 *     rolled 2d6 --+                     +--> view, keep highest     read
 *                  +--> parts, drop = 1 -+
 *     rolled d8  --+                     +--> view, count = 6        read
 *
 * Pools that meet, as parts of another or as rivals, are lots of one joint, and so are dealt
 * together.
 *
 * A keep or drop at the end that is met last counts down the dice still to reach it. Where their
 * number is not known, there is a state for each guess, and the wrong guesses die out.
 *
 * A clause may need a number that is read from the same dice, as in `{p} count = ({p} keep
 * highest)`. There is then a deal for each value of that number, which keeps the rolls that bear
 * it out. */
#pragma once

#include "language/tree.h"

typedef enum lot_kind {
    LOT_ROLLED, /* a dice term */
    LOT_VALUES, /* fresh values of the task `from`: an `of`, or a number among parts */
    LOT_DRAWN,  /* cards */
    LOT_LISTED, /* the dice that an outer case has listed for the node `from` */
    LOT_PARTS,  /* the dice of the lots that go into it */
    LOT_VIEW,   /* the dice of the lot `from` */
} lot_kind;

typedef struct joint_lot {
    lot_kind kind;
    uint32_t node;
    const dice_pool *pool; /* whose clauses apply, or NULL */
    uint32_t from;
    uint32_t into;     /* a later lot, or DICE_NONE */
    bool is_read;      /* its number is wanted */
    bool is_listed;    /* its dice are */
    bool may_overflow; /* it is read, and its sum may */

    /* Whether chance decides how many dice it has, before its clauses and after. */
    bool starts_unsized;
    bool ends_unsized;
} joint_lot;

typedef struct joint_layout {
    joint_lot *lots;
    uint32_t count;
    bool is_named; /* by `let`; otherwise the last lot is read, and nothing else is wanted */
    bool descends;
    uint32_t assumed; /* the view whose number each deal assumes, or DICE_NONE */
} joint_layout;

/* There is a deal for each of these values. */
typedef struct joint_assumptions {
    int32_t low;
    int32_t high;
} joint_assumptions;

static inline joint_assumptions joint_assumptions_of(const dice_tree *tree,
                                                     const joint_layout *layout) {
    const dice_node *view = layout->assumed == DICE_NONE ? NULL : &tree->nodes[layout->assumed];
    return view ? (joint_assumptions){view->low, view->high} : (joint_assumptions){0};
}

/* The node whose number an operand is, perhaps by a name. */
static inline uint32_t joint_origin_of(const dice_tree *tree, uint32_t operand) {
    const dice_node *at = &tree->nodes[operand];
    const dice_node *named = at->op == DICE_READ ? &tree->nodes[at->left] : NULL;
    return named && named->op == DICE_BIND ? named->left : operand;
}

/* The lot of `node`, which has one. */
static inline uint32_t joint_lot_of(const joint_layout *layout, uint32_t node) {
    uint32_t lot = 0;
    while (layout->lots[lot].node != node) {
        lot++;
    }
    return lot;
}

/* Whether the dice that a keep or drop counts are the first that a deal meets. */
static inline bool joint_meets_first(const dice_clause *clause, bool descends) {
    return descends == (clause->kind == DICE_KEEP_HIGHEST || clause->kind == DICE_DROP_HIGHEST);
}

/* Whether faces that pass the same tests can be taken as one: only dice are counted. */
static inline bool joint_merges_faces(const dice_tree *tree, const joint_layout *layout) {
    bool merges = true;
    for (const joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        bool counts = lot->pool && dice_pool_count_clause(tree, lot->pool);
        merges &= !lot->is_listed && (!lot->is_read || counts);
        for (uint32_t i = 0; lot->pool && i < lot->pool->clause_count; i++) {
            merges &= dice_pool_clauses(tree, lot->pool)[i].kind != DICE_KEEP_SETS &&
                      dice_pool_clauses(tree, lot->pool)[i].kind != DICE_DROP_MATCHING;
        }
    }
    return merges;
}
