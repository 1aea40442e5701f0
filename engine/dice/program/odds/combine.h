/* An operation on two independent dice, neither of which is empty. */
#pragma once

#include "program/odds/faces.h"

faces *faces_combine(budget *work, operation op, const faces *left, const faces *right);

/* The plain way, which tries every pair of values. */
faces *faces_combine_by_pairs(budget *work, operation op, const faces *left, const faces *right);
