#include "base/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"

enum { BACKGROUND_NICENESS = 10 };

pthread_t thread_start(const char *name, void *(*run)(void *), void *argument) {
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, run, argument);
    if (failure) {
        /* The log stands on this file, so its line is written by hand. */
        char time[TIME_TEXT_SIZE];
        clock_print(clock_wall(), time);
        fprintf(stderr,
                "{\"time\":\"%s\",\"level\":\"error\",\"event\":\"no_thread\",\"detail\":\"%s\"}\n",
                time, strerror(failure));
        abort();
    }
    pthread_setname_np(thread, name);
    return thread;
}

void thread_yield_to_moves(void) {
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + BACKGROUND_NICENESS);
}

void condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline) {
    struct timespec until = {deadline / SECOND, deadline % SECOND * 1000000};
    return pthread_cond_timedwait(condition, lock, &until) == 0;
}

void bell_init(bell *bell) {
    *bell = (struct bell){.lock = PTHREAD_MUTEX_INITIALIZER};
    condition_init(&bell->changed);
}

void bell_destroy(bell *bell) {
    pthread_cond_destroy(&bell->changed);
    pthread_mutex_destroy(&bell->lock);
}

bool bell_wait(bell *bell, int64_t milliseconds) {
    int64_t deadline = clock_steady() + milliseconds;
    pthread_mutex_lock(&bell->lock);
    for (bool early = milliseconds > 0; early && !bell->rung && !bell->stopped;) {
        early = condition_wait_until(&bell->changed, &bell->lock, deadline);
    }
    bell->rung = false;
    bool stopped = bell->stopped;
    pthread_mutex_unlock(&bell->lock);
    return !stopped;
}

void bell_ring(bell *bell) {
    pthread_mutex_lock(&bell->lock);
    bell->rung = true;
    pthread_cond_signal(&bell->changed);
    pthread_mutex_unlock(&bell->lock);
}

void bell_stop(bell *bell) {
    pthread_mutex_lock(&bell->lock);
    bell->stopped = true;
    pthread_cond_broadcast(&bell->changed);
    pthread_mutex_unlock(&bell->lock);
}
