/* Fair shares of a thing that can run short: places in a queue, connections, bytes of buffers.
 *
 * While there is enough, any client may have any amount. When there is not, the client that has
 * most gives way, and that may be the one who asks.
 *
 *     shares -> a holder for each client, the largest first -> its claims, the newest last
 *
 * A change costs O(log clients). Not thread-safe. */
#pragma once

#include <stdbool.h>
#include <sys/queue.h>

#include "http/priority.h"

/* What one request or connection has. It lives inside that, and starts from {0}. */
typedef struct claim {
    TAILQ_ENTRY(claim) link;
    struct holder *holder; /* NULL while it has nothing */
    size_t amount;
    bool is_spare;
} claim;

/* Set the first two, and zero the rest. */
typedef struct shares {
    size_t capacity;
    /* Makes the claim's owner do without, or is false if it cannot at present. After true the claim
     * is released, if this has not done so. */
    bool (*give_way)(claim *claim);

    size_t total;
    uint64_t refusals; /* how many claims have given way or been refused */
    void *holders;     /* a tree of <search.h> */
    priority_queue by_amount;
} shares;

/* Makes `amount` the claim's share, and has others give way until all fit. False, with the claim
 * released, if it has to give way itself. A claim that is alone fits, however large. */
bool shares_take(shares *shares, claim *claim, uint64_t client, size_t amount);

/* Does nothing to a claim that has nothing. */
void shares_release(shares *shares, claim *claim);

/* Counts the claim as another client's. */
void shares_transfer(shares *shares, claim *claim, uint64_t client);

/* A spare claim, such as an idle connection, is its client's first to give way, and does so even
 * for that client's own newcomer. */
void shares_set_spare(shares *shares, claim *claim, bool is_spare);

/* Every claim has been released. */
void shares_free(shares *shares);

/* Orders a tree of <search.h> whose items begin with a client's key. */
int compare_clients(const void *one, const void *other);
