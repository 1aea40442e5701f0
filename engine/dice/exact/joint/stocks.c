#include "exact/joint/stocks.h"

#include <string.h>

#include "exact/methods/die.h"
#include "exact/odds/accumulator.h"
#include "exact/odds/ways.h"
#include "language/arithmetic.h"
#include "language/pool.h"

/* The lot whose stocks are being added. */
typedef struct stocking {
    joint_stocks *all;
    uint32_t lot;
    lot_kind kind;
    states ways; /* for its dice to be shared among its stocks */
    meter *work;
} stocking;

/* Takes the faces. */
static void add_stock(const stocking *self, odds faces) {
    self->all->stocks[self->all->count++] = (stock){self->lot, self->kind, faces};
}

static void add_single_stock(stocking *self, odds faces, int64_t dice) {
    add_stock(self, faces);
    self->all->fewest[self->lot] = self->all->most[self->lot] = dice;
    const int32_t counts[MOST_STOCKS_IN_A_LOT] = {(int32_t)dice};
    fmpz_one(states_weight(&self->ways, counts));
}

static void multiply_by_power(fmpz_t product, const fmpz_t base, int32_t exponent) {
    fmpz_t power;
    fmpz_init(power);
    fmpz_pow_ui(power, base, (ulong)exponent);
    fmpz_mul(product, product, power);
    fmpz_clear(power);
}

static void add_fresh_dice(stocking *self, odds die, int32_t dice) {
    multiply_by_power(&self->all->total, &die.total, dice);
    add_single_stock(self, die, dice);
}

/* `ended` dice explode and then stop, with `lengths` as the ways for their added rolls to explode
 * so many times in all. Of the others, some explode to the limit, unless that is a cut-off, and
 * the rest never do. */
static void share_chains(stocking *self, const chain_odds *chain, int32_t dice, int32_t ended,
                         const fmpz_poly_t lengths, const fmpz *unrolled) {
    fmpz_t choices;
    fmpz_t ways;
    fmpz_init(choices);
    fmpz_init(ways);
    ways_to_choose(choices, (ulong)dice, (ulong)ended);
    int32_t most_capped = dice - ended;
    if (chain->last_faces) { /* as in weigh_lengths(), for the dice that never explode */
        most_capped = 0;
        multiply_by_power(choices, &(fmpz){(slong)chain->last_faces}, dice - ended);
    }
    for (int32_t capped = 0; capped <= most_capped && meter_running(self->work); capped++) {
        for (int32_t length = 0; length < lengths->length; length++) {
            int32_t first = ended + capped;
            int32_t added = capped * chain->limit + length;
            const int32_t apart[] = {first, dice - first, added, ended};
            const int32_t merged[] = {first + added, dice - capped, 0, 0};
            fmpz_mul(ways, choices, lengths->coeffs + length);
            fmpz_mul(ways, ways, unrolled + (dice * chain->limit - added - ended));
            if (chain->last_faces) {
                fmpz_divexact(ways, ways, unrolled + dice);
            }
            fmpz *weight = states_weight(&self->ways, chain->was_rerolled ? apart : merged);
            fmpz_add(weight, weight, ways);
        }
        fmpz_mul_ui(choices, choices, (ulong)(dice - ended - capped));
        fmpz_divexact_ui(choices, choices, (ulong)capped + 1);
        meter_spend(self->work, 200.0 * (double)lengths->length);
    }
    fmpz_clear(choices);
    fmpz_clear(ways);
}

/* The ways for one die's added rolls to explode so many times and then stop. The roll at a cut-off
 * has fewer ways than the others, which scales each chain that does not get so far by
 * `last_faces` / `faces`. share_chains() does the dividing, once for each die. */
static void weigh_lengths(fmpz_poly_t one, const chain_odds *chain) {
    for (slong length = 0; length < chain->limit; length++) {
        ulong scale = length + 1 < chain->limit ? chain->last_faces : chain->faces;
        fmpz_poly_set_coeff_ui(one, length, chain->last_faces ? scale : 1);
    }
}

static void add_chains(stocking *self, chain_odds chain, int32_t dice) {
    slong most_added = (slong)dice * chain.limit;
    fmpz *unrolled = _fmpz_vec_init(most_added + 1); /* the ways for rolls that are never made */
    fmpz_one(unrolled);
    for (slong i = 0; i < most_added; i++) {
        fmpz_mul_ui(unrolled + i + 1, unrolled + i, chain.faces);
    }
    fmpz_poly_t one;
    fmpz_poly_t lengths;
    fmpz_poly_init(one);
    fmpz_poly_init(lengths);
    fmpz_poly_one(lengths);
    weigh_lengths(one, &chain);
    for (int32_t ended = 0; ended <= dice && meter_running(self->work); ended++) {
        share_chains(self, &chain, dice, ended, lengths, unrolled);
        fmpz_poly_mul(lengths, lengths, one);
    }
    fmpz_mul(&self->all->total, &self->all->total,
             unrolled + most_added - (chain.last_faces ? dice : 0));
    if (chain.last_faces) {
        multiply_by_power(&self->all->total, &(fmpz){(slong)chain.last_faces}, dice);
    }
    multiply_by_power(&self->all->total, &chain.first_total, dice);
    for (int i = 0; i < (chain.was_rerolled ? 4 : 2); i++) {
        add_stock(self, chain.rolls[i]);
    }
    self->all->fewest[self->lot] = dice;
    self->all->most[self->lot] = dice + most_added;
    fmpz_clear(&chain.first_total);
    fmpz_poly_clear(one);
    fmpz_poly_clear(lengths);
    _fmpz_vec_clear(unrolled, most_added + 1);
}

