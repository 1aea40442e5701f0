#include "exact/joint/deal.h"

#include <string.h>

#include "exact/joint/steps.h"
#include "exact/odds/accumulator.h"
#include "exact/odds/ways.h"

/* A stock at the face in hand. */
typedef struct cursor {
    size_t passed; /* of its faces, that one included */
    fmpz here;     /* the weight of the face, or its copies; 0 if the stock lacks it */
    fmpz later;    /* likewise, of all the faces after it */
    fmpz ways;     /* of the state in hand, with this stock's choice and those before */
    int32_t chosen;
} cursor;

typedef struct dealer {
    const joint_layout *layout;
    joint_stocks stocks;
    joint_steps steps;
    cursor *cursors;
    const int32_t *from; /* the state in hand */
    int32_t *key;
    int32_t *dice; /* by lot */
    int32_t *result;
    states next;
    states *results; /* of the states that have placed all their dice and guessed rightly */
    uint64_t moves;
    meter *work;
} dealer;

static const odds_entry *next_face(const dealer *self, uint32_t index) {
    const odds *faces = &self->stocks.stocks[index].faces;
    size_t passed = self->cursors[index].passed;
    return passed == faces->count   ? NULL
           : self->layout->descends ? &faces->entries[faces->count - 1 - passed]
                                    : &faces->entries[passed];
}

/* The next face of any stock. False if there is none. */
static bool find_face(const dealer *self, int32_t *face) {
    bool found = false;
    for (uint32_t i = 0; i < self->stocks.count; i++) {
        const odds_entry *next = next_face(self, i);
        if (next && (!found || (next->value > *face) == self->layout->descends)) {
            *face = next->value;
            found = true;
        }
    }
    return found;
}

static void pass_face(dealer *self, int32_t face) {
    for (uint32_t i = 0; i < self->stocks.count; i++) {
        const odds_entry *next = next_face(self, i);
        cursor *at = &self->cursors[i];
        if (next && next->value == face) {
            at->passed++;
            fmpz_add(&at->here, &at->here, &next->weight);
            fmpz_sub(&at->later, &at->later, &next->weight);
        }
    }
}

/* A state with no dice left can change no more, and goes straight to the results. */
static void add_state(dealer *self, const int32_t *key, const fmpz_t ways) {
    int32_t left = 0;
    for (uint32_t i = 0; i < self->stocks.count; i++) {
        left |= key[i];
    }
    if (left != 0 || joint_steps_finish(&self->steps, key + self->next.width, self->result)) {
        fmpz *weight = left != 0 ? states_weight(&self->next, key)
                                 : states_weight(self->results, self->result);
        fmpz_add(weight, weight, ways);
    }
}

static void move(dealer *self, const fmpz_t ways) {
    size_t width = self->next.width;
    memcpy(self->key, self->from, width * sizeof *self->key);
    memset(self->dice, 0, self->layout->count * sizeof *self->dice);
    for (uint32_t i = 0; i < self->stocks.count; i++) {
        self->key[i] -= self->cursors[i].chosen;
        self->dice[self->stocks.stocks[i].lot] += self->cursors[i].chosen;
    }
    if (joint_steps_run(&self->steps, self->dice, self->key + width)) {
        add_state(self, self->key, ways);
    }
    self->moves++;
}

static void choose(dealer *self, uint32_t index, const fmpz_t ways);

/* k of the `left` dice show the face in C(left, k) here^k ways. The last face gets them all. */
static void choose_dice(dealer *self, uint32_t index, ulong left, const fmpz_t ways) {
    cursor *at = &self->cursors[index];
    if (fmpz_is_zero(&at->later)) {
        at->chosen = (int32_t)left;
        fmpz_pow_ui(&at->ways, &at->here, left);
        fmpz_mul(&at->ways, &at->ways, ways);
        choose(self, index + 1, &at->ways);
        return;
    }
    choose(self, index + 1, ways);
    for (ulong k = 1; k <= left; k++) {
        fmpz_mul_ui(&at->ways, k == 1 ? ways : &at->ways, left - k + 1);
        fmpz_divexact_ui(&at->ways, &at->ways, k);
        if (!fmpz_is_one(&at->here)) {
            fmpz_mul(&at->ways, &at->ways, &at->here);
        }
        at->chosen = (int32_t)k;
        choose(self, index + 1, &at->ways);
    }
}

/* k cards show the face in C(copies, k) ways, if the later faces can fill the hand. */
static void choose_cards(dealer *self, uint32_t index, ulong left, const fmpz_t ways) {
    cursor *at = &self->cursors[index];
    ulong copies = fmpz_get_ui(&at->here);
    ulong later = fmpz_get_ui(&at->later);
    ulong k = left > later ? left - later : 0;
    ways_to_choose(&at->ways, copies, k);
    fmpz_mul(&at->ways, &at->ways, ways);
    for (; k <= left && k <= copies; k++) {
        at->chosen = (int32_t)k;
        choose(self, index + 1, &at->ways);
        fmpz_mul_ui(&at->ways, &at->ways, copies - k);
        fmpz_divexact_ui(&at->ways, &at->ways, k + 1);
    }
}

/* Makes every choice for the stocks from `index` on. */
static void choose(dealer *self, uint32_t index, const fmpz_t ways) {
    for (; index < self->stocks.count; index++) {
        cursor *at = &self->cursors[index];
        lot_kind kind = self->stocks.stocks[index].kind;
        at->chosen = kind == LOT_LISTED ? (int32_t)fmpz_get_ui(&at->here) : 0;
        if (kind != LOT_LISTED && self->from[index] > 0 && !fmpz_is_zero(&at->here)) {
            (kind == LOT_DRAWN ? choose_cards : choose_dice)(self, index, (ulong)self->from[index],
                                                             ways);
            return;
        }
    }
    move(self, ways);
}

