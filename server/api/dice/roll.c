#include "dice/routes.h"

#include <string.h>

#include "core/seed.h"
#include "dice/function.h"
#include "dice/refusals.h"

/* The most that each takes in a reply. */
enum { TERM_BYTES = 96, LABEL_BYTES = 88, DIE_BYTES = 72, PART_BYTES = 12 };

/* A roll of more dice than this is left to the threads that compute. */
enum { MOST_HURRIED_DICE = 200 };

static json_t *die_to_json(const parlor_die *die) {
    static const char *const fates[] = {
        [PARLOR_DIE_KEPT] = "kept",
        [PARLOR_DIE_DROPPED] = "dropped",
        [PARLOR_DIE_REROLLED] = "rerolled",
    };
    json_t *parts = die->part_count > 0 ? json_array() : NULL;
    for (size_t i = 0; i < die->part_count; i++) {
        json_array_append_new(parts, json_integer(die->parts[i]));
    }
    return json_pack("{si ss so* so* so*}", "value", die->value, "fate", fates[die->fate], "parts",
                     parts, "rolled", die->rolled == die->value ? NULL : json_integer(die->rolled),
                     "success", die->is_success ? json_true() : NULL);
}

static json_t *term_to_json(const parlor_roll *roll, size_t index) {
    const parlor_term *term = parlor_roll_term(roll, index);
    json_t *dice = json_array();
    for (size_t i = 0; i < term->die_count; i++) {
        json_array_append_new(dice, die_to_json(&term->dice[i]));
    }
    return json_pack("{so ss* sI so}", "span", span_to_json(term->span), "label", term->label,
                     "total", (json_int_t)term->total, "dice", dice);
}

static size_t lists_size(const parlor_roll *roll) {
    size_t bytes = 0;
    const parlor_term *term;
    for (size_t i = 0; (term = parlor_roll_term(roll, i)); i++) {
        bytes += TERM_BYTES + (term->label ? 2 * strlen(term->label) : 0);
        for (size_t j = 0; j < term->die_count; j++) {
            bool was_moved = term->dice[j].rolled != term->dice[j].value;
            bytes += DIE_BYTES + PART_BYTES * (term->dice[j].part_count + (was_moved ? 2 : 0));
        }
    }
    const parlor_label *label;
    for (size_t i = 0; (label = parlor_roll_label(roll, i)); i++) {
        bytes += LABEL_BYTES + 2 * strlen(label->text);
    }
    return bytes;
}

static json_t *roll_to_json(const parlor_roll *roll, const dice_function *function,
                            const parlor_seed *seed, problem *problem) {
    json_t *terms = json_array();
    json_t *labels = json_array();
    json_t *reply = json_pack("{si ss sO so sO so so}", "result", parlor_roll_result(roll), "text",
                              parlor_roll_text(roll), "expression", function->expression, "seed",
                              seed_to_json(seed), "warnings", function->warnings, "labels", labels,
                              "rolls", terms);
    if (!dice_reply_fits(dice_printed_size(reply) + lists_size(roll), "Roll fewer dice.",
                         problem)) {
        json_decref(reply);
        return NULL;
    }
    for (size_t i = 0; parlor_roll_term(roll, i); i++) {
        json_array_append_new(terms, term_to_json(roll, i));
    }
    const parlor_label *label;
    while ((label = parlor_roll_label(roll, json_array_size(labels)))) {
        json_array_append_new(labels, json_pack("{ss so sI}", "label", label->text, "span",
                                                span_to_json(label->span), "value",
                                                (json_int_t)label->value));
    }
    return reply;
}

json_t *dice_roll_reply(const json_t *request, problem *problem) {
    parlor_seed seed;
    dice_function function;
    if (!seed_read(request, &seed, problem) ||
        !dice_function_read(request, dice_expression_limits(), &function, problem)) {
        return NULL;
    }
    uint64_t budget = (uint64_t)json_integer_or(request, "dice_budget", roll_dice.value);
    bool is_trial = api_is_hurried() && budget > MOST_HURRIED_DICE;
    parlor_roll *roll = NULL;
    parlor_shortfall shortfall = {0};
    parlor_error error;
    parlor_status status = parlor_function_roll(
        function.bound, &seed, is_trial ? MOST_HURRIED_DICE : budget, &roll, &shortfall, &error);
    json_t *reply = NULL;
    if (status == PARLOR_OK) {
        reply = roll_to_json(roll, &function, &seed, problem);
    } else if (is_trial && status == PARLOR_DICE_BUDGET_EXHAUSTED) {
        (void)refuse_for_now(problem);
    } else {
        dice_refuse_rolling(problem, &error, shortfall);
    }
    parlor_roll_free(roll);
    dice_function_clear(&function);
    return reply;
}

api_answer dice_roll(api_call *call) {
    return api_json(dice_roll_reply(call->body, &call->problem));
}
