#pragma once

#include "core/call.h"

extern const api_module number_module;
