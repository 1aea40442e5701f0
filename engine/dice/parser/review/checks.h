/* The parts of a review. Each has the facts by node, and those that refuse return false. */
#pragma once

#include "parser/parser.h"

/* What is known of one node and its subtree. */
typedef struct facts {
    bool has_name;
    bool has_dice;
    bool has_rolled_name;
    bool has_quotient; /* one that may have been rounded, as a term of its sum */
    uint32_t parent;   /* DICE_NONE at the root */
} facts;

/* quotients.c */

bool review_mark_fractions(dice_parser *parser, const facts *of);
bool review_quotients(dice_parser *parser, facts *of);

/* slips.c */

bool review_slips(dice_parser *parser, const facts *of);

/* warnings.c */

void review_warnings(dice_parser *parser, const facts *of);
