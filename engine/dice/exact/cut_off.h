/* Stopping unlimited explosions at a depth, with a sure bound on what that changes.
 *
 * Roll the function and its cut-off copy with the same dice: they differ only if the last roll that
 * some explosion is allowed would have exploded. So no probability differs by more than the chance
 * of that, which is at most the number of dice times (matching faces / faces) ^ depth. */
#pragma once

#include "language/tree.h"

bool has_unlimited_explosion(const dice_tree *tree);

/* Deepens the cut-offs until that chance is at most `allowed`, renews the bounds, and gives the
 * chance. If no depth within reach will do, that is more than `allowed`. */
double cut_off_explosions(dice_tree *tree, double allowed);
