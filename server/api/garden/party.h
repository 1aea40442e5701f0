/* Garden parties: several Students before one Master. */
#pragma once

#include "core/call.h"

extern const api_kind garden_parties;
