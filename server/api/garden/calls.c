#include <stdlib.h>

#include "base/memory.h"
#include "core/seed.h"
#include "garden/fields.h"
#include "garden/routes.h"

api_answer garden_judge(api_call *call) {
    json_t *reply = NULL;
    parlor_garden garden;
    parlor_rule *rule = rule_from_field_on_loop(call->body, "rule", &call->problem);
    if (rule && garden_from_json(json_object_get(call->body, "garden"), "/garden", &garden,
                                 &call->problem)) {
        bool follows = parlor_rule_judge(rule, &garden);
        reply = json_pack("{so sb ss}", "rule", rule_to_json(rule), "follows", follows, "flag",
                          flag_name(follows));
    }
    parlor_rule_free(rule);
    return api_json(reply);
}

api_answer garden_explain(api_call *call) {
    json_t *reply = NULL;
    size_t count = 0;
    parlor_rule *rule = rule_from_field(call->body, "rule", &call->problem);
    parlor_garden *gardens =
        rule ? gardens_from_field(call->body, "gardens", &count, &call->problem) : NULL;
    if (gardens) {
        json_t *flags = json_array();
        for (size_t i = 0; i < count; i++) {
            json_array_append_new(flags,
                                  json_string(flag_name(parlor_rule_judge(rule, &gardens[i]))));
        }
        reply = json_pack("{so so so so}", "rule", rule_to_json(rule), "sentence",
                          rule_to_sentence(rule), "tree", rule_to_tree(rule), "flags", flags);
    }
    free(gardens);
    parlor_rule_free(rule);
    return api_json(reply);
}

static json_t *compare(const parlor_rule *a, const parlor_rule *b, const parlor_seed *seed,
                       problem *problem) {
    parlor_random random;
    parlor_random_init(&random, seed, "compare", 0);
    parlor_comparison result;
    parlor_error error;
    if (parlor_rule_compare(a, b, garden_budget(), &random, &result, &error)) {
        problem_from_engine(problem, &error, NULL);
        return NULL;
    }
    const parlor_garden *garden = &result.counterexample;
    json_t *counterexample =
        result.equivalent
            ? json_null()
            : json_pack("{so sb sb}", "garden", garden_to_json(garden), "follows_a",
                        parlor_rule_judge(a, garden), "follows_b", parlor_rule_judge(b, garden));
    return json_pack("{sb so so}", "equivalent", result.equivalent, "counterexample",
                     counterexample, "seed", seed_to_json(seed));
}

api_answer garden_compare(api_call *call) {
    parlor_seed seed;
    parlor_rule *a = rule_from_field(call->body, "a", &call->problem);
    parlor_rule *b = a ? rule_from_field(call->body, "b", &call->problem) : NULL;
    bool read = b && seed_read(call->body, &seed, &call->problem);
    json_t *reply = read ? compare(a, b, &seed, &call->problem) : NULL;
    parlor_rule_free(a);
    parlor_rule_free(b);
    return api_json(reply);
}

static json_t *generate(const parlor_garden_order *order, const parlor_seed *seed,
                        problem *problem) {
    parlor_random random;
    parlor_random_init(&random, seed, "generate", 0);
    parlor_garden *gardens = allocate(order->count * sizeof *gardens);
    size_t found;
    parlor_error error;
    json_t *reply = NULL;
    if (parlor_garden_generate(order, garden_budget(), &random, gardens, &found, &error)) {
        problem_from_engine(problem, &error, NULL);
    } else {
        json_t *list = json_array();
        for (size_t i = 0; i < found; i++) {
            json_array_append_new(list, garden_to_json(&gardens[i]));
        }
        reply = json_pack("{so sb so}", "gardens", list, "exhausted", found < order->count, "seed",
                          seed_to_json(seed));
    }
    free(gardens);
    return reply;
}

api_answer garden_generate(api_call *call) {
    parlor_seed seed;
    size_t avoid_count = 0;
    parlor_rule *rule = rule_from_field(call->body, "rule", &call->problem);
    parlor_garden *avoid =
        rule ? gardens_from_field(call->body, "avoid", &avoid_count, &call->problem) : NULL;
    parlor_garden_order order = {
        .rule = rule,
        .follows = json_boolean_or(call->body, "follows", true),
        .count = (size_t)json_integer_or(call->body, "count", 1),
        .avoid = avoid,
        .avoid_count = avoid_count,
    };
    bool read = avoid && seed_read(call->body, &seed, &call->problem);
    json_t *reply = read ? generate(&order, &seed, &call->problem) : NULL;
    free(avoid);
    parlor_rule_free(rule);
    return api_json(reply);
}

api_answer garden_draw_rule(api_call *call) {
    parlor_seed seed;
    if (!seed_read(call->body, &seed, &call->problem)) {
        return API_REFUSED;
    }
    parlor_garden_level level = garden_level_of(call->body);
    parlor_random random = garden_opening_stream(level, &seed);
    parlor_rule *rule;
    parlor_error error;
    if (parlor_rule_draw(level, &random, &rule, &error)) {
        return api_refusal(refuse_engine(&call->problem, &error, "/level"));
    }
    json_t *reply = json_pack("{so so}", "rule", rule_to_json(rule), "seed", seed_to_json(&seed));
    json_object_update_new(reply, garden_level_to_json(level));
    parlor_rule_free(rule);
    return api_json(reply);
}
