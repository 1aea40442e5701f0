/* What a run puts out, and the results that its caller is given. */
#pragma once

#include "program/machine/machine.h"

/* Each of these adds to the name of the next output. */
void outputs_name_text(machine *self, place where);
void outputs_name_value(machine *self, value shown);

void outputs_add(machine *self, value shown, bool has_name);

/* They are not on the budget's list, but it has counted them. */
parlor_results *outputs_as_results(machine *self);

/* Whether rounding cannot have taken any chance past what is promised. */
bool outputs_are_sure(const machine *self);

/* Ends a run that jitters, unless its outputs agree with the results of the plain one. */
void outputs_confirm(machine *self, const parlor_results *results);
