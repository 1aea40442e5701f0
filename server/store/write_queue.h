/* Writes that arrive together share a commit. Each writer queues its request. A thread of the queue
 * takes all that has gathered during the commit before, so one wait for the disk serves every move
 * in flight, and a move that comes alone waits for nobody. */
#pragma once

#include <semaphore.h>

/* A driver's own request begins with this. */
typedef struct write_request {
    struct write_request *next;
    void (*done)(struct write_request *request);
    sem_t awaited;
} write_request;

/* Carries out a list of requests, oldest first, and leaves its answer in each. */
typedef void batch_writer(void *context, write_request *first);

typedef struct write_queue write_queue;

/* `name` is the thread's. */
write_queue *write_queue_start(const char *name, batch_writer *write, void *context);

/* Returns at once. The queue's thread calls `done` when the request has been carried out. */
void write_queue_add(write_queue *queue, write_request *request,
                     void (*done)(write_request *request));

/* Returns once the request has been carried out. */
void write_queue_submit(write_queue *queue, write_request *request);

/* Finishes what is queued, and frees the queue. */
void write_queue_stop(write_queue *queue);
