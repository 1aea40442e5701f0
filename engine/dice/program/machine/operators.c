#include "program/machine/operators.h"

#include "program/odds/blend.h"
#include "program/odds/combine.h"
#include "program/odds/ranks.h"
#include "program/odds/sums.h"

/* ---- Pools ---- */

static faces *remembered_sum(machine *self, faces *die, uint32_t count) {
    value pool = {{.die = die}, VALUE_DICE, count};
    const memo_entry *known = memo_find(&self->work, &self->memo, &self->records[OP_DICE],
                                        &(memo_key){{OP_DICE}, &pool, 1});
    return known ? faces_share(known->result.die) : NULL;
}

/* It calls itself only for half as many dice, so at most 32 deep. */
static faces *sum_of(machine *self, faces *die, uint32_t count) {
    budget *work = &self->work;
    faces *sum =
        count <= 1 || die->count == 0 ? faces_share(die) : remembered_sum(self, die, count);
    if (sum) {
        return sum;
    }
    faces *part = die->count > 2 ? remembered_sum(self, die, count - 1) : NULL;
    sum = part ? faces_combine(work, OPERATION_ADD, part, die)
               : faces_sum_if_direct(work, (like_dice){die, count});
    if (!sum) {
        part = sum_of(self, die, count / 2);
        sum = faces_combine(work, OPERATION_ADD, part, part);
        if (count % 2 == 1) {
            faces_drop(work, part);
            part = sum;
            sum = faces_combine(work, OPERATION_ADD, part, die);
        }
    }
    if (part) {
        faces_drop(work, part);
    }
    sum->draws = count * die->draws;
    value pool = {{.die = die}, VALUE_DICE, count};
    memo_store(work, &self->memo, &self->records[OP_DICE], &(memo_key){{OP_DICE}, &pool, 1},
               die_value(sum), 0);
    return sum;
}

faces *value_as_die(machine *self, value given) {
    if (given.kind == VALUE_DICE) {
        return sum_of(self, given.die, given.count);
    }
    int64_t total = value_total(&self->work, given);
    return faces_range(&self->work, total, total);
}

static value negated_dice(machine *self, value dice) {
    dice.die = faces_negated(&self->work, dice.die);
    return dice;
}

static value die_of(machine *self, value sides) {
    if (sides.kind == VALUE_DICE) {
        return value_share(sides);
    }
    budget *work = &self->work;
    memo_key key = {{OP_DIE}, &sides, 1};
    const memo_entry *known = memo_find(work, &self->memo, &self->records[OP_DIE], &key);
    if (known) {
        return value_share(known->result);
    }
    value die = die_value(sides.kind == VALUE_SEQUENCE ? sequence_as_die(work, sides.sequence)
                          : sides.number > 0           ? faces_range(work, 1, sides.number)
                          : sides.number < 0           ? faces_range(work, sides.number, -1)
                                                       : faces_range(work, 0, 0));
    memo_store(work, &self->memo, &self->records[OP_DIE], &key, die, 0);
    return die;
}

/* One of a pool is that pool. Several of it are dice that each have its sum. */
static value pool_of(machine *self, int64_t count, value dice) {
    if (dice.die->count == 0) {
        return machine_empty_die(self);
    }
    if (count == 0 || count == 1) {
        return count == 0 ? die_of(self, number_value(0)) : value_share(dice);
    }
    if (count < -INT32_MAX || count > INT32_MAX) {
        budget_refuse_outright(&self->work, "A pool has at most %d dice. Roll fewer.", INT32_MAX);
    }
    value pool = {
        {.die = value_as_die(self, dice)}, VALUE_DICE, (uint32_t)(count < 0 ? -count : count)};
    if (count > 0) {
        return pool;
    }
    value negated = negated_dice(self, pool);
    value_drop(&self->work, pool);
    return negated;
}

static value rolled_pool_of(machine *self, value counts, value dice) {
    budget *work = &self->work;
    faces *count = value_as_die(self, counts);
    blend sums = {.draws = count->draws};
    for (size_t i = 0; i < count->count; i++) {
        value pool = pool_of(self, count->values[i], dice);
        faces *sum = value_as_die(self, pool);
        blend_add_die(work, &sums, sum, 0, count->chances[i] * FULL_WEIGHT);
        faces_drop(work, sum);
        value_drop(work, pool);
    }
    faces_drop(work, count);
    return (value){{.die = blend_close(work, &sums, NULL)}, VALUE_DICE, 1};
}

