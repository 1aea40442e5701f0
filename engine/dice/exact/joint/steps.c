#include "exact/joint/steps.h"

#include <string.h>

#include "language/arithmetic.h"

static void add_step(joint_steps *self, joint_step step, size_t fields) {
    self->fields += fields;
    step.field = self->fields;
    self->steps[self->count++] = step;
}

static void add_clause(joint_steps *self, const joint_layout *layout, const dice_clause *clause,
                       int32_t operand) {
    if (dice_clause_selects(clause)) {
        bool keeps = clause->kind == DICE_KEEP_LOWEST || clause->kind == DICE_KEEP_HIGHEST;
        step_kind kind = joint_meets_first(clause, layout->descends)
                             ? keeps ? STEP_KEEP_FIRST : STEP_DROP_FIRST
                         : keeps ? STEP_KEEP_LAST
                                 : STEP_DROP_LAST;
        add_step(self, (joint_step){kind, .operand = dice_highest(operand, 0)}, 1);
    } else if (clause->kind == DICE_DROP_MATCHING) {
        add_step(self, (joint_step){STEP_DROP_MATCHING, joint_lot_of(layout, clause->operand)}, 0);
    } else if (dice_clause_filters(clause)) {
        step_kind kind = clause->kind == DICE_KEEP_SETS ? STEP_KEEP_SETS : STEP_KEEP_VALUES;
        add_step(self, (joint_step){kind, .test = clause->test, .operand = operand}, 0);
    }
}

static int32_t operand_of(const joint_steps *self, const joint_layout *layout,
                          const joint_setting *setting, const dice_clause *clause) {
    bool is_assumed = joint_origin_of(setting->tree, clause->operand) == layout->assumed;
    return is_assumed ? self->assumption : setting->values[clause->operand];
}

static void add_reader(joint_steps *self, const joint_layout *layout, const joint_setting *setting,
                       const joint_lot *lot) {
    const dice_clause *reader = dice_pool_reader(setting->tree, lot->pool);
    joint_step step = {lot->may_overflow ? STEP_WIDE_SUM : STEP_SUM};
    if (reader) {
        step = (joint_step){(step_kind)(STEP_COUNT + (reader->kind - DICE_COUNT)),
                            .test = reader->test,
                            .operand = operand_of(self, layout, setting, reader)};
        step.other = dice_clause_has_rival(reader) ? joint_lot_of(layout, reader->operand) : 0;
    }
    step.is_assumed = lot->node == layout->assumed;
    bool has_two_fields = step.kind == STEP_WIDE_SUM || step.kind == STEP_COUNT_PAIRS ||
                          step.kind == STEP_LONGEST_RUN;
    add_step(self, step, has_two_fields ? 2 : 1);
}

joint_steps joint_steps_open(const joint_layout *layout, const joint_setting *setting,
                             int32_t assumption) {
    enum { STEPS_BESIDE_CLAUSES = 5 };
    size_t room = 0;
    for (const joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        room += STEPS_BESIDE_CLAUSES + (lot->pool ? lot->pool->clause_count : 0);
    }
    joint_steps self = {flint_malloc((room + 1) * sizeof(joint_step)), .assumption = assumption};
    for (uint32_t i = 0; i < layout->count; i++) {
        const joint_lot *lot = &layout->lots[i];
        add_step(&self,
                 lot->kind == LOT_VIEW ? (joint_step){STEP_VIEW, lot->from}
                                       : (joint_step){STEP_TAKE, i},
                 0);
        for (uint32_t c = 0; lot->pool && c < lot->pool->clause_count; c++) {
            const dice_clause *clause = &dice_pool_clauses(setting->tree, lot->pool)[c];
            add_clause(&self, layout, clause, operand_of(&self, layout, setting, clause));
        }
        if (lot->into != DICE_NONE) {
            add_step(&self, (joint_step){STEP_GIVE, lot->into}, 0);
        } else if (lot->pool && lot->pool->is_held) {
            add_step(&self, (joint_step){STEP_LEAVE, i}, 0);
        }
        if (lot->is_read && lot->pool) {
            add_reader(&self, layout, setting, lot);
        }
        if (lot->is_listed) {
            add_step(&self, (joint_step){STEP_LIST}, 1);
        }
    }
    return self;
}

