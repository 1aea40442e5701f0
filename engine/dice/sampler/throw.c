/* The order of a lane's draws, which vector code must match: die by die, first its face, from the
 * running batch if there is one, and then its rerolls and explosions, each from a fresh word. */
#include "sampler/throw.h"

static inline int32_t face_at(const dice_die *die, uint32_t position) {
    return die->listed ? die->listed[position] : (int32_t)((uint32_t)die->lowest + position);
}

KERNEL int32_t draw_alone(const pool_throw *throw, lane_stream *stream) {
    const draw_batch *batch = &throw->pool->batch;
    if (!batch->dice) {
        return face_at(&throw->die, draw_position(stream, throw->die.count, throw->rejected));
    }
    uint32_t fraction = draw_fraction(stream, batch);
    return face_at(&throw->die, draw_from_fraction(&fraction, batch));
}

KERNEL int32_t draw_next(pool_throw *throw) {
    const draw_batch *batch = &throw->pool->batch;
    if (!batch->dice) {
        return draw_alone(throw, &throw->stream);
    }
    if (throw->batch_left == 0) {
        throw->fraction = draw_fraction(&throw->stream, batch);
        throw->batch_left = batch->dice;
    }
    throw->batch_left--;
    return face_at(&throw->die, draw_from_fraction(&throw->fraction, batch));
}

/* Rerolls or explodes one die. A long run is paid for in stretches, each of which is known
 * to fit the budget. */
KERNEL parlor_status repeat(pool_throw *throw, const dice_clause *clause, int32_t *die) {
    sampler_meter *meter = &throw->space->meter;
    const int32_t *values = throw->space->values;
    const int32_t operand = values[clause->operand];
    int64_t times = clause->limit == DICE_NONE ? INT64_MAX : values[clause->limit];
    int32_t newest = *die;
    while (times > 0 && dice_matches(clause->test, newest, operand)) {
        if (meter->dice_left == 0) {
            return workspace_charge(throw->space, throw->pool->node, 1);
        }
        uint64_t stretch = times < TRAY_DICE ? (uint64_t)times : TRAY_DICE;
        stretch = meter->dice_left < stretch ? meter->dice_left : stretch;
        lane_stream stream = throw->stream;
        int32_t value = *die;
        uint32_t drawn = 0;
        do {
            newest = draw_alone(throw, &stream);
            value = clause->kind == DICE_EXPLODE ? dice_add(value, newest) : newest;
        } while (++drawn < stretch && dice_matches(clause->test, newest, operand));
        throw->stream = stream;
        *die = value;
        times -= drawn;
        meter->dice_left -= drawn;
        if (!meter_work(meter, drawn)) {
            return PARLOR_CANCELLED;
        }
    }
    return PARLOR_OK;
}

parlor_status throw_chain(pool_throw *throw, set_gatherer *into, dice_limits limits) {
    const dice_clause *clause = throw->pool->clauses;
    const int32_t *values = throw->space->values;
    int32_t die = draw_next(throw);
    parlor_status status = PARLOR_OK;
    for (; clause->kind == DICE_REROLL && status == PARLOR_OK; clause++) {
        status = repeat(throw, clause, &die);
    }
    throw->dice_left--;
    int64_t times = clause->limit == DICE_NONE ? INT64_MAX : values[clause->limit];
    for (; status == PARLOR_OK; times--) {
        gather_dice(into, dice_limit(limits, die), 1);
        if (!meter_work(&throw->space->meter, 1)) {
            return PARLOR_CANCELLED;
        }
        if (times <= 0 || !dice_matches(clause->test, die, values[clause->operand])) {
            break;
        }
        status = workspace_charge(throw->space, throw->pool->node, 1);
        die = draw_alone(throw, &throw->stream);
    }
    return status;
}

static parlor_status throw_repeating(pool_throw *throw, int32_t *dice, uint32_t count) {
    const pool_plan *pool = throw->pool;
    for (uint32_t i = 0; i < count; i++) {
        dice[i] = draw_next(throw);
        for (uint32_t clause = 0; clause < pool->repeat_count; clause++) {
            parlor_status status = repeat(throw, &pool->clauses[clause], &dice[i]);
            if (status != PARLOR_OK) {
                return status;
            }
        }
    }
    return PARLOR_OK;
}

/* The same draws for a pool with no reroll or explosion, in loops that keep to registers. */
static void throw_once(pool_throw *throw, int32_t *dice, uint32_t count) {
    const draw_batch batch = throw->pool->batch;
    const dice_die die = throw->die;
    uint32_t i = 0;
    for (; throw->batch_left > 0 && i < count; i++) {
        dice[i] = draw_next(throw);
    }
    lane_stream stream = throw->stream;
    if (batch.dice) {
        while (count - i >= batch.dice) {
            uint32_t fraction = draw_fraction(&stream, &batch);
            for (uint32_t end = i + batch.dice; i < end; i++) {
                dice[i] = face_at(&die, draw_from_fraction(&fraction, &batch));
            }
        }
    } else {
        for (const uint32_t rejected = throw->rejected; i < count; i++) {
            dice[i] = face_at(&die, draw_position(&stream, die.count, rejected));
        }
    }
    throw->stream = stream;
    for (; i < count; i++) {
        dice[i] = draw_next(throw);
    }
}

parlor_status throw_tray(pool_throw *throw, dice_tray *tray) {
    tray->count = throw->dice_left < TRAY_DICE ? throw->dice_left : TRAY_DICE;
    throw->dice_left -= tray->count;
    parlor_status status = PARLOR_OK;
    if (throw->pool->repeat_count) {
        status = throw_repeating(throw, tray->dice, tray->count);
    } else {
        throw_once(throw, tray->dice, tray->count);
    }
    uint64_t work = (uint64_t)tray->count * (1 + throw->pool->repeat_count);
    return status != PARLOR_OK || meter_work(&throw->space->meter, work) ? status
                                                                         : PARLOR_CANCELLED;
}

void throw_add_scores(const pool_throw *throw, const int32_t *dice, size_t count,
                      dice_worth *worth) {
    dice_worth sum = *worth;
    if (throw->pool->counted || throw->die.lowest < 0) {
        for (size_t i = 0; i < count; i++) {
            worth_add(&sum, throw_score(throw, dice[i]));
        }
    } else {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            sum.positive += dice[i];
        }
    }
    *worth = sum;
}
