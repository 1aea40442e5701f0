/* Sums of dice whose values lie close together, on arrays with a cell for each value. */
#pragma once

#include "program/odds/faces.h"

/* The sum of two dice with two values or more; NULL if trying every pair would be quicker. */
faces *faces_add_if_close(budget *work, const faces *left, const faces *right);

/* The sum of a pool of two dice or more; NULL if adding its halves would be quicker. Refuses a sum
 * that is sure to overflow or to be too costly either way. */
faces *faces_sum_if_direct(budget *work, like_dice pool);
