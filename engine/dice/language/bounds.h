/* The lowest and highest values that a node might take, from those of its operands. */
#pragma once

#include "language/tree.h"

/* Sets `low` and `high` of the tree's last node; the nodes before it have theirs. */
void dice_bound_last(dice_tree *tree);
