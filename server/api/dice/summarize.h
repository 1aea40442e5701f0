#pragma once

#include "base/json.h"

/* The estimate of a stored sample: `samples`, and `counts`, each a `value` and its `count`. */
json_t *dice_summarize(int64_t samples, const json_t *counts, const json_t *options,
                       problem *problem);
