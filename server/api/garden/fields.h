/* Gardens, flags, rules and levels between JSON and the engine. */
#pragma once

#include <parlor/garden.h>

#include "base/problem.h"

/* Reads rows of squares or a drawing. `pointer` says where `given` is in the request. */
bool garden_from_json(const json_t *given, const char *pointer, parlor_garden *garden,
                      problem *problem);
json_t *garden_to_json(const parlor_garden *garden);

/* Reads the list in a request's field, which may be absent. The caller frees it; NULL refuses. */
parlor_garden *gardens_from_field(const json_t *request, const char *name, size_t *count,
                                  problem *problem);

bool flag_from_field(const json_t *object, const char *name, bool *follows, problem *problem);
const char *flag_name(bool follows);

/* The caller frees the rule; NULL refuses, with the `readings` that the text may have. */
parlor_rule *rule_from_field(const json_t *request, const char *name, problem *problem);
/* The same for a route that runs on a network loop, which reads no English. */
parlor_rule *rule_from_field_on_loop(const json_t *request, const char *name, problem *problem);

json_t *rule_to_json(const parlor_rule *rule);
json_t *rule_to_sentence(const parlor_rule *rule);
json_t *rule_in_words(const parlor_rule *rule); /* both: {"rule", "sentence"} */
json_t *rule_to_tree(const parlor_rule *rule);

/* A request's `rulebook` and `level`, or their defaults. The number is 0 if it has a `rule` of its
 * own, or if there is no such level. */
parlor_garden_level garden_level_of(const json_t *request);
const char *garden_rulebook_name(parlor_rulebook rulebook);

/* `level`, `rulebook` and `par`, which are null for a rule of one's own. */
json_t *garden_level_to_json(parlor_garden_level level);

/* The stream that gives a game's secret, and then its opening. Each level has its own, so that one
 * seed's secrets tell nothing of each other. */
parlor_random garden_opening_stream(parlor_garden_level level, const parlor_seed *seed);
