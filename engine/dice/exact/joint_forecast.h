/* A forecast for a joint (joint.h), from bounds on the number of its states. */
#pragma once

#include "exact/forecast.h"

/* `inputs` has the forecasts so far, by task. */
forecast forecast_joint(const program *compiled, const joint_layout *layout, const forecast *inputs,
                        cost *price);
