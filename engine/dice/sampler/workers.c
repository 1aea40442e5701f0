#include "sampler/workers.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/fail.h"
#include "sampler/cost.h"

enum {
    MOST_THREADS = 256,
    LEAD = 1024, /* how many blocks may be begun past the settled ones */
};

#define NO_BLOCK UINT64_MAX
#define UNFINISHED UINT64_MAX

typedef struct position {
    uint64_t block;
    uint64_t samples; /* before that block */
} position;

typedef struct shared_run {
    const sampler_plan *plan;
    const parlor_sampling *sampling;
    sampler_path path;
    double work_per_sample;
    struct worker *workers; /* the first is the calling thread */
    double reported;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    position next;
    position settled;
    uint64_t settled_dice;
    uint64_t dice[LEAD]; /* spent by each block from `settled` to `next`, or UNFINISHED */
    uint64_t troubled;   /* the first block known to fail, or NO_BLOCK */
    parlor_status trouble;
    bool cancelled;
    unsigned helpers; /* still at work */
    double samples_done;
} shared_run;

typedef struct worker {
    shared_run *shared;
    pthread_t thread;
    sampler_workspace *space;
    histogram outcomes;
    uint64_t block;
    double uncredited; /* samples of that block not yet in `samples_done` */
} worker;

/* Moves past one block, and gives its samples. */
static uint32_t advance(position *at, uint64_t samples) {
    uint32_t length = block_length(at->block++);
    length = samples - at->samples < length ? (uint32_t)(samples - at->samples) : length;
    at->samples += length;
    return length;
}

/* From here to run_workers(), the lock is held unless it says otherwise. */

static void report(worker *self) {
    shared_run *all = self->shared;
    const parlor_progress *progress = &all->sampling->progress;
    if (self != all->workers || !progress->report || all->cancelled) {
        return;
    }
    all->reported =
        fmax(all->reported, fmin(all->samples_done / (double)all->sampling->samples, 1));
    pthread_mutex_unlock(&all->lock);
    bool carry_on = progress->report(progress->context, all->reported);
    pthread_mutex_lock(&all->lock);
    all->cancelled = !carry_on;
    pthread_cond_broadcast(&all->changed);
}

static bool is_wanted(const shared_run *all, uint64_t block) {
    return !all->cancelled && block < all->troubled;
}

/* Called by a worker's budget, without the lock. */
static bool check_in(void *context, uint64_t work) {
    worker *self = context;
    shared_run *all = self->shared;
    double credit = fmin((double)work / all->work_per_sample, self->uncredited);
    self->uncredited -= credit;
    pthread_mutex_lock(&all->lock);
    all->samples_done += credit;
    pthread_cond_broadcast(&all->changed); /* the calling thread may be waiting, and must report */
    report(self);
    bool wanted = is_wanted(all, self->block);
    pthread_mutex_unlock(&all->lock);
    return wanted;
}

static void note_trouble(shared_run *all, uint64_t block, parlor_status status) {
    if (block < all->troubled) {
        all->troubled = block;
        all->trouble = status;
    }
}

static void settle(shared_run *all) {
    while (all->settled.block < all->next.block) {
        uint64_t dice = all->dice[all->settled.block % LEAD];
        if (dice == UNFINISHED) {
            return;
        }
        if (dice > all->sampling->dice_budget - all->settled_dice) {
            note_trouble(all, all->settled.block, PARLOR_DICE_BUDGET_EXHAUSTED);
            return;
        }
        all->settled_dice += dice;
        advance(&all->settled, all->sampling->samples);
    }
}

static void run_next_block(worker *self) {
    shared_run *all = self->shared;
    self->block = all->next.block;
    all->dice[self->block % LEAD] = UNFINISHED;
    uint32_t samples = advance(&all->next, all->sampling->samples);
    uint64_t allowance = all->sampling->dice_budget - all->settled_dice;
    pthread_mutex_unlock(&all->lock);

    dice_budget *budget = &self->space->plain.budget;
    budget->dice_left = allowance;
    budget->cancelled = false;
    self->uncredited = samples;
    block_seed(self->space, &all->sampling->seed, self->block);
    parlor_status status = block_run(self->space, all->path, samples, &self->outcomes);

    pthread_mutex_lock(&all->lock);
    if (status == PARLOR_OK) {
        all->samples_done += self->uncredited;
        all->dice[self->block % LEAD] = allowance - budget->dice_left;
        settle(all);
    } else {
        note_trouble(all, self->block, status);
    }
    pthread_cond_broadcast(&all->changed);
}

static void wait_for_others(worker *self) {
    pthread_cond_wait(&self->shared->changed, &self->shared->lock);
    report(self);
}

static void run_blocks(worker *self) {
    shared_run *all = self->shared;
    while (is_wanted(all, all->next.block) && all->next.samples < all->sampling->samples) {
        if (all->next.block - all->settled.block < LEAD) {
            run_next_block(self);
        } else {
            wait_for_others(self);
        }
    }
}

