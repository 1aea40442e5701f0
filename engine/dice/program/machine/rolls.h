/* The rolls of a call: every way in which its dice can become the numbers and the sequences that
 * its parameters take, and the die that the results make.
 *
 * A program can see their order, since names persist from one roll to the next. The first argument
 * changes fastest. One die goes upwards, and a sorted pool goes in the position order. */
#pragma once

#include "program/machine/machine.h"

typedef struct rolls rolls;

/* Turns each argument that is not dice into what its parameter takes, in place. Gives how many
 * are to be rolled. */
size_t arguments_settle(machine *self, value *arguments, const char *types, size_t count);

/* Starts at the first roll. NULL if there is none, as one of the dice is empty. */
rolls *rolls_start(machine *self, const value *arguments, const char *types, size_t count);

/* The arguments of the roll in hand, which are only lent. It is quicker if no share of them is
 * still held at the next step. */
const value *rolls_arguments(const rolls *each);

/* Takes over the result of the roll in hand, and moves to the next. False after the last. */
bool rolls_step(machine *self, rolls *each, value result);

/* Frees the rolls. Those whose result was the empty die count for nothing. */
value rolls_finish(machine *self, rolls *each);

/* How many rolls there are, and how many of them are done. */
double rolls_total(const rolls *each);
double rolls_done(const rolls *each);
