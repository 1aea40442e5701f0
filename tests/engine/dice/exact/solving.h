/* Shortcuts from text to a distribution. Each fails the test if it cannot do as it says. */
#pragma once

#include <parlor/dice.h>

#include "brute_force.h"
#include "shortcuts/reading.h"

/* The recommended limits of a call. */
extern const parlor_solving call_limits;

parlor_distribution *solved(const char *text);

/* Expects solving to fail, and gives the error. */
parlor_error refusal_of(const char *text, const parlor_solving *solving);

/* The two have the same outcomes and the very same weights. */
void assert_same_odds(const char *text, const char *other_text);

/* `text` is only for messages. */
void assert_agrees_with(const parlor_distribution *distribution, const brute_odds *expected,
                        const char *text);