/* A thread's start, without the lock. */
static void *help(void *context) {
    worker *self = context;
    shared_run *all = self->shared;
    pthread_mutex_lock(&all->lock);
    run_blocks(self);
    all->helpers--;
    pthread_cond_broadcast(&all->changed);
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

/* Runs the unsettled blocks. If some threads cannot be started, the others do their share. */
static parlor_status run_workers(shared_run *all, unsigned threads) {
    worker *workers = all->workers;
    all->next = all->settled;
    all->samples_done = (double)all->settled.samples;
    all->troubled = NO_BLOCK;
    all->trouble = PARLOR_OK;

    pthread_mutex_lock(&all->lock);
    unsigned started = 1;
    while (started < threads &&
           pthread_create(&workers[started].thread, NULL, help, &workers[started]) == 0) {
        started++;
    }
    all->helpers = started - 1;
    report(workers);
    run_blocks(workers);
    while (all->helpers > 0) {
        wait_for_others(workers);
    }
    pthread_mutex_unlock(&all->lock);

    parlor_status merged = PARLOR_OK;
    for (unsigned i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        if (merged == PARLOR_OK) {
            merged = histogram_merge(&workers->outcomes, &workers[i].outcomes);
        }
    }
    return all->cancelled ? PARLOR_CANCELLED : merged != PARLOR_OK ? merged : all->trouble;
}

/* Leaves the outcomes, or the account of a refusal, with the first worker. */
static parlor_status run_as_if_in_order(shared_run *all, unsigned threads) {
    parlor_status status = run_workers(all, threads);
    if (threads == 1 || all->troubled == NO_BLOCK || !all->plan->may_refuse) {
        return status;
    }
    if (status == PARLOR_DICE_BUDGET_EXHAUSTED || status == PARLOR_TOO_COSTLY ||
        dice_is_fault(status)) {
        status = run_workers(all, 1);
    }
    if (status == PARLOR_TOO_MANY_OUTCOMES) { /* but some may come from after a refused roll */
        histogram_clear(&all->workers->outcomes);
        all->settled = (position){0};
        all->settled_dice = 0;
        status = run_workers(all, 1);
    }
    return status;
}

/* No more than there are blocks. */
static unsigned useful_threads(const parlor_sampling *sampling) {
    position at = {0};
    do {
        advance(&at, sampling->samples);
    } while (at.block < sampling->threads && at.block < MOST_THREADS &&
             at.samples < sampling->samples);
    return (unsigned)at.block;
}

static bool equip(worker *self, shared_run *all) {
    const dice_node *root = &all->plan->tree->nodes[dice_root(all->plan->tree)];
    self->shared = all;
    self->space = workspace_new(all->plan);
    if (!self->space) {
        return false;
    }
    self->space->plain.budget =
        (dice_budget){all->sampling->dice_budget, .check_in = check_in, .context = self};
    return histogram_init(&self->outcomes, root->low, root->high, all->sampling->max_outcomes);
}

static parlor_status explain(const shared_run *all, parlor_status status,
                             parlor_shortfall *shortfall, parlor_error *error) {
    switch (status) {
    case PARLOR_OK:
        return status;
    case PARLOR_NO_MEMORY:
        return fail_no_memory(error);
    case PARLOR_CANCELLED:
        return fail(error, status, "The sampling was cancelled.");
    case PARLOR_TOO_MANY_OUTCOMES:
        return fail(error, status,
                    "The samples have more than %zu different outcomes. Take no more samples than "
                    "that, or group the outcomes, as by dividing the result by 1000.",
                    all->sampling->max_outcomes);
    default:
        return budget_explain(&all->workers->space->plain.budget, status, shortfall, error);
    }
}

parlor_status workers_sample(const sampler_plan *plan, const parlor_sampling *sampling,
                             sampler_path path, histogram *outcomes, sampling_totals *totals,
                             parlor_shortfall *shortfall, parlor_error *error) {
    *outcomes = (histogram){0};
    unsigned threads = useful_threads(sampling);
    worker *workers = calloc(threads, sizeof *workers);
    if (!workers) {
        return fail_no_memory(error);
    }
    shared_run all = {plan,
                      sampling,
                      path,
                      cost_in_work(plan),
                      workers,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER};
    bool equipped = true;
    for (unsigned i = 0; i < threads && equipped; i++) {
        equipped = equip(&workers[i], &all);
    }
    parlor_status status = equipped ? run_as_if_in_order(&all, threads) : PARLOR_NO_MEMORY;
    status = explain(&all, status, shortfall, error);
    *outcomes = workers->outcomes;
    *totals = (sampling_totals){all.settled_dice};

    for (unsigned i = 0; i < threads; i++) {
        totals->tries += workers[i].space ? workers[i].space->tries : 0;
        workspace_free(workers[i].space);
        if (i > 0) {
            histogram_release(&workers[i].outcomes);
        }
    }
    free(workers);
    pthread_cond_destroy(&all.changed);
    pthread_mutex_destroy(&all.lock);
    return status;
}
