/* The flags that say which game of cards is played: `--cards` and `--prices`. */
#pragma once

#include <parlor/cards.h>

#include "options.h"

typedef struct deck_flags {
    limit cards;
    const char *prices_path;
    parlor_prices prices;
} deck_flags;

/* Each also sets its default. */
option option_for_cards(deck_flags *flags);
option option_for_prices(deck_flags *flags);

/* The prices that the flags name, or NULL if they name none. After a mistake it prints and exits.
 */
const parlor_prices *deck_read_prices(deck_flags *flags);
