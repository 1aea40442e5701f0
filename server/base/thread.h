/* Starting threads, and the waker that a background thread sleeps on. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdint.h>

/* Ends the process if no thread can be had. `name`, of at most 15 bytes, shows in top and gdb. */
pthread_t thread_start(const char *name, void *(*run)(void *), void *argument);

/* Lets moves go first: lowers the priority of this thread, and of any that it starts. */
void thread_yield_to_moves(void);

/* A condition variable whose timeouts are on clock_steady(). */
void condition_init(pthread_cond_t *condition);

/* Waits for a signal, and is false if `deadline` came first. */
bool condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline);

/* sem_wait(), whatever signals come. */
void semaphore_wait(sem_t *semaphore);

typedef struct waker {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool woken;
    bool stopped;
} waker;

void waker_init(waker *waker);
void waker_destroy(waker *waker);

/* Sleeps until it is woken or `milliseconds` pass. False once the waker is stopped. */
bool waker_wait(waker *waker, int64_t milliseconds);

/* Wakes one sleeper, or the next to come. */
void waker_wake(waker *waker);

/* Wakes every sleeper, for good. */
void waker_stop(waker *waker);
