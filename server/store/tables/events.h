/* A session's log of events, which only grows, though an erased guest's name is taken out of it. */
#pragma once

#include "store/tables/entries.h"
#include "store/tables/seats.h"

typedef struct store_event {
    int64_t turn; /* the first event's is 1 */
    int64_t made_at;
    const char *move;
    const char *request;
    const char *reply;
    const char *engine; /* empty in an event from release 1.0 */

    /* Stands for this event and all before it. An event from release 1.0 has its time here. */
    int64_t chain;
    int seat;
} store_event;

typedef void store_event_reader(void *context, const store_event *event);

/* Passes the events of turns `first` to `last` to `read`, in order. It may not use the store. */
store_status store_read_events(store *store, const char *id, int64_t first, int64_t last,
                               store_event_reader *read, void *context);

/* How a session ended. */
typedef struct store_ending {
    const char *status;
    int64_t at;
    const store_score *score; /* NULL if it is not known */
    const char *shown_score;  /* JSON for its player's list, or NULL */
    bool is_counted;          /* in its player's tally */
} store_ending;

/* Where a session that is in play stands. */
typedef struct store_course {
    const char *status;
    int64_t deadline; /* when its next move falls due, or 0 */
} store_course;

typedef struct store_new_event {
    const char *id;
    store_event event;
    int64_t follows;  /* the chain of the event before */
    int64_t deadline; /* the session's, as it was when the move was decided */

    /* Each of these may be NULL. */
    const store_score *score;   /* for a ranked session: its score if it goes no further */
    const store_ending *ending; /* if this is the last event */
    const store_course *course; /* if the event changes it */
    const store_seat *guest;    /* whom the event seats */

    bool is_contested; /* an earlier try met a conflict */
} store_new_event;

/* The listener may hear before this returns, and until it has, the event must last. It hears
 * STORE_CONFLICT unless the session is there, has that deadline, and ends with the event that this
 * follows. An event that is not contested may get that answer without having been tried. */
void store_append(store *store, const store_new_event *appended, store_listener listener);

/* About how many bytes of the store the event uses up. So that most moves write just one row, one
 * small event in sixteen stands for all of them. */
int64_t store_room_spent_by(const store_event *event);

/* Writes an ending with no event, for a session that has expired or cannot be read. */
store_status store_end_session(store *store, const char *id, const store_ending *ending);
