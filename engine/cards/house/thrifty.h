/* The `thrifty` strategy: the guess that gives the most information for its price. Information is
 * what a guess's groups take from the entropy of the candidates, and is worked out in whole numbers
 * so that no machine differs. It is a mark to beat: tools/undercut shows by how much. */
#pragma once

#include "cards/house/splitter.h"

typedef struct priced_hand {
    parlor_hand hand;
    uint64_t price;
} priced_hand;

/* Every hand of a size, by price and then in lexicographic deck order. */
typedef struct price_list {
    parlor_prices prices;
    size_t count;
    priced_hand hands[];
} price_list;

/* The prices have been checked for this size. For the caller to free; NULL if memory ran out. */
price_list *price_list_new(int size, const parlor_prices *prices);

/* The bits that it takes to tell each of a group from the rest, in units of 1 / ONE_BIT. */
enum { ONE_BIT = 1 << 16 };
group_weight bits_to_tell_apart;

/* The guess after `made` others. The splitter holds two candidates or more, and weighs groups by
 * bits_to_tell_apart(). Of equal guesses it takes the first candidate, or else the first listed. */
parlor_hand thrifty_guess(splitter *split, const price_list *list, size_t made);
