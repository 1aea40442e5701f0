/* Collects weight by value, in any order, however far apart the values are. Start from {0}.
 *
 * While values arrive in ascending order it only appends. The first one out of order makes it
 * build a hash table, and sort when it closes. */
#pragma once

#include "exact/odds.h"

typedef struct ledger {
    odds sums;       /* in order of arrival */
    uint32_t *slots; /* each 0, or 1 more than an index of `sums`; NULL while they ascend */
    size_t slot_count;
} ledger;

/* The weight so far of `value`. The pointer lasts until the next call. */
fmpz *ledger_at(ledger *self, int32_t value);

/* Adds every weight of `part`, times `scale`. */
void ledger_add(ledger *self, const odds *part, const fmpz_t scale);

/* Empties the ledger into a distribution, whose total is left to be set. */
odds ledger_close(ledger *self);
void ledger_clear(ledger *self);

/* Finding one value among those of a ledger that will have this shape. */
double ledger_steps_to_find(shape form);

/* All the rest: growing to this shape, and closing. */
cost ledger_cost(shape form);
