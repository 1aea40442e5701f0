/* The true optimum, by branch and bound over every strategy. Practical for one and two cards. */
#pragma once

#include <stddef.h>

/* The fewest guesses over every answer that any strategy takes, or `limit` if none takes fewer. */
size_t prove_fewest_guesses(int size, size_t limit);
