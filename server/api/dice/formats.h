/* An estimate as a reply: JSON, CSV or text. */
#pragma once

#include "core/call.h"

enum { DICE_FORMATS = API_JSON | API_TEXT | API_CSV };

/* Replies with an estimate, taking the reference, or passes on the refusal if that is NULL. CSV
 * needs its outcomes, and text their counts or weights too. */
bool dice_reply_estimate(api_call *call, api_format format, json_t *estimate);
