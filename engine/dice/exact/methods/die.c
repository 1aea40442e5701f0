#include "exact/methods/die.h"

#include "exact/odds/accumulator.h"
#include "exact/odds/combine.h"
#include "language/arithmetic.h"
#include "language/pool.h"

/* A reroll or an explosion, with its operands known. */
typedef struct repeat {
    dice_op test;
    int32_t operand;
    bool unlimited;
    ulong limit; /* of an unlimited explosion, its cut-off */
    parlor_span span;
} repeat;

static bool matches(const repeat *rule, const odds_entry *face) {
    return dice_matches(rule->test, face->value, rule->operand);
}

static odds plain_roll(const dice_die *die) {
    if (!die->listed) {
        return odds_uniform(die->lowest, die->highest);
    }
    accumulator faces = {0};
    for (uint32_t i = 0; i < die->count; i++) {
        fmpz *weight = accumulator_at(&faces, die->listed[i]);
        fmpz_add_ui(weight, weight, 1);
    }
    odds roll = accumulator_close(&faces);
    fmpz_set_ui(&roll.total, die->count);
    return roll;
}

/* The faces with some weight that do match, or those that do not. */
static odds faces_where(const odds *die, const repeat *rule, bool matching) {
    odds part = {0};
    for (size_t i = 0; i < die->count; i++) {
        const odds_entry *face = &die->entries[i];
        if (matches(rule, face) == matching && !fmpz_is_zero(&face->weight)) {
            fmpz_set(odds_append(&part, face->value), &face->weight);
            fmpz_add(&part.total, &part.total, &face->weight);
        }
    }
    return part;
}

static void weigh_matching(fmpz_t sum, const odds *die, const repeat *rule) {
    for (size_t i = 0; i < die->count; i++) {
        if (matches(rule, &die->entries[i])) {
            fmpz_add(sum, sum, &die->entries[i].weight);
        }
    }
}

/* How the rerolls of a matching die can go: in `all` ways, of which `escaping` end on a given
 * position that does not match, and `stuck` on a given one that does. */
typedef struct reroll_ways {
    fmpz all;
    fmpz escaping;
    fmpz stuck;
} reroll_ways;

static reroll_ways count_rerolls(const odds *plain, const repeat *rule) {
    fmpz hits = 0;
    weigh_matching(&hits, plain, rule);
    ulong matching = fmpz_get_ui(&hits);
    ulong others = fmpz_get_ui(&plain->total) - matching;

    reroll_ways ways = {0};
    if (rule->unlimited) {
        fmpz_set_ui(&ways.all, others);
        fmpz_one(&ways.escaping);
    } else if (others == 0) {
        fmpz_set_ui(&ways.all, matching);
        fmpz_one(&ways.stuck);
    } else {
        fmpz_pow_ui(&ways.all, &plain->total, rule->limit);
        fmpz_pow_ui(&ways.stuck, &hits, rule->limit - 1);
        fmpz_set(&ways.escaping, &ways.all);
        fmpz_submul_ui(&ways.escaping, &ways.stuck, matching);
        fmpz_divexact_ui(&ways.escaping, &ways.escaping, others);
    }
    fmpz_clear(&hits);
    return ways;
}

/* `die` has the same entries as `plain`, though some may weigh nothing. */
static void reroll(odds *die, const odds *plain, const repeat *rule, meter *work) {
    fmpz rerolled = 0;
    weigh_matching(&rerolled, die, rule);
    if (fmpz_is_zero(&rerolled)) {
        return;
    }
    reroll_ways ways = count_rerolls(plain, rule);
    fmpz_mul(&ways.escaping, &ways.escaping, &rerolled);
    fmpz_mul(&ways.stuck, &ways.stuck, &rerolled);
    double steps = 2 * steps_to_multiply(weight_bits(&die->total), weight_bits(&ways.all));
    for (size_t i = 0; i < die->count && meter_spend(work, steps); i++) {
        fmpz *weight = &die->entries[i].weight;
        if (matches(rule, &die->entries[i])) {
            fmpz_mul(weight, &ways.stuck, &plain->entries[i].weight);
        } else {
            fmpz_mul(weight, weight, &ways.all);
            fmpz_addmul(weight, &ways.escaping, &plain->entries[i].weight);
        }
    }
    fmpz_mul(&die->total, &die->total, &ways.all);
    fmpz_clear(&ways.all);
    fmpz_clear(&ways.escaping);
    fmpz_clear(&ways.stuck);
    fmpz_clear(&rerolled);
}

static void remove_impossible(odds *die) {
    size_t kept = 0;
    for (size_t i = 0; i < die->count; i++) {
        if (!fmpz_is_zero(&die->entries[i].weight)) {
            die->entries[kept++] = die->entries[i];
        }
    }
    die->count = kept;
}

/* Ends the chains in `live` with one more roll, out of `last`. */
static void end_chains(accumulator *ended, const odds *live, const odds *last, const fmpz_t scale,
                       meter *work) {
    if (last->count > 0) {
        odds sums = odds_combine(DICE_ADD, live, last, work);
        accumulator_add(ended, &sums, scale);
        double steps = steps_to_multiply(weight_bits(&sums.total), weight_bits(scale));
        meter_spend(work, (double)sums.count * steps);
        odds_clear(&sums);
    }
}

