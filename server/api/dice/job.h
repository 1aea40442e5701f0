/* An estimate as a session: it has no secret, and its one event is its end. */
#pragma once

#include "session/kind.h"

extern const session_kind dice_job_kind;
