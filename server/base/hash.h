/* uthash, which here runs out of memory as the rest of the daemon does. */
#pragma once

#include <stdlib.h>

#include "base/memory.h"

#define uthash_malloc(size) must_have(malloc(size))
#include <uthash.h>