static void explode(odds *die, const odds *plain, const repeat *rule, meter *work) {
    odds live = faces_where(die, rule, true); /* the sums of the chains that go on */
    if (live.count == 0) {
        return;
    }
    odds going = faces_where(plain, rule, true);
    odds stopping = faces_where(plain, rule, false);
    odds unexploded = faces_where(die, rule, false);
    const odds *last = rule->unlimited ? &stopping : plain;

    fmpz_t unrolled; /* the ways for the rolls that an ended chain never makes */
    fmpz_init(unrolled);
    fmpz_pow_ui(unrolled, &plain->total, rule->limit - 1);
    fmpz_mul(unrolled, unrolled, &last->total);
    accumulator ended = {0};
    accumulator_add(&ended, &unexploded, unrolled);
    fmpz_mul(&ended.sums.total, &die->total, unrolled);
    for (ulong left = rule->limit; left > 0 && meter_spend(work, 500); left--) {
        const odds *roll = left == 1 ? last : plain;
        if (!meter_check(work, (dice_fault){odds_check(DICE_ADD, &live, roll), rule->span})) {
            break;
        }
        fmpz_divexact(unrolled, unrolled, &roll->total);
        end_chains(&ended, &live, left == 1 ? last : &stopping, unrolled, work);
        if (left > 1) {
            odds longer = odds_combine(DICE_ADD, &live, &going, work);
            odds_clear(&live);
            live = longer;
        }
    }
    odds_clear(die);
    *die = accumulator_close(&ended);

    fmpz_clear(unrolled);
    odds_clear(&unexploded);
    odds_clear(&stopping);
    odds_clear(&going);
    odds_clear(&live);
}

static dice_die die_of(const dice_tree *tree, const dice_pool *pool, const int32_t *values) {
    return dice_pool_die(tree, pool, pool->size == DICE_NONE ? 0 : values[pool->size]);
}

bool die_always_ends(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                     meter *work) {
    dice_die faces = die_of(tree, pool, values);
    return meter_check(work,
                       dice_clause_never_ends(dice_endless_clause(tree, pool, &faces, values)));
}

static repeat rule_of(const dice_clause *clause, const int32_t *values) {
    bool unlimited = dice_clause_is_unlimited(clause);
    int32_t limit = unlimited ? clause->cut_off : values[clause->limit];
    return (repeat){clause->test, values[clause->operand], unlimited, (ulong)dice_highest(limit, 0),
                    clause->span};
}

/* Applies a reroll or an explosion. `plain` is made when it is first needed. */
static void apply_repeats(odds *die, odds *plain, const dice_die *faces, const dice_clause *clause,
                          const int32_t *values, meter *work) {
    repeat rule = rule_of(clause, values);
    if ((rule.unlimited || rule.limit > 0) && meter_running(work)) {
        if (plain->count == 0) {
            *plain = plain_roll(faces);
        }
        (clause->kind == DICE_REROLL ? reroll : explode)(die, plain, &rule, work);
    }
}

/* Applies `minimum` and `maximum`, which keep the values in order. */
static void apply_limits(odds *die, dice_limits limits) {
    size_t kept = 0;
    for (size_t i = 0; i < die->count; i++) {
        odds_entry face = {dice_limit(limits, die->entries[i].value), die->entries[i].weight};
        if (kept > 0 && die->entries[kept - 1].value == face.value) {
            fmpz_add(&die->entries[kept - 1].weight, &die->entries[kept - 1].weight, &face.weight);
            fmpz_clear(&face.weight);
        } else {
            die->entries[kept++] = face;
        }
    }
    die->count = kept;
}

odds odds_of_die(const dice_tree *tree, const dice_pool *pool, const int32_t *values, meter *work) {
    dice_die faces = die_of(tree, pool, values);
    odds die = plain_roll(&faces);
    odds plain = {0};
    const dice_clause *clauses = dice_pool_clauses(tree, pool);
    for (uint32_t i = 0; i < pool->clause_count && dice_clause_repeats(&clauses[i]); i++) {
        apply_repeats(&die, &plain, &faces, &clauses[i], values, work);
    }
    odds_clear(&plain);
    if (meter_spend(work, odds_uniform_cost(faces.count).steps)) {
        remove_impossible(&die);
        apply_limits(&die, dice_pool_limits(tree, pool, values));
        odds_reduce(&die);
    }
    return die;
}

chain_odds odds_of_chain(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                         meter *work) {
    dice_die faces = die_of(tree, pool, values);
    odds first = plain_roll(&faces);
    odds plain = plain_roll(&faces);
    const dice_clause *clause = dice_pool_clauses(tree, pool);
    chain_odds chain = {.was_rerolled = clause->kind == DICE_REROLL, .faces = faces.count};
    for (; clause->kind == DICE_REROLL; clause++) {
        apply_repeats(&first, &plain, &faces, clause, values, work);
    }
    repeat rule = rule_of(clause, values);
    for (int i = 0; i < (chain.was_rerolled ? 4 : 2); i++) {
        chain.rolls[i] = faces_where(i < 2 ? &first : &plain, &rule, i % 2 == 0);
        apply_limits(&chain.rolls[i], dice_pool_limits(tree, pool, values));
    }
    chain.limit = chain.rolls[0].count > 0 ? (int32_t)rule.limit : 0;
    if (rule.unlimited && chain.limit > 0) {
        chain.last_faces = faces.count - dice_die_matching(&faces, rule.test, rule.operand);
    }
    fmpz_set(&chain.first_total, &first.total);
    odds_clear(&first);
    odds_clear(&plain);
    return chain;
}

double odds_edges(const odds *die, uint64_t stride) {
    double edges = 2;
    for (size_t i = 1; i < die->count; i++) {
        const odds_entry *face = &die->entries[i];
        if ((uint64_t)((int64_t)face->value - face[-1].value) != stride) {
            edges += 2;
        } else {
            edges += !fmpz_equal(&face->weight, &face[-1].weight);
        }
    }
    return edges;
}