static void add_deck(stocking *self, const dice_pool *pool, const joint_setting *setting) {
    uint32_t *copies = flint_malloc(pool->entry_count * sizeof *copies);
    dice_deck deck = dice_deck_open(setting->tree, pool, setting->values, copies);
    accumulator cards = {0};
    for (uint32_t i = 0; i < pool->entry_count; i++) {
        if (copies[i] > 0) {
            fmpz *all = accumulator_at(&cards, deck.entries[i].value);
            fmpz_add_ui(all, all, copies[i]);
        }
    }
    flint_free(copies);
    odds faces = accumulator_close(&cards);
    ways_to_choose(&faces.total, deck.cards, deck.hand);
    fmpz_mul(&self->all->total, &self->all->total, &faces.total);
    fmpz_set_ui(&faces.total, deck.cards);
    add_single_stock(self, faces, deck.hand);
}

static void add_list(stocking *self, const dice_set_list *list) {
    odds faces = {0};
    int64_t dice = 0;
    for (size_t i = 0; i < list->count; i++) {
        fmpz_set_ui(odds_append(&faces, list->sets[i].value), list->sets[i].size);
        dice += list->sets[i].size;
    }
    add_single_stock(self, faces, dice);
}

static void add_stocks(stocking *self, const joint_lot *lot, const joint_setting *setting) {
    const dice_pool *pool = lot->pool;
    int32_t dice = pool && pool->count != DICE_NONE ? setting->values[pool->count] : 1;
    if (lot->kind == LOT_LISTED) {
        add_list(self, &setting->lists[lot->from]);
    } else if (lot->kind >= LOT_PARTS || dice <= 0) {
        return;
    } else if (lot->kind == LOT_VALUES) {
        add_fresh_dice(self, odds_reduced_copy(setting->inputs[lot->from]), dice);
    } else if (lot->kind == LOT_DRAWN) {
        add_deck(self, pool, setting);
    } else if (die_always_ends(setting->tree, pool, setting->values, self->work)) {
        if (dice_pool_separate_explosion(setting->tree, pool)) {
            add_chains(self, odds_of_chain(setting->tree, pool, setting->values, self->work), dice);
        } else {
            add_fresh_dice(self, odds_of_die(setting->tree, pool, setting->values, self->work),
                           dice);
        }
    }
}

/* Pairs every state so far with every way for the lot, whose stocks begin at `first`. */
static void add_ways(stocking *self, uint32_t first, int32_t *key) {
    joint_stocks *all = self->all;
    states both = {all->start.width};
    for (size_t i = 0;
         i < all->start.count && meter_spend(self->work, 50.0 * (double)self->ways.count); i++) {
        memcpy(key, states_key(&all->start, i), both.width * sizeof *key);
        for (size_t way = 0; way < self->ways.count; way++) {
            memcpy(key + first, states_key(&self->ways, way), (all->count - first) * sizeof *key);
            fmpz_mul(states_weight(&both, key), &all->start.weights[i], &self->ways.weights[way]);
        }
    }
    states_clear(&all->start);
    all->start = both;
}

/* The most that the lot may have; a key has a place for each. */
static size_t stocks_in(const dice_tree *tree, const joint_lot *lot) {
    if (lot->kind != LOT_ROLLED || !dice_pool_separate_explosion(tree, lot->pool)) {
        return lot->kind < LOT_PARTS;
    }
    return dice_pool_clauses(tree, lot->pool)->kind == DICE_REROLL ? MOST_STOCKS_IN_A_LOT : 2;
}

joint_stocks joint_stocks_open(const joint_layout *layout, const joint_setting *setting,
                               size_t fields, meter *work) {
    size_t room = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        room += stocks_in(setting->tree, &layout->lots[i]);
    }
    joint_stocks all = {.stocks = flint_malloc((room + 1) * sizeof(stock)),
                        .start = {room + fields},
                        .total = 1,
                        .fewest = flint_calloc(layout->count, sizeof(int64_t)),
                        .most = flint_calloc(layout->count, sizeof(int64_t))};
    int32_t *key = flint_calloc(all.start.width + 1, sizeof *key);
    fmpz_one(states_weight(&all.start, key));
    for (uint32_t i = 0; i < layout->count && meter_running(work); i++) {
        stocking lot = {&all, i, layout->lots[i].kind, {MOST_STOCKS_IN_A_LOT}, work};
        uint32_t first = all.count;
        add_stocks(&lot, &layout->lots[i], setting);
        if (all.count > first) {
            add_ways(&lot, first, key);
        }
        states_clear(&lot.ways);
    }
    flint_free(key);
    return all;
}

void joint_stocks_clear(joint_stocks *self) {
    for (uint32_t i = 0; i < self->count; i++) {
        odds_clear(&self->stocks[i].faces);
    }
    states_clear(&self->start);
    fmpz_clear(&self->total);
    flint_free(self->stocks);
    flint_free(self->fewest);
    flint_free(self->most);
}
