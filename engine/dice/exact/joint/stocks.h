/* Where the dice of a joint come from, and the states that its deal starts in.
 *
 * A stock is some dice that are all alike. Dice that explode separately are several stocks, since
 * rolls that explode and rolls that do not are unlike, and chance decides how many each has. */
#pragma once

#include "exact/joint/joint.h"
#include "exact/joint/states.h"
#include "exact/odds/meter.h"
#include "language/sets.h"

enum { MOST_STOCKS_IN_A_LOT = 4 };

/* What the cases around a joint have settled. */
typedef struct joint_setting {
    const dice_tree *tree;
    const int32_t *values;      /* by node */
    const dice_set_list *lists; /* by node */
    const odds *const *inputs;  /* by task */
} joint_setting;

typedef struct stock {
    uint32_t lot;
    lot_kind kind; /* the weights of LOT_DRAWN and LOT_LISTED are numbers of copies */
    odds faces;
} stock;

typedef struct joint_stocks {
    stock *stocks;
    uint32_t count;
    states start;    /* the first numbers of a key are the dice in each stock; the rest are 0 */
    fmpz total;      /* of the weights that a deal will end with */
    int64_t *fewest; /* dice, by lot; 0 unless it has a stock */
    int64_t *most;
} joint_stocks;

/* A key will have `fields` numbers after those of the stocks. May stop `work`. */
joint_stocks joint_stocks_open(const joint_layout *layout, const joint_setting *setting,
                               size_t fields, meter *work);
void joint_stocks_clear(joint_stocks *self);
