/* The order of a lane's draws, which vector code must match: die by die, first its face, from the
 * running batch if there is one, and then its rerolls and explosions, each from a fresh word. */
#include "sampler/throw.h"

parlor_status throw_charge(sampler_table *table, const pool_plan *pool, uint32_t dice) {
    sampler_meter *meter = &table->meter;
    if (meter_charge(meter, dice)) {
        return PARLOR_OK;
    }
    parlor_shortfall found = {dice, meter->dice_left, meter->budget - meter->dice_left};
    return dice_fail_budget(pool->node, found, &table->shortfall, &table->error);
}

static inline int32_t face_at(const dice_die *die, uint32_t position) {
    return die->listed ? die->listed[position] : (int32_t)((uint32_t)die->lowest + position);
}

static inline int32_t draw_alone(pool_throw *throw, const draw_batch *batch) {
    if (!batch->dice) {
        return face_at(&throw->die, draw_position(&throw->stream, throw->die.count));
    }
    uint32_t fraction = draw_fraction(&throw->stream, batch);
    return face_at(&throw->die, draw_from_fraction(&fraction, batch));
}

static inline int32_t draw_next(pool_throw *throw, const draw_batch *batch) {
    if (!batch->dice) {
        return draw_alone(throw, batch);
    }
    if (throw->batch_left == 0) {
        throw->fraction = draw_fraction(&throw->stream, batch);
        throw->batch_left = batch->dice;
    }
    throw->batch_left--;
    return face_at(&throw->die, draw_from_fraction(&throw->fraction, batch));
}

static inline parlor_status repeat(pool_throw *throw, const dice_clause *clause, int32_t *die) {
    sampler_table *table = throw->table;
    int32_t operand = table->values[clause->operand];
    int64_t times = clause->limit == DICE_NONE ? INT64_MAX : table->values[clause->limit];
    for (int32_t newest = *die; times > 0 && dice_matches(clause->test, newest, operand); times--) {
        parlor_status status = throw_charge(table, throw->pool, 1);
        if (status != PARLOR_OK) {
            return status;
        }
        if (!meter_work(&table->meter, 1)) {
            return PARLOR_CANCELLED;
        }
        newest = draw_alone(throw, &throw->pool->batch);
        *die = clause->kind == DICE_EXPLODE ? dice_add(*die, newest) : newest;
    }
    return PARLOR_OK;
}

parlor_status throw_tray(pool_throw *throw, dice_tray *tray) {
    pool_throw now = *throw; /* copies, which can stay in registers */
    const draw_batch batch = now.pool->batch;
    const uint32_t repeat_count = now.pool->repeat_count;
    const uint32_t count = now.dice_left < TRAY_DICE ? now.dice_left : TRAY_DICE;
    for (uint32_t i = 0; i < count; i++) {
        int32_t die = draw_next(&now, &batch);
        for (uint32_t clause = 0; clause < repeat_count; clause++) {
            parlor_status status = repeat(&now, &now.pool->clauses[clause], &die);
            if (status != PARLOR_OK) {
                return status;
            }
        }
        tray->dice[i] = die;
    }
    tray->count = count;
    now.dice_left -= count;
    *throw = now;
    uint64_t work = (uint64_t)count * (1 + repeat_count);
    return meter_work(&now.table->meter, work) ? PARLOR_OK : PARLOR_CANCELLED;
}
