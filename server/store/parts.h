/* The parts that jobs and results play in a session's transactions. */
#pragma once

#include "store/sessions.h"
#include "store/sql.h"

bool jobs_have_room(sql_link *link, const store_new_session *session);
void jobs_enqueue(sql_link *link, const store_new_session *session);
void jobs_dequeue(sql_link *link, const char *id);

store_status results_open(sql_link *link, const store_new_session *session);
void results_record(sql_link *link, const char *id, const store_score *tally);

/* Does nothing unless the session has an open result. */
void results_close(sql_link *link, const char *id);
