/* Writes that arrive together share a commit. Each writer queues its request and waits. A thread of
 * the queue takes all that has gathered during the commit before, so one wait for the disk serves
 * every move in flight, and a move that comes alone waits for nobody. */
#pragma once

#include <semaphore.h>

/* A driver's own request begins with this. It lives on the stack of the thread that waits. */
typedef struct write_request {
    struct write_request *next;
    sem_t done;
} write_request;

/* Carries out a list of requests, oldest first, and leaves its answer in each. */
typedef void batch_writer(void *context, write_request *first);

typedef struct write_queue write_queue;

/* `name` is the thread's. */
write_queue *write_queue_start(const char *name, batch_writer *write, void *context);

/* Returns once the request has been carried out. */
void write_queue_submit(write_queue *queue, write_request *request);

/* Finishes what is queued, and frees the queue. */
void write_queue_stop(write_queue *queue);
