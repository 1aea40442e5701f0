/* What the garden files give to the route table, and that to the server. */
#pragma once

#include "core/call.h"

extern const api_module garden_module;
extern const api_kind garden_parties;

/* budget.c: how hard the solver may work on one question before the answer is `undecided`. */

extern limit solver_conflicts;

/* Where moves are made, this is only enough for an easy question. */
uint32_t garden_budget(void);

/* As problem_from_engine(), but a question that had only that much goes to the compute crew. */
void garden_problem(problem *problem, const parlor_error *error, const char *pointer);

/* calls.c: the calls about rules that need no game. */
api_handler garden_judge;
api_handler garden_explain;
api_handler garden_compare;
api_handler garden_generate;
api_handler garden_draw_rule;

/* review.c */
api_handler garden_review;

/* create.c: creating a garden game, which for a daily garden means finding the day's seed. */
bool garden_prepare_game(api_call *call, json_t *options, new_session *wanted);

/* text.c: a view as plain text, for a terminal or a language model's prompt. */
void garden_write_game(const json_t *view, buffer *out);
void garden_write_party(const json_t *view, buffer *out);
