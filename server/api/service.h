/* The routes that describe the service itself. */
#pragma once

#include "core/call.h"

extern const api_module service_module;
