/* Each *_test.c is a program of its own, which defines add_tests() and leaves the rest to main.c.
 */
#pragma once

#include <check.h>

#include "common/array.h"

void add_tests(TCase *tests);
