/* The language's operators, on values of any kind. */
#pragma once

#include "program/machine/machine.h"

/* For an opcode from OP_NEGATE to OP_DIE. */
value operate_on_one(machine *self, opcode op, value operand);

/* For an operation, OP_DICE or OP_AT. */
value operate_on_two(machine *self, opcode op, value left, value right);

/* One die: the sum of a pool, or one that has only the total of anything else. */
faces *value_as_die(machine *self, value given);

/* The sum of the dice at those positions. None of the pools has the empty die. */
value dice_at_positions(machine *self, const like_dice *pools, size_t pool_count, value positions,
                        bool lowest_first);
