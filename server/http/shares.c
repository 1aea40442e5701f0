#include "http/shares.h"

#include <search.h>
#include <stdlib.h>

#include "base/memory.h"

TAILQ_HEAD(claim_list, claim);

/* A client that has something. */
typedef struct holder {
    uint64_t client;
    size_t amount;
    priority_item by_amount;
    struct claim_list spare;
    struct claim_list in_use;
} holder;

int compare_clients(const void *one, const void *other) {
    uint64_t first = *(const uint64_t *)one;
    uint64_t second = *(const uint64_t *)other;
    return (first > second) - (first < second);
}

static holder *find_holder(shares *shares, uint64_t client) {
    holder **found = tfind(&client, &shares->holders, compare_clients);
    if (found) {
        return *found;
    }
    holder *added = allocate(sizeof *added);
    added->client = client;
    TAILQ_INIT(&added->spare);
    TAILQ_INIT(&added->in_use);
    must_have(tsearch(added, &shares->holders, compare_clients));
    return added;
}

static struct claim_list *list_of(const claim *claim) {
    return claim->is_spare ? &claim->holder->spare : &claim->holder->in_use;
}

/* Of clients that have as much, one with something spare comes first. */
static void rank(shares *shares, holder *holder) {
    priority_set(&shares->by_amount, &holder->by_amount,
                 -2 * (int64_t)holder->amount - !TAILQ_EMPTY(&holder->spare));
}

static void set_amount(shares *shares, claim *claim, size_t amount) {
    holder *holder = claim->holder;
    shares->total = shares->total - claim->amount + amount;
    holder->amount = holder->amount - claim->amount + amount;
    claim->amount = amount;
    rank(shares, holder);
}

void shares_release(shares *shares, claim *claim) {
    holder *holder = claim->holder;
    if (!holder) {
        return;
    }
    TAILQ_REMOVE(list_of(claim), claim, link);
    set_amount(shares, claim, 0);
    claim->holder = NULL;
    if (!holder->amount) {
        priority_remove(&shares->by_amount, &holder->by_amount);
        tdelete(holder, &shares->holders, compare_clients);
        free(holder);
    }
}

static void grant(shares *shares, claim *claim, uint64_t client, size_t amount) {
    if (!amount || (claim->holder && claim->holder->client != client)) {
        shares_release(shares, claim);
    }
    if (!amount) {
        return;
    }
    if (!claim->holder) {
        claim->holder = find_holder(shares, client);
        TAILQ_INSERT_TAIL(list_of(claim), claim, link);
    }
    set_amount(shares, claim, amount);
}

/* Has one claim give way for the newcomer, and returns it; or NULL if none need or can. */
static claim *displace(shares *shares, const claim *newcomer) {
    holder *largest = OWNER_OF(priority_first(&shares->by_amount), holder, by_amount);
    /* Between equals, only what is spare changes hands. */
    bool has_more = largest->amount > newcomer->holder->amount;
    claim *each;
    TAILQ_FOREACH(each, &largest->spare, link) {
        if (each != newcomer && shares->give_way(each)) {
            return each;
        }
    }
    /* The newest has had least put into it. */
    for (each = has_more ? TAILQ_LAST(&largest->in_use, claim_list) : NULL; each;
         each = TAILQ_PREV(each, claim_list, link)) {
        if (shares->give_way(each)) {
            return each;
        }
    }
    return NULL;
}

bool shares_take(shares *shares, claim *claim, uint64_t client, size_t amount) {
    grant(shares, claim, client, amount);
    while (amount && shares->total > shares->capacity && shares->total > amount) {
        struct claim *displaced = displace(shares, claim);
        shares->refusals++;
        shares_release(shares, displaced ? displaced : claim);
        if (!displaced) {
            return false;
        }
    }
    return true;
}

void shares_transfer(shares *shares, claim *claim, uint64_t client) {
    if (claim->holder && claim->holder->client != client) {
        grant(shares, claim, client, claim->amount);
    }
}

void shares_set_spare(shares *shares, claim *claim, bool is_spare) {
    if (claim->holder) {
        TAILQ_REMOVE(list_of(claim), claim, link);
        claim->is_spare = is_spare;
        TAILQ_INSERT_TAIL(list_of(claim), claim, link);
        rank(shares, claim->holder);
    }
}

void shares_free(shares *shares) {
    priority_free(&shares->by_amount);
}
