#include "program/machine/rolls.h"

#include "program/machine/operators.h"
#include "program/odds/blend.h"

enum { STEPS_PER_ROLL = 14, MOST_REPEATS = 65536 };

/* The chance that some dice show the start of a sorted roll. For thousands of dice it may sink past
 * any double and rise again, so it is `weight` / 2^900, divided `shifts` times by 2^256. */
typedef struct prefix {
    double weight;
    int32_t shifts;
    uint32_t run; /* how many of the dice show the last face */
    size_t face;  /* the last, counted in the position order */
} prefix;

/* One argument that is rolled. */
typedef struct cursor {
    value *argument;
    faces *die;
    bool downwards;
    size_t length;    /* 1, unless it is a sorted pool */
    size_t face;      /* of one die */
    prefix *prefixes; /* of a pool: for 0 dice, and up to `length` */
    double own;       /* the chance of its roll */
    double chance;    /* and of the rolls of those after it too */
} cursor;

struct rolls {
    double total;
    uint64_t done;
    blend results;
    value repeated; /* dice that the last rolls gave, and that are not in `results` yet */
    double repeated_weight;
    bool has_dropped;
    bool has_unsure;
    value *arguments;
    size_t cursor_count;
    cursor cursors[];
};

static bool is_rolled(value argument, char type) {
    return argument.kind == VALUE_DICE && (type == TAKES_NUMBER || type == TAKES_SEQUENCE);
}

size_t arguments_settle(machine *self, value *arguments, const char *types, size_t count) {
    budget *work = &self->work;
    size_t rolled = 0;
    for (size_t i = 0; i < count; i++) {
        value given = arguments[i];
        rolled += is_rolled(given, types[i]);
        if (types[i] == TAKES_NUMBER && given.kind == VALUE_SEQUENCE) {
            arguments[i] = number_value(value_total(work, given));
        } else if (types[i] == TAKES_SEQUENCE && given.kind == VALUE_NUMBER) {
            arguments[i] = sequence_value(sequence_of(work, &given.number, 1));
        } else if (types[i] == TAKES_DICE && given.kind != VALUE_DICE) {
            arguments[i] = die_value(value_as_die(self, given));
        } else {
            continue;
        }
        value_drop(work, given);
    }
    return rolled;
}

/* A sequence that the call has kept a share of must not change. */
static inline int64_t *items_to_change(budget *work, value *argument) {
    if (argument->kind == VALUE_NUMBER) {
        return &argument->number;
    }
    sequence *list = argument->sequence;
    if (list->head.owners > 1) {
        argument->sequence = sequence_of(work, list->items, list->count);
        shared_drop(work, &list->head);
        list = argument->sequence;
    }
    list->head.hash = 0;
    return list->items;
}

/* Makes every die from `first` on show a face that no earlier one does. */
static void fill(budget *work, cursor *self, size_t first, size_t face) {
    size_t index = self->downwards ? self->die->count - 1 - face : face;
    double chance = self->die->chances[index];
    int64_t *items = items_to_change(work, self->argument);
    prefix last = self->prefixes[first];
    last.face = face;
    last.run = 0;
    budget_spend(work, 5 * (self->length - first));
    for (size_t i = first; i < self->length; i++) {
        items[i] = self->die->values[index];
        last.weight = last.weight * chance * ((double)(i + 1) / ++last.run);
        for (; last.weight < 0x1p500; last.shifts++) {
            last.weight *= 0x1p256;
        }
        if (last.shifts > 0 && last.weight > 0x1p800) {
            last.weight *= 0x1p-256;
            last.shifts--;
        }
        self->prefixes[i + 1] = last;
    }
}

static void move_pool(budget *work, cursor *self, size_t first, size_t face) {
    fill(work, self, first, face);
    prefix whole = self->prefixes[self->length];
    double weight = whole.weight * 0x1p120;
    for (int32_t i = 0; i < whole.shifts && weight > 1; i++) {
        weight *= 0x1p-256;
    }
    self->own = chance_of(weight);
}

static inline void move_die(budget *work, cursor *self, size_t face) {
    self->face = face;
    self->own = self->die->chances[face];
    *items_to_change(work, self->argument) = self->die->values[face];
}

/* False if it has gone round to its first roll again. */
static inline bool advance(budget *work, cursor *self) {
    if (self->length == 1) {
        move_die(work, self, self->face + 1 < self->die->count ? self->face + 1 : 0);
        return self->face > 0;
    }
    size_t moved = self->length;
    if (self->prefixes[moved].face + 1 == self->die->count) {
        moved -= self->prefixes[moved].run;
    }
    move_pool(work, self, moved ? moved - 1 : 0, moved ? self->prefixes[moved].face + 1 : 0);
    return moved > 0;
}

/* For the first so many cursors, which have moved. */
static inline void weigh(budget *work, rolls *each, size_t moved) {
    budget_spend(work, 4 * moved);
    double chance = moved < each->cursor_count ? each->cursors[moved].chance : 1;
    for (size_t i = moved; i-- > 0;) {
        chance = each->cursors[i].chance = chance_of_both(each->cursors[i].own, chance);
    }
}

