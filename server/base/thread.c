#include "base/thread.h"

#include <errno.h>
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

void semaphore_wait(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0 && errno == EINTR) {
    }
}

void waker_init(waker *waker) {
    *waker = (struct waker){.lock = PTHREAD_MUTEX_INITIALIZER};
    condition_init(&waker->changed);
}

void waker_destroy(waker *waker) {
    pthread_cond_destroy(&waker->changed);
    pthread_mutex_destroy(&waker->lock);
}

bool waker_wait(waker *waker, int64_t milliseconds) {
    int64_t deadline = clock_steady() + milliseconds;
    pthread_mutex_lock(&waker->lock);
    for (bool early = milliseconds > 0; early && !waker->woken && !waker->stopped;) {
        early = condition_wait_until(&waker->changed, &waker->lock, deadline);
    }
    waker->woken = false;
    bool stopped = waker->stopped;
    pthread_mutex_unlock(&waker->lock);
    return !stopped;
}

void waker_wake(waker *waker) {
    pthread_mutex_lock(&waker->lock);
    waker->woken = true;
    pthread_cond_signal(&waker->changed);
    pthread_mutex_unlock(&waker->lock);
}

void waker_stop(waker *waker) {
    pthread_mutex_lock(&waker->lock);
    waker->stopped = true;
    pthread_cond_broadcast(&waker->changed);
    pthread_mutex_unlock(&waker->lock);
}
