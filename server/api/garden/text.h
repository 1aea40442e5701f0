/* A garden game as plain text, for a terminal or a language model's prompt. */
#pragma once

#include "core/call.h"

void garden_write_view(const json_t *view, buffer *out);
