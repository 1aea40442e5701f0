#include "exact/methods/dealing.h"

#include "exact/odds/accumulator.h"
#include "exact/odds/ways.h"

typedef struct dealer {
    uint32_t dice;
    dice_window window;
    accumulator
        *rows;  /* by the dice dealt; the last, at the window's end, is for that many or more */
    fmpz *ways; /* to deal at least so many more to this face, and the rest to later ones */
    meter *work;
} dealer;

static int64_t kept_among(const dealer *self, uint32_t dealt) {
    return dealt > self->window.start ? dealt - self->window.start : 0;
}

static void deal(const dealer *self, uint32_t from, uint32_t to, int32_t value, const fmpz_t ways) {
    const odds *totals = &self->rows[from].sums;
    int64_t gain = (kept_among(self, to) - kept_among(self, from)) * value;
    for (size_t i = 0; i < totals->count; i++) {
        const odds_entry *total = &totals->entries[i];
        fmpz_addmul(accumulator_at(&self->rows[to], (int32_t)(total->value + gain)), &total->weight,
                    ways);
    }
    double bits = totals->count > 0 ? weight_bits(&totals->entries[0].weight) : 0;
    meter_spend(self->work,
                (double)(totals->count + 2) * (12 + steps_to_multiply(bits, weight_bits(ways))));
}

/* From the fullest row down, so that no dice are dealt to this face twice. Filling one row at a
 * time keeps it in the processor's cache. */
static void deal_to_face(const dealer *self, const odds_entry *face, const fmpz_t later) {
    uint32_t end = self->window.end;
    ways_with_enough(self->ways, end, self->dice - end, &face->weight, later, self->work);
    for (uint32_t from = 0; from < end && meter_running(self->work); from++) {
        deal(self, from, end, face->value, self->ways + (end - from));
    }
    fmpz_t ways;
    fmpz_init(ways);
    for (uint32_t to = end - 1; to > 0 && !fmpz_is_zero(later); to--) {
        fmpz_one(ways);
        for (uint32_t from = to; from-- > 0 && meter_running(self->work);) {
            fmpz_mul(ways, ways, &face->weight);
            fmpz_mul_ui(ways, ways, self->dice - from);
            fmpz_divexact_ui(ways, ways, to - from);
            deal(self, from, to, face->value, ways);
        }
    }
    fmpz_clear(ways);
}

odds odds_by_dealing(const odds *faces, uint32_t dice, dice_window window, meter *work) {
    slong row_count = (slong)window.end + 1;
    dealer self = {dice, window, flint_calloc((size_t)row_count, sizeof(accumulator)),
                   _fmpz_vec_init(row_count), work};
    fmpz_one(accumulator_at(&self.rows[0], 0));
    fmpz_t later;
    fmpz_init_set(later, &faces->total);
    for (size_t i = 0; i < faces->count && meter_running(work); i++) {
        fmpz_sub(later, later, &faces->entries[i].weight);
        deal_to_face(&self, &faces->entries[i], later);
    }
    fmpz_clear(later);
    for (uint32_t row = 0; row < window.end; row++) {
        accumulator_clear(&self.rows[row]);
    }
    odds result = accumulator_close(&self.rows[window.end]);
    flint_free(self.rows);
    _fmpz_vec_clear(self.ways, row_count);
    return result;
}

/* The totals that `kept` dice can have when dealt to the first `faces` faces. */
static double totals_of(const pool_size *size, double faces, double kept) {
    shape die = size->die;
    double gaps = fmax(shape_cells(die) - die.outcomes, 0);
    double degree = fmin(faces - 1 + gaps, shape_cells(die) - 1);
    return fmin(multisets(faces, kept), kept * degree + 1);
}

typedef struct row_sums {
    double totals; /* in all the rows */
    double moves;  /* of a total from its row to a fuller one, short of the last */
} row_sums;

/* After `faces` faces, from a few rows spread through the window. */
static row_sums sum_rows(const pool_size *size, double faces, double skipped) {
    row_sums sums = {skipped, skipped * (size->kept + skipped / 2)};
    int samples = (int)fmin(size->kept, 6);
    double rows = size->kept / samples;
    for (int i = 0; i < samples; i++) {
        double kept = ceil((i + 0.5) * rows - 0.5);
        double totals = rows * totals_of(size, faces, kept);
        sums.totals += totals;
        sums.moves += totals * fmax(size->kept - 1 - kept, 0);
    }
    return sums;
}

cost odds_by_dealing_cost(const pool_size *size) {
    shape result = pool_size_result(size);
    double die_bits = size->die.bits;
    double faces = size->die.outcomes;
    double skipped = fmin(size->dropped_low, size->dropped_high);
    double end = fmin(skipped + size->kept, size->dice);
    double row_bits = fmin(result.bits, end * (die_bits + bits_of(size->dice)));

    row_sums last = sum_rows(size, faces - 1, skipped);
    shape rows = {.outcomes = last.totals, .bits = row_bits};
    shape one_row = {.outcomes = 2 * last.totals / end, .bits = row_bits};
    double move =
        8 + accumulator_steps_to_find(one_row) + steps_to_multiply(row_bits / 3, row_bits / 4);
    double finish = accumulator_steps_to_find(result) +
                    steps_to_multiply(row_bits / 2, result.bits - row_bits / 2);
    double row_pair = 40 + 3 * steps_to_multiply(row_bits / 3, die_bits);

    /* The first face deals from one row only, and the last to one only. */
    double steps = faces * ways_with_enough_steps(end, size->dice - end, die_bits) +
                   end * (end / 2 * row_pair + move + 100) + last.totals * finish;
    double middle = fmax(faces - 2, 0);
    int samples = (int)fmin(middle, 4);
    for (int i = 0; i < samples; i++) {
        double share = middle / samples;
        row_sums sums = sum_rows(size, ceil((i + 0.6) * share), skipped);
        steps += share * (sums.moves * move + sums.totals * finish + end * end / 2 * row_pair);
    }
    cost price = accumulator_cost(result);
    price.steps += steps + last.totals * (steps_to_store(row_bits) + 30);
    price.bytes += accumulator_cost(rows).bytes + end * (400 + bytes_to_store(result.bits));
    return price;
}