/* Gives every state each value from `low` to `high` in that field. */
static void spread(states *start, size_t field, int64_t low, int64_t high, meter *work) {
    states spread = {start->width};
    int32_t *key = flint_malloc(start->width * sizeof *key);
    for (size_t i = 0; i < start->count && meter_spend(work, 50.0 * (double)(high - low + 1));
         i++) {
        memcpy(key, states_key(start, i), start->width * sizeof *key);
        for (int64_t value = low; value <= high; value++) {
            key[start->width - field] = (int32_t)value;
            fmpz_set(states_weight(&spread, key), &start->weights[i]);
        }
    }
    flint_free(key);
    states_clear(start);
    *start = spread;
}

static int64_t dice_after(const joint_step *step, int64_t dice) {
    int64_t counted = dice < step->operand ? dice : step->operand;
    return step->kind == STEP_KEEP_FIRST || step->kind == STEP_KEEP_LAST ? counted : dice - counted;
}

/* Runs the steps on bounds of the number of dice. */
void joint_steps_begin(const joint_steps *self, joint_stocks *stocks, meter *work) {
    int64_t fewest = 0;
    int64_t most = 0;
    for (const joint_step *step = self->steps; step < self->steps + self->count; step++) {
        if (step->kind <= STEP_VIEW) {
            fewest = stocks->fewest[step->other];
            most = stocks->most[step->other];
        } else if (step->kind <= STEP_DROP_LAST) {
            bool is_last = step->kind >= STEP_KEEP_LAST;
            spread(&stocks->start, step->field, is_last ? fewest : step->operand,
                   is_last ? most : step->operand, work);
            fewest = dice_after(step, fewest);
            most = dice_after(step, most);
        } else if (step->kind <= STEP_DROP_MATCHING) {
            fewest = 0;
        } else if (step->kind <= STEP_GIVE) {
            bool adds = step->kind == STEP_GIVE;
            stocks->fewest[step->other] = fewest + (adds ? stocks->fewest[step->other] : 0);
            stocks->most[step->other] = most + (adds ? stocks->most[step->other] : 0);
        }
    }
}

static bool tests_values(const joint_step *step) {
    return step->kind == STEP_KEEP_VALUES || step->kind == STEP_COUNT;
}

bool joint_steps_agree_on(const joint_steps *self, int32_t face) {
    for (const joint_step *step = self->steps; step < self->steps + self->count; step++) {
        if (tests_values(step) && step->passes != dice_matches(step->test, face, step->operand)) {
            return false;
        }
    }
    return true;
}

void joint_steps_turn_to(joint_steps *self, int32_t face) {
    int64_t gap = (int64_t)face - self->face;
    self->follows_neighbour = gap == 1 || gap == -1;
    self->face = face;
    for (joint_step *step = self->steps; step < self->steps + self->count; step++) {
        step->passes = tests_values(step) && dice_matches(step->test, face, step->operand);
    }
}

/* Gives the dice that a keep or drop leaves, or -1 if more came than were guessed. */
static int32_t select_dice(const joint_step *step, int32_t dice, int32_t *field) {
    int32_t counted = dice_lowest(dice, *field);
    if (step->kind >= STEP_KEEP_LAST) {
        if (dice > *field) {
            return -1;
        }
        counted = dice_lowest(*field, step->operand) - dice_lowest(*field - dice, step->operand);
    }
    *field -= dice_lowest(dice, *field);
    return step->kind == STEP_KEEP_FIRST || step->kind == STEP_KEEP_LAST ? counted : dice - counted;
}

