/* Stopping unlimited explosions and turns at a depth, with a sure bound on what that changes.
 *
 * Roll the function and its cut-off copy with the same dice: they differ only if something is cut
 * short, so no probability differs by more than the chance of that. For an explosion it is at most
 * the number of dice times (matching faces / faces) ^ depth. For turns it is known only once they
 * are worked out, so their depth is a guess, which is doubled until it proves enough.
 *
 * What is cut short must still be a roll that can happen, or it could bring a false outcome or
 * fault. So an explosion's last roll has only the faces that do not explode. Turns that are cut
 * short take one more, which is between their fewest and their most, and so can happen too. */
#pragma once

#include "language/tree.h"

bool needs_cutting_off(const dice_tree *tree);

/* Deepens the cut-offs until that chance is at most `allowed`, renews the bounds, and gives the
 * chance. If no depth within reach will do, that is more than `allowed`. */
double cut_off(dice_tree *tree, double allowed, int32_t doublings);

/* Fails with PARLOR_NEVER_ENDS where that is so whatever the dice show, or with PARLOR_UNBOUNDED if
 * something has neither a limit nor a cut-off. */
parlor_status check_all_ends(const dice_tree *tree, parlor_error *error);
