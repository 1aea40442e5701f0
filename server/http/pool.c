#include "http/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"

struct pool {
    pool_options options;
    pthread_t *threads;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    void **ring; /* `queued` tasks, from `first` on */
    size_t first;
    size_t queued;
    bool stopping;
    atomic_size_t busy;
};

/* NULL once the pool is stopping and nothing is left. */
static void *take_task(pool *pool) {
    pthread_mutex_lock(&pool->lock);
    while (!pool->queued && !pool->stopping) {
        pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    void *task = NULL;
    if (pool->queued) {
        task = pool->ring[pool->first];
        pool->first = (pool->first + 1) % pool->options.most_queued;
        pool->queued--;
    }
    pthread_mutex_unlock(&pool->lock);
    return task;
}

static void *work(void *argument) {
    pool *pool = argument;
    if (pool->options.in_background) {
        thread_yield_to_moves();
    }
    for (void *task; (task = take_task(pool));) {
        pool->busy++;
        pool->options.run(task);
        pool->busy--;
    }
    return NULL;
}

pool *pool_start(pool_options options) {
    pool *started = allocate(sizeof *started);
    *started = (pool){
        .options = options,
        .threads = allocate(options.threads * sizeof(pthread_t)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .ring = allocate(options.most_queued * sizeof(void *)),
    };
    for (size_t i = 0; i < options.threads; i++) {
        started->threads[i] = thread_start(options.name, work, started);
    }
    return started;
}

bool pool_submit(pool *pool, void *task) {
    pthread_mutex_lock(&pool->lock);
    bool has_room = pool->queued < pool->options.most_queued;
    if (has_room) {
        pool->ring[(pool->first + pool->queued++) % pool->options.most_queued] = task;
    }
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->has_work);
    return has_room;
}

size_t pool_queued(pool *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t queued = pool->queued;
    pthread_mutex_unlock(&pool->lock);
    return queued;
}

size_t pool_busy(pool *pool) {
    return pool->busy;
}

void pool_stop(pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->options.threads; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    free(pool->threads);
    free(pool->ring);
    free(pool);
}
