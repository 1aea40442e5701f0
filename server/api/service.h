/* The routes that belong to no game: those about the service itself, and registering a player. */
#pragma once

#include "core/call.h"

extern const api_module service_module;
