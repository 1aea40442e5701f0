/* Looking over a text that has been read. What is valid but likely not the number that was asked
 * for is refused; what gives the right number, but may surprise, gets a warning. Either is due only
 * where the text shows it, whatever its variables and parameters hold. */
#pragma once

#include "parser/parser.h"

/* Marks the fractions, and gives every node its bounds. Fails with PARLOR_BAD_EXPRESSION or
 * PARLOR_NO_MEMORY. */
parlor_status dice_review(dice_parser *parser);