static value dice_of(machine *self, value count, value sides) {
    value dice = die_of(self, sides);
    value pool = count.kind == VALUE_DICE ? rolled_pool_of(self, count, dice)
                                          : pool_of(self, value_total(&self->work, count), dice);
    value_drop(&self->work, dice);
    return pool;
}

/* ---- Positions and lengths ---- */

static bool lists_each_once(const int64_t *positions, size_t count, uint32_t dice) {
    size_t next = 1;
    for (size_t i = 0; i < count; i++) {
        if (positions[i] >= 1 && positions[i] <= dice && positions[i] != (int64_t)next++) {
            return false;
        }
    }
    return next == (size_t)dice + 1;
}

value dice_at_positions(machine *self, const like_dice *pools, size_t pool_count, value positions,
                        bool lowest_first) {
    size_t count = 0;
    const int64_t *listed = value_items(&positions, &count);
    budget_spend(&self->work, count);
    if (pool_count == 1 && lists_each_once(listed, count, pools->count)) {
        return die_value(sum_of(self, pools->die, pools->count));
    }
    return die_value(
        faces_at_positions(&self->work, pools, pool_count, listed, count, lowest_first));
}

enum { MOST_DIGITS = 19 };

/* From the least significant. Those of a negative number are negative. */
static size_t digits_of(budget *work, int64_t number, int64_t *digits) {
    size_t count = 0;
    do {
        digits[count++] = number % 10;
        number /= 10;
    } while (number != 0);
    budget_spend(work, 3 * count);
    return count;
}

static value at_positions(machine *self, value positions, value within) {
    budget *work = &self->work;
    bool lowest_first = self->settings[SET_LOWEST_FIRST];
    if (positions.kind == VALUE_DICE) {
        machine_refuse(self, "A position is a number or a sequence, and this is dice. Hand them to "
                             "a function that takes `P:n`, and write `P@` there.");
    }
    if (within.kind == VALUE_DICE && within.die->count > 0) {
        return dice_at_positions(self, &(like_dice){within.die, within.count}, 1, positions,
                                 lowest_first);
    }
    size_t count = 0;
    const int64_t *listed = value_items(&positions, &count);
    budget_spend(work, 2 * count);
    if (within.kind == VALUE_DICE) {
        bool is_missed = within.count == 1;
        for (size_t i = 0; i < count; i++) {
            is_missed &= listed[i] != 1;
        }
        return is_missed ? die_of(self, number_value(0)) : machine_empty_die(self);
    }
    int64_t digits[MOST_DIGITS];
    bool is_number = within.kind == VALUE_NUMBER;
    size_t length = is_number ? digits_of(work, within.number, digits) : within.sequence->count;
    const int64_t *items = is_number ? digits : within.sequence->items;
    wide_number total = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t index = (uint64_t)listed[i] - 1;
        if (index < length) {
            total += items[is_number && !lowest_first ? length - 1 - index : index];
        }
    }
    return number_value(number_narrowed(work, total));
}

static int64_t length_of(budget *work, value given) {
    int64_t digits[MOST_DIGITS];
    return (int64_t)(given.kind == VALUE_DICE       ? given.count
                     : given.kind == VALUE_SEQUENCE ? given.sequence->count
                                                    : digits_of(work, given.number, digits));
}

/* ---- Arithmetic and comparisons ---- */

static bool has_zero(const faces *die) {
    size_t i = 0;
    while (i < die->count && die->values[i] < 0) {
        i++;
    }
    return i < die->count && die->values[i] == 0;
}

static value operate_on_dice(machine *self, operation op, value left, value right) {
    bool left_is_empty = value_is_empty_die(left);
    bool right_is_empty = value_is_empty_die(right);
    bool empty_is_zero = op == OPERATION_ADD || op == OPERATION_SUBTRACT || op == OPERATION_OR;
    if (empty_is_zero ? left_is_empty && right_is_empty : left_is_empty || right_is_empty) {
        return machine_empty_die(self);
    }
    faces *first = value_as_die(self, left_is_empty ? number_value(0) : left);
    faces *second = value_as_die(self, right_is_empty ? number_value(0) : right);
    if (op == OPERATION_DIVIDE && has_zero(second)) {
        machine_warn(self, WARNING_DIVISION);
    }
    faces *result = faces_combine(&self->work, op, first, second);
    faces_drop(&self->work, first);
    faces_drop(&self->work, second);
    return die_value(result);
}

