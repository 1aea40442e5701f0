#include "store/write_queue.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"

struct write_queue {
    batch_writer *write;
    void *context;
    pthread_t thread;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    write_request *first;
    write_request **end;
    bool stopping;
};

/* NULL once the queue is empty and stopping. */
static write_request *take_batch(write_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    while (!queue->first && !queue->stopping) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    }
    write_request *batch = queue->first;
    queue->first = NULL;
    queue->end = &queue->first;
    pthread_mutex_unlock(&queue->lock);
    return batch;
}

static void *write_batches(void *argument) {
    write_queue *queue = argument;
    for (write_request *batch; (batch = take_batch(queue));) {
        queue->write(queue->context, batch);
        for (write_request *next; batch; batch = next) {
            next = batch->next;
            batch->done(batch);
        }
    }
    return NULL;
}

write_queue *write_queue_start(const char *name, batch_writer *write, void *context) {
    write_queue *queue = allocate(sizeof *queue);
    *queue = (write_queue){write, context, .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER, .end = &queue->first};
    queue->thread = thread_start(name, write_batches, queue);
    return queue;
}

void write_queue_add(write_queue *queue, write_request *request,
                     void (*done)(write_request *request)) {
    request->next = NULL;
    request->done = done;
    pthread_mutex_lock(&queue->lock);
    *queue->end = request;
    queue->end = &request->next;
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_signal(&queue->changed);
}

static void wake_waiter(write_request *request) {
    sem_post(&request->awaited);
}

void write_queue_submit(write_queue *queue, write_request *request) {
    sem_init(&request->awaited, 0, 0);
    write_queue_add(queue, request, wake_waiter);
    semaphore_wait(&request->awaited);
    sem_destroy(&request->awaited);
}

void write_queue_stop(write_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    pthread_join(queue->thread, NULL);
    free(queue);
}
