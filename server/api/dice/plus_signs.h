/* In a URL a bare `+` stands for a space, but people type `?expression=2d6+3` all the same. */
#pragma once

#include "core/call.h"

/* Leaves the query's `expression` as the one reading that parses, or refuses it. */
bool dice_settle_plus_signs(api_call *call);