static int64_t compare_sequences(budget *work, operation op, const sequence *a, const sequence *b) {
    size_t same = 0;
    while (same < a->count && same < b->count && a->items[same] == b->items[same]) {
        same++;
    }
    budget_spend(work, same);
    return same < a->count && same < b->count
               ? number_apply(work, op, a->items[same], b->items[same])
               : number_apply(work, op, (int64_t)a->count, (int64_t)b->count);
}

/* How many of a sequence's numbers pass a comparison with one number. */
static int64_t count_passing(budget *work, operation op, value left, value right) {
    bool is_left = left.kind == VALUE_SEQUENCE;
    const sequence *list = is_left ? left.sequence : right.sequence;
    int64_t number = is_left ? right.number : left.number;
    budget_spend(work, list->count);
    int64_t below = 0;
    int64_t above = 0;
    for (size_t i = 0; i < list->count; i++) {
        below += list->items[i] < number;
        above += list->items[i] > number;
    }
    int64_t less = is_left ? below : above;
    int64_t greater = is_left ? above : below;
    return less * number_apply(work, op, 0, 1) + greater * number_apply(work, op, 1, 0) +
           ((int64_t)list->count - less - greater) * number_apply(work, op, 0, 0);
}

static int64_t operate_without_dice(machine *self, operation op, value left, value right) {
    budget *work = &self->work;
    if (operation_compares(op) && (left.kind == VALUE_SEQUENCE || right.kind == VALUE_SEQUENCE)) {
        return left.kind == right.kind ? compare_sequences(work, op, left.sequence, right.sequence)
                                       : count_passing(work, op, left, right);
    }
    int64_t second = value_total(work, right);
    if (op == OPERATION_DIVIDE && second == 0) {
        machine_warn(self, WARNING_DIVISION);
    }
    return number_apply(work, op, value_total(work, left), second);
}

/* ---- The ways in ---- */

static value work_out(machine *self, opcode op, value left, value right) {
    return op == OP_DICE ? dice_of(self, left, right)
           : op == OP_AT ? at_positions(self, left, right)
                         : operate_on_dice(self, (operation)op, left, right);
}

value operate_on_two(machine *self, opcode op, value left, value right) {
    budget *work = &self->work;
    budget_spend(work, 10);
    bool has_dice = left.kind == VALUE_DICE || (right.kind == VALUE_DICE && op != OP_DICE);
    if (!has_dice) {
        return op < OP_WITH_NUMBER
                   ? number_value(operate_without_dice(self, (operation)op, left, right))
                   : work_out(self, op, left, right);
    }
    /* Moving or stretching a die is as quick as finding it. */
    if (op <= (opcode)OPERATION_MULTIPLY && left.kind != right.kind) {
        return work_out(self, op, left, right);
    }
    memo_key key = {{op, self->settings[SET_LOWEST_FIRST]}, (value[]){left, right}, 2};
    const memo_entry *known = memo_find(work, &self->memo, &self->records[op], &key);
    if (known) {
        return value_share(known->result);
    }
    uint64_t steps_before = budget_spent(work);
    value result = work_out(self, op, left, right);
    if (memo_is_worthwhile(&self->records[op], budget_spent(work) - steps_before)) {
        memo_store(work, &self->memo, &self->records[op], &key, result, 0);
    }
    return result;
}

value operate_on_one(machine *self, opcode op, value operand) {
    budget *work = &self->work;
    if (op == OP_LENGTH) {
        return number_value(length_of(work, operand));
    }
    if (op == OP_DIE) {
        return die_of(self, operand);
    }
    if (operand.kind == VALUE_DICE) {
        return op == OP_NEGATE
                   ? negated_dice(self, operand)
                   : operate_on_two(self, (opcode)OPERATION_EQUAL, operand, number_value(0));
    }
    int64_t total = value_total(work, operand);
    return number_value(op == OP_NOT ? !total : number_apply(work, OPERATION_SUBTRACT, 0, total));
}