/* The sorted rolls of so many dice, or some number past any budget. */
static double count_rolls(size_t sides, size_t dice) {
    size_t fewer = sides - 1 < dice ? sides - 1 : dice;
    double ways = 1;
    for (size_t i = 1; i <= fewer && ways < 1e30; i++) {
        ways = ways * (double)(sides - 1 + dice - fewer + i) / (double)i;
    }
    return ways;
}

static void add_cursor(machine *self, rolls *each, value *argument, char type) {
    budget *work = &self->work;
    value dice = *argument;
    cursor *next = &each->cursors[each->cursor_count++];
    bool is_pool = type == TAKES_SEQUENCE && dice.count > 1;
    *next = (cursor){argument, is_pool ? faces_share(dice.die) : value_as_die(self, dice),
                     is_pool && !self->settings[SET_LOWEST_FIRST], is_pool ? dice.count : 1};
    each->results.draws += (double)next->length * next->die->draws;
    each->total *= count_rolls(next->die->count, next->length);
    budget_foresee(work, each->total * STEPS_PER_ROLL);
    *argument = number_value(0);
    if (type == TAKES_SEQUENCE) {
        *argument = sequence_value(sequence_new(work, next->length));
        argument->sequence->count = next->length;
    }
    if (is_pool) {
        next->prefixes = budget_allocate(work, next->length + 1, sizeof *next->prefixes);
        next->prefixes[0] = (prefix){0x1p900};
        move_pool(work, next, 0, 0);
    } else {
        move_die(work, next, 0);
    }
}

rolls *rolls_start(machine *self, const value *arguments, const char *types, size_t count) {
    size_t rolled = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_rolled(arguments[i], types[i]) && value_is_empty_die(arguments[i])) {
            return NULL;
        }
        rolled += is_rolled(arguments[i], types[i]);
    }
    rolls *each = budget_resize(&self->work, NULL, sizeof *each + rolled * sizeof(cursor), count,
                                sizeof(value));
    *each = (rolls){.total = 1, .arguments = (value *)(each->cursors + rolled)};
    for (size_t i = 0; i < count; i++) {
        each->arguments[i] = arguments[i];
        if (is_rolled(arguments[i], types[i])) {
            add_cursor(self, each, &each->arguments[i], types[i]);
        }
    }
    weigh(&self->work, each, rolled);
    return each;
}

const value *rolls_arguments(const rolls *each) {
    return each->arguments;
}

static void add_repeated(machine *self, rolls *each) {
    if (each->repeated.kind == VALUE_UNSET) {
        return;
    }
    faces *die = value_as_die(self, each->repeated);
    blend_add_die(&self->work, &each->results, die, 0, each->repeated_weight);
    faces_drop(&self->work, die);
    value_drop(&self->work, each->repeated);
    each->repeated = (value){0};
    each->repeated_weight = 0;
}

static void add_result(machine *self, rolls *each, value result, double chance) {
    budget *work = &self->work;
    each->has_unsure |= chance < LEAST_SURE_CHANCE && !value_is_empty_die(result);
    chance = work->jitters ? chance_jittered(chance, each->done) : chance;
    if (result.kind == VALUE_NUMBER) {
        blend_add(work, &each->results, result.number, chance * FULL_WEIGHT);
    } else if (result.kind == VALUE_SEQUENCE) {
        blend_add(work, &each->results, value_total(work, result), chance * FULL_WEIGHT);
    } else if (result.die->count == 0) {
        each->has_dropped = true;
    } else {
        if (result.die != each->repeated.die || result.count != each->repeated.count ||
            each->done % MOST_REPEATS == 0) {
            add_repeated(self, each);
            each->repeated = value_share(result);
        }
        each->repeated_weight += chance * FULL_WEIGHT;
    }
    blend_note_additions(work, &each->results, 1);
    value_drop(work, result);
}

bool rolls_step(machine *self, rolls *each, value result) {
    budget_spend(&self->work, STEPS_PER_ROLL);
    add_result(self, each, result, each->cursors[0].chance);
    each->done++;
    for (size_t i = 0; i < each->cursor_count; i++) {
        if (advance(&self->work, &each->cursors[i])) {
            weigh(&self->work, each, i + 1);
            return true;
        }
    }
    return false;
}

value rolls_finish(machine *self, rolls *each) {
    budget *work = &self->work;
    add_repeated(self, each);
    double kept = 0;
    faces *die = blend_close(work, &each->results, &kept);
    if (each->has_dropped && each->has_unsure && die->count > 1) {
        self->magnified /= chance_of(kept);
    }
    for (cursor *next = each->cursors; next < each->cursors + each->cursor_count; next++) {
        value_drop(work, *next->argument);
        faces_drop(work, next->die);
        budget_free(work, next->prefixes);
    }
    budget_free(work, each);
    return die_value(die);
}

double rolls_total(const rolls *each) {
    return each->total;
}

double rolls_done(const rolls *each) {
    return (double)each->done;
}
