/* The faces are gone through in order, from the end that is nearer to the positions. At each, some
 * of the dice that are left show it, and take the next positions. A *state* is how many dice of
 * each pool have a position so far, and it holds the odds of what those add up to. Once the last
 * position that counts is taken, the other dice do not matter. */
#include "program/odds/ranks.h"

#include "program/odds/blend.h"

typedef struct ranked_pool {
    const faces *die;
    uint32_t count;
    size_t passed;  /* faces */
    double *beyond; /* for each face in turn, the chance of all that come after it */
    size_t choices; /* for how many of its dice have a position */
    size_t step;    /* between states that differ by one of its dice */
} ranked_pool;

typedef struct ranking {
    budget *work;
    bool upwards;
    size_t reach;    /* the last position that counts */
    int64_t *counts; /* how often the first so many positions are listed */
    ranked_pool pools[RANKED_MOST_POOLS];
    size_t pool_count;
    blend *states;
    size_t state_count;
    double *hits;
    blend result;
} ranking;

static size_t face_index(const ranking *self, const ranked_pool *pool, size_t turn) {
    return self->upwards ? turn : pool->die->count - 1 - turn;
}

static int64_t next_face(const ranking *self, const ranked_pool *pool) {
    return pool->die->values[face_index(self, pool, pool->passed)];
}

static void count_positions(ranking *self, int64_t dice, const int64_t *positions, size_t count) {
    budget_spend(self->work, 4 * count);
    int64_t first = dice + 1;
    int64_t last = 0;
    for (size_t i = 0; i < count; i++) {
        if (positions[i] >= 1 && positions[i] <= dice) {
            first = positions[i] < first ? positions[i] : first;
            last = positions[i] > last ? positions[i] : last;
        }
    }
    bool turns_round = dice + 1 - first < last;
    self->upwards ^= turns_round;
    self->reach = (size_t)(turns_round ? dice + 1 - first : last);
    self->counts = budget_allocate_zeroed(self->work, self->reach + 1, sizeof *self->counts);
    for (size_t i = 0; i < count; i++) {
        if (positions[i] >= 1 && positions[i] <= dice) {
            self->counts[turns_round ? dice + 1 - positions[i] : positions[i]]++;
        }
    }
    for (size_t i = 1; i <= self->reach; i++) {
        self->counts[i] += self->counts[i - 1];
    }
}

static void add_pool(ranking *self, like_dice given) {
    ranked_pool *pool = &self->pools[self->pool_count++];
    size_t choices = given.count < self->reach ? (size_t)given.count + 1 : self->reach;
    *pool = (ranked_pool){given.die, given.count, .choices = choices, .step = self->state_count};
    budget_foresee(self->work, (double)self->state_count * (double)choices);
    self->state_count *= choices;
    pool->beyond = budget_allocate(self->work, given.die->count, sizeof *pool->beyond);
    double sum = 0;
    for (size_t turn = given.die->count; turn-- > 0;) {
        pool->beyond[turn] = sum;
        sum += given.die->chances[face_index(self, pool, turn)];
    }
}

/* The pool whose face comes next, or NULL after the last. */
static ranked_pool *next_pool(ranking *self) {
    ranked_pool *next = NULL;
    for (ranked_pool *pool = self->pools; pool < self->pools + self->pool_count; pool++) {
        if (pool->passed < pool->die->count &&
            (!next || (next_face(self, pool) < next_face(self, next)) == self->upwards)) {
            next = pool;
        }
    }
    return next;
}

static size_t placed_in(const ranked_pool *pool, size_t state) {
    return state / pool->step % pool->choices;
}

/* Shares a state out by how many of a pool's remaining dice show its next face. */
static void advance_state(ranking *self, const ranked_pool *pool, size_t state) {
    budget *work = self->work;
    size_t left = pool->count - placed_in(pool, state);
    if (left == 0) {
        return;
    }
    size_t placed = 0;
    for (size_t i = 0; i < self->pool_count; i++) {
        placed += placed_in(&self->pools[i], state);
    }
    size_t most = left < self->reach - placed ? left : self->reach - placed;
    size_t fewest = pool->passed + 1 == pool->die->count ? most : 0;
    self->hits[most] = 1;
    if (fewest < most) {
        chances_of_hits(work, left, pool->die->chances[face_index(self, pool, pool->passed)],
                        pool->beyond[pool->passed], self->hits, most);
    }
    double weight = 0;
    faces *sums = blend_close(work, &self->states[state], &weight);
    for (size_t hits = fewest; hits <= most; hits++) {
        int64_t shift = number_apply(work, OPERATION_MULTIPLY, next_face(self, pool),
                                     self->counts[placed + hits] - self->counts[placed]);
        blend *next =
            placed + hits == self->reach ? &self->result : &self->states[state + hits * pool->step];
        blend_add_die(work, next, sums, shift,
                      chance_of_both(chance_of(weight), self->hits[hits]) * FULL_WEIGHT);
    }
    faces_drop(work, sums);
}

faces *faces_at_positions(budget *work, const like_dice *pools, size_t pool_count,
                          const int64_t *positions, size_t position_count, bool lowest_first) {
    ranking self = {work, lowest_first, .state_count = 1};
    int64_t dice = 0;
    for (size_t i = 0; i < pool_count; i++) {
        dice += pools[i].count;
        self.result.draws += pools[i].count * pools[i].die->draws;
    }
    count_positions(&self, dice, positions, position_count);
    if (self.reach == 0) {
        budget_free(work, self.counts);
        return faces_range(work, 0, 0);
    }
    for (size_t i = 0; i < pool_count; i++) {
        add_pool(&self, pools[i]);
    }
    self.hits = budget_allocate(work, self.reach + 1, sizeof *self.hits);
    self.states = budget_allocate_zeroed(work, self.state_count, sizeof *self.states);
    blend_add(work, &self.states[0], 0, FULL_WEIGHT);
    for (ranked_pool *pool; (pool = next_pool(&self)); pool->passed++) {
        budget_spend(work, 40 + 2 * self.state_count);
        for (size_t state = self.state_count; state-- > 0;) { /* each feeds only later ones */
            if (!blend_is_empty(&self.states[state])) {
                advance_state(&self, pool, state);
            }
        }
    }
    for (size_t i = 0; i < self.pool_count; i++) {
        budget_free(work, self.pools[i].beyond);
    }
    budget_free(work, self.states);
    budget_free(work, self.hits);
    budget_free(work, self.counts);
    return blend_close(work, &self.result, NULL);
}
