/* Making a call, whatever has carried it here. */
#pragma once

#include "api/router.h"

/* Identifies the caller, checks the values against the endpoint's schemas, and runs its handler.
 * A query or a body that could not be read is NULL, with the reason in the call's problem. */
api_answer api_invoke(api_call *call, const endpoint *endpoint);
