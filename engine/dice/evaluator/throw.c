/* The order of the draws, which vector code must match: die by die, first its face and then its
 * rerolls and explosions, all from the running batch if there is one. The dice that a separate
 * explosion adds come last. So that lanes stay in step, a new batch begins wherever they may have
 * drawn different numbers of dice: after each such clause, and before the added dice. A pool with
 * `rerolls` draws each face and its first clause together, from words of their own. */
#include "evaluator/throw.h"

static int64_t times_of(const dice_clause *clause, const int32_t *values) {
    return clause->limit == DICE_NONE ? INT64_MAX : values[clause->limit];
}

pool_throw throw_begin(const pool_plan *pool, dice_die die, uint32_t count, const int32_t *values,
                       draw_stream stream, dice_budget *budget, traced_term *term) {
    return (pool_throw){pool,
                        die,
                        count,
                        values,
                        stream,
                        budget,
                        term,
                        draw_rejected(die.count),
                        .waves_left = pool->separate ? times_of(pool->separate, values) : 0};
}

KERNEL int32_t draw_next(pool_throw *throw) {
    const draw_batch *batch = &throw->pool->batch;
    if (!batch->dice) {
        return dice_die_face(&throw->die,
                             draw_position(&throw->stream, throw->die.count, throw->rejected));
    }
    if (throw->batch_left == 0) {
        throw->fraction = draw_fraction(&throw->stream, batch);
        throw->batch_left = batch->dice;
    }
    throw->batch_left--;
    return dice_die_face(&throw->die, draw_from_fraction(&throw->fraction, batch));
}

/* Pays for one more roll than the count. */
KERNEL parlor_status charge_roll(const pool_throw *throw) {
    return budget_work(throw->budget, 1) ? budget_charge(throw->budget, throw->pool->node, 1)
                                         : PARLOR_CANCELLED;
}

/* Rerolls or explodes one die. */
KERNEL parlor_status repeat(pool_throw *throw, const dice_clause *clause, int32_t *die) {
    const int32_t operand = throw->values[clause->operand];
    int32_t newest = *die;
    for (int64_t times = times_of(clause, throw->values);
         times > 0 && dice_matches(clause->test, newest, operand); times--) {
        parlor_status status = charge_roll(throw);
        if (status != PARLOR_OK) {
            return status;
        }
        newest = draw_next(throw);
        int64_t value = clause->kind == DICE_EXPLODE ? (int64_t)*die + newest : newest;
        if (dice_overflows(value)) {
            throw->overflow = (dice_fault){PARLOR_OVERFLOW, clause->span};
        }
        *die = dice_clamp(value);
        if (throw->term) {
            (clause->kind == DICE_EXPLODE ? trace_explosion : trace_reroll)(throw->term, newest);
        }
    }
    throw->batch_left = 0;
    return PARLOR_OK;
}

static void trace_try(const pool_throw *throw, uint32_t position, bool is_first) {
    (is_first ? trace_die : trace_reroll)(throw->term, dice_die_face(&throw->die, position));
}

/* Draws one die together with its `rerolls`. */
KERNEL parlor_status draw_standing(pool_throw *throw, int32_t *die) {
    const draw_rerolls *rerolls = &throw->pool->rerolls;
    for (bool is_first = true;;) {
        uint32_t fraction = draw_fraction(&throw->stream, &rerolls->face);
        uint32_t position = rerolls->first + draw_from_fraction(&fraction, &rerolls->face);
        uint32_t nth = 0;
        for (; nth < rerolls->depth && (int32_t)fraction < rerolls->more_than[nth]; nth++) {
            parlor_status status = charge_roll(throw);
            if (status != PARLOR_OK) {
                return status;
            }
            if (throw->term) {
                trace_try(throw, draw_rerolled(rerolls, fraction, nth), is_first);
            }
            is_first = false;
        }
        if (nth < rerolls->depth) {
            position -= position >= rerolls->faces ? rerolls->faces : 0;
            *die = dice_die_face(&throw->die, position);
            if (throw->term) {
                trace_try(throw, position, is_first);
            }
            return PARLOR_OK;
        }
    }
}