static int64_t wide_sum(const int32_t *field) {
    int64_t sum;
    memcpy(&sum, field, sizeof sum);
    return sum;
}

/* Going down the faces, the side that has had more dice has some that wait for a lower partner. */
static void pair_dice(dice_op test, int32_t own, int32_t rival, int32_t *field) {
    int32_t higher = dice_lowest(dice_highest(field[1], 0), rival);
    int32_t lower = dice_lowest(dice_highest(-field[1], 0), own);
    int32_t equal = dice_lowest(own - lower, rival - higher);
    field[0] += higher * dice_matches(test, 1, 0) + lower * dice_matches(test, 0, 1) +
                equal * dice_matches(test, 0, 0);
    field[1] += own - rival;
}

/* `left` has what each lot before this one left. */
static void read_dice(joint_steps *self, const joint_step *step, int32_t dice, const int32_t *left,
                      int32_t *field) {
    switch (step->kind) {
    case STEP_SUM:
        *field = (int32_t)(*field + (int64_t)self->face * dice);
        break;
    case STEP_WIDE_SUM:
        memcpy(field, &(int64_t){wide_sum(field) + (int64_t)self->face * dice}, sizeof(int64_t));
        break;
    case STEP_COUNT_PAIRS:
        pair_dice(step->test, dice, left[step->other], field);
        break;
    case STEP_COUNT:
        *field += step->passes ? dice : 0;
        break;
    case STEP_COUNT_SETS:
        *field += dice > 0 && dice_matches(step->test, dice, step->operand);
        break;
    case STEP_LARGEST_SET:
        *field = dice_highest(*field, dice);
        break;
    case STEP_LONGEST_RUN:
        field[1] = dice == 0 ? 0 : self->follows_neighbour ? field[1] + 1 : 1;
        field[0] = dice_highest(field[0], field[1]);
        break;
    default:
        if (dice > 0) {
            const int32_t link[LINK_WIDTH] = {*field, self->face, dice};
            *field = (int32_t)states_find(self->links, link) + 1;
        }
    }
}

bool joint_steps_run(joint_steps *self, int32_t *dice, int32_t *end) {
    int32_t here = 0;
    const joint_step *last = self->steps + self->count;
    for (const joint_step *step = self->steps; step < last && here >= 0; step++) {
        if (step->kind >= STEP_SUM) {
            int32_t *field = end - step->field;
            read_dice(self, step, here, dice, field);
            /* All but a sum can only grow. */
            if (step->is_assumed && step->kind != STEP_SUM && *field > self->assumption) {
                return false;
            }
        } else if (step->kind <= STEP_VIEW) {
            here = dice[step->other];
        } else if (step->kind <= STEP_DROP_LAST) {
            here = select_dice(step, here, end - step->field);
        } else if (step->kind <= STEP_KEEP_SETS) {
            bool passes = step->kind == STEP_KEEP_SETS
                              ? dice_matches(step->test, here, step->operand)
                              : step->passes;
            here = passes ? here : 0;
        } else if (step->kind == STEP_DROP_MATCHING) {
            here = dice_highest(here - dice[step->other], 0);
        } else {
            dice[step->other] = here + (step->kind == STEP_GIVE ? dice[step->other] : 0);
        }
    }
    return here >= 0;
}

bool joint_steps_finish(const joint_steps *self, const int32_t *end, int32_t *results) {
    for (const joint_step *step = self->steps; step < self->steps + self->count; step++) {
        if (step->is_assumed && *(end - step->field) != self->assumption) {
            return false;
        }
        if (step->kind == STEP_WIDE_SUM) {
            *results++ = dice_clamp(wide_sum(end - step->field));
            *results++ = dice_overflows(wide_sum(end - step->field));
        } else if (step->kind >= STEP_SUM) {
            *results++ = *(end - step->field);
        } else if ((step->kind == STEP_KEEP_LAST || step->kind == STEP_DROP_LAST) &&
                   *(end - step->field) != 0) {
            return false;
        }
    }
    return true;
}
