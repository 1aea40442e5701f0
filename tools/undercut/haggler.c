#include "haggler.h"

#include "cards/house/thrifty.h"
#include "need.h"

enum {
    MEMO_SLOTS = 1 << 23,
    NARROWING = 3,      /* each guess further ahead has this many times fewer entrants */
    SLACK_PERCENT = 30, /* an entrant's estimate is at most this far above the lowest */
    BITS_PER_HAND = 8,  /* see weigh_group() */
};

/* Many guesses leave the same group, so wastes are remembered. A slot that is overwritten takes
 * time, and changes no result. */
typedef struct memo_slot {
    uint64_t hash; /* of the candidates and the width */
    uint64_t waste;
} memo_slot;

struct haggler {
    price_list *list;
    splitter *split; /* weighs groups by weigh_group() */
    double scale;    /* from weights to waste */
    memo_slot *memo;
    uint64_t group_hashes[FEEDBACK_CODES]; /* zeros between calls */
};

/* Waste grows with the bits that a group hides, and more with its hands, as the last guesses must
 * aim at dear cards. */
static uint64_t weigh_group(int size, size_t count) {
    return bits_to_tell_apart(size, count) + (count - 1) * BITS_PER_HAND * ONE_BIT;
}

haggler *haggler_new(int size, const parlor_prices *prices, uint64_t usual_waste) {
    size_t answers = hands_possible(size);
    haggler *state = need(calloc(1, sizeof *state));
    state->list = need(price_list_new(size, prices));
    state->split = need(splitter_new(fastest_card_kernel(), size, answers, weigh_group));
    state->scale = (double)usual_waste / (double)weigh_group(size, answers);
    state->memo = need(calloc(MEMO_SLOTS, sizeof *state->memo));
    return state;
}

void haggler_free(haggler *state) {
    free(state->list);
    splitter_free(state->split);
    free(state->memo);
    free(state);
}

typedef struct entrant {
    parlor_hand guess;
    uint64_t outlay;   /* the waste of this guess alone */
    double estimate;   /* of the whole waste */
    uint64_t grouping; /* a hash of the groups that it leaves */
} entrant;

/* Lowest estimate first, and no two that leave the same groups. */
typedef struct shortlist {
    size_t width;
    size_t count;
    double bar; /* an estimate must be below this to enter */
    entrant entrants[MOST_WIDTH + 1];
} shortlist;

/* Of the guess that the splitter last tried. */
static uint64_t hash_grouping(haggler *state) {
    const splitter *split = state->split;
    for (size_t i = 0; i < split->columns.count; i++) {
        state->group_hashes[split->codes[i]] += scramble(split->hands[i].cards);
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < split->columns.count; i++) {
        hash += scramble(state->group_hashes[split->codes[i]]);
        state->group_hashes[split->codes[i]] = 0;
    }
    return hash;
}

static void admit(shortlist *list, entrant new) {
    size_t place = 0;
    while (place < list->count && list->entrants[place].grouping != new.grouping) {
        place++;
    }
    if (place < list->count && list->entrants[place].estimate <= new.estimate) {
        return;
    }
    list->count += place == list->count;
    for (; place > 0 && list->entrants[place - 1].estimate > new.estimate; place--) {
        list->entrants[place] = list->entrants[place - 1];
    }
    list->entrants[place] = new;
    list->bar = list->entrants[0].estimate * (100 + SLACK_PERCENT) / 100;
    while (list->count > list->width || list->entrants[list->count - 1].estimate > list->bar) {
        list->count--;
    }
    if (list->count == list->width) {
        list->bar = list->entrants[list->count - 1].estimate;
    }
}

/* Returns false if the outlay alone keeps the guess off the list. */
static bool offer(haggler *state, shortlist *list, parlor_hand guess, uint64_t outlay) {
    splitter *split = state->split;
    if ((double)outlay >= list->bar) {
        return false;
    }
    uint64_t weight = splitter_score(split, guess);
    double estimate = (double)outlay + state->scale * (double)weight;
    if (estimate < list->bar && weight < split->weights[split->columns.count]) {
        admit(list, (entrant){guess, outlay, estimate, hash_grouping(state)});
    }
    return true;
}

static void fill_shortlist(haggler *state, const hand_group *candidates, shortlist *list) {
    const price_list *hands = state->list;
    size_t count = candidates->count;
    splitter_load(state->split, candidates->hands, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t price = (uint64_t)parlor_hand_price(candidates->hands[i], &hands->prices);
        offer(state, list, candidates->hands[i], price * (count - 1));
    }
    for (const priced_hand *next = hands->hands; next < hands->hands + hands->count; next++) {
        if (!offer(state, list, next->hand, next->price * count)) {
            break;
        }
    }
}

static uint64_t least_waste(haggler *state, const hand_group *candidates, size_t width);

/* The waste that starts with this guess. Gives up on reaching `limit`. */
static uint64_t play_out(haggler *state, const hand_group *candidates, const entrant *first,
                         size_t width, uint64_t limit) {
    partition *parts = partition_by(state->split, candidates, first->guess);
    /* Until a group is played, it stands at the cheapest guess for all but one of its hands. */
    uint64_t cheapest = state->list->hands[0].price;
    uint64_t waste = first->outlay + cheapest * (candidates->count - parts->wins - parts->count);
    for (size_t i = 0; i < parts->count && waste < limit; i++) {
        const hand_group *group = &parts->groups[i];
        waste += least_waste(state, group, width) - cheapest * (group->count - 1);
    }
    free(parts);
    return waste;
}

static uint64_t plan(haggler *state, const hand_group *candidates, size_t width,
                     parlor_hand *guess) {
    shortlist list;
    list.width = width;
    list.count = 0;
    list.bar = (double)UINT64_MAX;
    fill_shortlist(state, candidates, &list);
    size_t narrower = (width + NARROWING - 1) / NARROWING;
    uint64_t least = UINT64_MAX;
    for (const entrant *each = list.entrants; each < list.entrants + list.count; each++) {
        uint64_t waste = play_out(state, candidates, each, narrower, least);
        if (waste < least) {
            least = waste;
            *guess = each->guess;
        }
    }
    return least;
}

static uint64_t least_waste(haggler *state, const hand_group *candidates, size_t width) {
    if (candidates->count == 1) {
        return 0;
    }
    uint64_t hash = width;
    for (size_t i = 0; i < candidates->count; i++) {
        hash += scramble(candidates->hands[i].cards);
    }
    memo_slot *slot = &state->memo[hash % MEMO_SLOTS];
    if (slot->hash != hash) {
        uint64_t waste = plan(state, candidates, width, &(parlor_hand){0});
        *slot = (memo_slot){hash, waste};
    }
    return slot->waste;
}

parlor_hand haggle(haggler *state, const hand_group *candidates, size_t width) {
    parlor_hand guess = {0};
    plan(state, candidates, width, &guess);
    return guess;
}