static parlor_status throw_one_by_one(pool_throw *throw, int32_t *dice, uint32_t count) {
    const pool_plan *pool = throw->pool;
    parlor_status status = PARLOR_OK;
    for (uint32_t i = 0; i < count && status == PARLOR_OK; i++) {
        uint32_t clause = pool->rerolls.depth > 0;
        if (pool->rerolls.depth) {
            status = draw_standing(throw, &dice[i]);
        } else {
            dice[i] = draw_next(throw);
            if (throw->term) {
                trace_die(throw->term, dice[i]);
            }
        }
        for (; clause < pool->repeat_count && status == PARLOR_OK; clause++) {
            status = repeat(throw, &pool->clauses[clause], &dice[i]);
        }
    }
    return status;
}

static parlor_status throw_added(pool_throw *throw, int32_t *dice, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        parlor_status status = charge_roll(throw);
        if (status != PARLOR_OK) {
            return status;
        }
        dice[i] = draw_next(throw);
        if (throw->term) {
            trace_die(throw->term, dice[i]);
        }
    }
    return PARLOR_OK;
}

/* Counts the dice that explode separately, and begins the next wave once this one is thrown. */
static void plan_wave(pool_throw *throw, const dice_tray *tray) {
    const dice_clause *clause = throw->pool->separate;
    for (uint32_t i = 0; i < tray->count; i++) {
        throw->next_wave +=
            dice_matches(clause->test, tray->dice[i], throw->values[clause->operand]);
    }
    if (!throw_has_more(throw) && throw->waves_left-- > 0) {
        throw->wave_left = throw->next_wave;
        throw->next_wave = 0;
    }
}

/* The same draws for a pool with no reroll or explosion, in loops that keep to registers. */
static void throw_once(pool_throw *throw, int32_t *dice, uint32_t count) {
    const draw_batch batch = throw->pool->batch;
    const dice_die die = throw->die;
    uint32_t i = 0;
    for (; throw->batch_left > 0 && i < count; i++) {
        dice[i] = draw_next(throw);
    }
    draw_stream stream = throw->stream;
    if (batch.dice) {
        while (count - i >= batch.dice) {
            uint32_t fraction = draw_fraction(&stream, &batch);
            for (uint32_t end = i + batch.dice; i < end; i++) {
                dice[i] = dice_die_face(&die, draw_from_fraction(&fraction, &batch));
            }
        }
    } else {
        for (const uint32_t rejected = throw->rejected; i < count; i++) {
            dice[i] = dice_die_face(&die, draw_position(&stream, die.count, rejected));
        }
    }
    throw->stream = stream;
    for (; i < count; i++) {
        dice[i] = draw_next(throw);
    }
}

parlor_status throw_tray(pool_throw *throw, dice_tray *tray) {
    bool is_added = throw->dice_left == 0;
    uint32_t *left = is_added ? &throw->wave_left : &throw->dice_left;
    tray->count = *left < TRAY_DICE ? *left : TRAY_DICE;
    *left -= tray->count;
    parlor_status status = PARLOR_OK;
    if (is_added) {
        status = throw_added(throw, tray->dice, tray->count);
    } else if (throw->pool->repeat_count || throw->term) {
        status = throw_one_by_one(throw, tray->dice, tray->count);
    } else {
        throw_once(throw, tray->dice, tray->count);
    }
    if (status != PARLOR_OK) {
        return status;
    }
    if (!is_added && throw->dice_left == 0) {
        throw->batch_left = 0;
    }
    if (throw->pool->separate) {
        plan_wave(throw, tray);
    }
    uint64_t work = (uint64_t)tray->count * (1 + throw->pool->repeat_count);
    return budget_work(throw->budget, work) ? PARLOR_OK : PARLOR_CANCELLED;
}

int64_t throw_scores(const pool_throw *throw, const int32_t *dice, size_t count) {
    int64_t total = 0;
    if (throw->pool->counted) {
        for (size_t i = 0; i < count; i++) {
            total += throw_score(throw, dice[i]);
        }
    } else {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            total += dice[i];
        }
    }
    return total;
}
