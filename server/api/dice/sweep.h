/* A sweep: one estimate's summary for each value of one or two variables. */
#pragma once

#include "core/call.h"

/* `request` is the call's body, or its query. */
bool dice_sweep(api_call *call, json_t *request);