static void deal_faces(dealer *self, bool merges) {
    states *now = &self->stocks.start;
    double each = 40 + 3 * steps_to_multiply(weight_bits(&self->stocks.total) / 2, 0);
    for (int32_t face = 0; meter_running(self->work) && find_face(self, &face);) {
        for (uint32_t i = 0; i < self->stocks.count; i++) {
            fmpz_zero(&self->cursors[i].here);
        }
        joint_steps_turn_to(&self->steps, face);
        do {
            pass_face(self, face);
        } while (merges && find_face(self, &face) && joint_steps_agree_on(&self->steps, face));
        for (size_t i = 0; i < now->count && meter_running(self->work); i++) {
            self->from = states_key(now, i);
            self->moves = 0;
            choose(self, 0, &now->weights[i]);
            meter_spend(self->work, (double)self->moves * each);
        }
        states done = *now;
        *now = self->next;
        self->next = done;
        states_empty(&self->next);
    }
    for (size_t i = 0; i < now->count; i++) { /* if there was no face, a state had no dice */
        add_state(self, states_key(now, i), &now->weights[i]);
    }
}

/* Adds to `cases` those that bear out the assumption, and sets the `total` of all cases. */
static void deal_assuming(const joint_layout *layout, const joint_setting *setting,
                          int32_t assumption, joint_cases *cases, fmpz_t total, meter *work) {
    dealer self = {layout, .steps = joint_steps_open(layout, setting, assumption),
                   .results = &cases->results, .work = work};
    self.steps.links = &cases->links;
    self.stocks = joint_stocks_open(layout, setting, self.steps.fields, work);
    joint_steps_begin(&self.steps, &self.stocks, work);
    self.next.width = self.stocks.start.width;
    self.cursors = flint_calloc(self.stocks.count + 1, sizeof *self.cursors);
    self.key = flint_malloc((self.next.width + 1) * sizeof *self.key);
    self.result = flint_malloc((self.next.width + 1) * sizeof *self.result);
    self.dice = flint_malloc((layout->count + 1) * sizeof *self.dice);
    for (uint32_t i = 0; i < self.stocks.count; i++) {
        fmpz_set(&self.cursors[i].later, &self.stocks.stocks[i].faces.total);
    }
    deal_faces(&self, joint_merges_faces(setting->tree, layout));
    fmpz_set(total, &self.stocks.total);

    for (uint32_t i = 0; i < self.stocks.count; i++) {
        fmpz_clear(&self.cursors[i].here);
        fmpz_clear(&self.cursors[i].later);
        fmpz_clear(&self.cursors[i].ways);
    }
    states_clear(&self.next);
    joint_stocks_clear(&self.stocks);
    flint_free(self.steps.steps);
    flint_free(self.cursors);
    flint_free(self.key);
    flint_free(self.result);
    flint_free(self.dice);
}

odds odds_of_joint(const joint_layout *layout, const joint_setting *setting, joint_cases *cases,
                   meter *work) {
    *cases = (joint_cases){.links = {LINK_WIDTH}};
    for (uint32_t i = 0; i < layout->count; i++) {
        const joint_lot *lot = &layout->lots[i];
        cases->results.width += (size_t)lot->is_read + lot->may_overflow + lot->is_listed;
    }
    fmpz_t total;
    fmpz_init(total);
    joint_assumptions each = joint_assumptions_of(setting->tree, layout);
    for (int64_t value = each.low; value <= each.high && meter_running(work); value++) {
        deal_assuming(layout, setting, (int32_t)value, cases, total, work);
    }

    const joint_lot *last = &layout->lots[layout->count - 1];
    accumulator outcomes = {0};
    for (size_t i = 0; i < cases->results.count; i++) {
        if (!layout->is_named && last->may_overflow && states_key(&cases->results, i)[1]) {
            meter_check(work, (dice_fault){PARLOR_OVERFLOW, setting->tree->nodes[last->node].span});
        }
        int32_t value = layout->is_named ? (int32_t)i : *states_key(&cases->results, i);
        fmpz_swap(accumulator_at(&outcomes, value), &cases->results.weights[i]);
    }
    odds result = accumulator_close(&outcomes);
    fmpz_swap(&result.total, total);
    fmpz_clear(total);
    return result;
}

/* The last link has the last face of the deal. */
static void load_list(const states *links, int32_t last, bool descends, dice_set_list *list) {
    list->count = 0;
    for (int32_t link = last; link > 0; link = *states_key(links, (size_t)link - 1)) {
        list->count++;
    }
    if (list->count > list->capacity) {
        list->capacity = 2 * list->count;
        list->sets = flint_realloc(list->sets, list->capacity * sizeof *list->sets);
    }
    for (size_t i = 0; i < list->count; i++) {
        const int32_t *link = states_key(links, (size_t)last - 1);
        list->sets[descends ? i : list->count - 1 - i] = (dice_set){link[1], (uint32_t)link[2]};
        last = link[0];
    }
}

void joint_cases_load(const joint_cases *cases, const joint_layout *layout, size_t number,
                      int32_t *values, dice_set_list *lists, slot_lack *lacks) {
    const int32_t *results = states_key(&cases->results, number);
    for (const joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        if (lot->is_read) {
            values[lot->node] = *results++;
        }
        if (lot->may_overflow) {
            lacks[lot->node] = *results++ ? LACKS_SUM : LACKS_NOTHING;
        }
        if (lot->is_listed) {
            load_list(&cases->links, *results++, layout->descends, &lists[lot->node]);
        }
    }
}

void joint_cases_clear(joint_cases *cases) {
    states_clear(&cases->results);
    states_clear(&cases->links);
}
