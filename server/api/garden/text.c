/* The text is made from the JSON view, so it can show nothing that the view does not. */
#include "garden/routes.h"

#include "garden/fields.h"

static int number_in(const json_t *object, const char *name) {
    return (int)json_integer_or(object, name, 0);
}

static void add_entry(const json_t *entry, buffer *out) {
    buffer_printf(out, "Garden %d: %s, ", number_in(entry, "index"),
                  json_text_or(entry, "flag", ""));
    if (json_text_is(entry, "by", "student")) {
        buffer_printf(out, "built by the Student, who predicted %s\n",
                      json_boolean_or(entry, "correct", false) ? "rightly" : "wrongly");
    } else {
        buffer_add(out, "shown by the Master\n");
    }
    parlor_garden garden;
    problem fault = {0};
    if (garden_from_json(json_object_get(entry, "garden"), "", &garden, &fault)) {
        char drawing[PARLOR_GARDEN_TEXT_SIZE];
        parlor_garden_print(&garden, drawing);
        buffer_printf(out, "%s\n", drawing);
    }
    problem_clear(&fault);
}

static void add_guess(const json_t *guess, buffer *out) {
    const json_t *counterexample = json_object_get(guess, "counterexample");
    buffer_printf(out, "Guess: %s. ", json_text_or(guess, "rule", ""));
    if (json_is_object(counterexample)) {
        buffer_printf(out, "Wrong: see garden %d.\n", number_in(counterexample, "index"));
    } else {
        buffer_add(out, "Right.\n");
    }
}

static void add_standing(const json_t *view, buffer *out) {
    const json_t *score = json_object_get(view, "score");
    const json_t *reveal = json_object_get(view, "reveal");
    if (reveal) {
        buffer_printf(out, "Status: %s. Gardens: %d. Guesses: %d. Hints: %d. Strokes: %d.\n",
                      json_text_or(view, "status", ""), number_in(score, "gardens"),
                      number_in(score, "guesses"), number_in(score, "hints"),
                      number_in(score, "strokes"));
        buffer_printf(out, "Rule: %s\n%s\n", json_text_or(reveal, "rule", ""),
                      json_text_or(reveal, "sentence", ""));
        return;
    }
    if (json_text_or(view, "shapes", NULL)) {
        buffer_printf(out, "The secret: %s\n", json_text_or(view, "shapes", ""));
    }
    buffer_printf(out, "Strokes: %d. ", number_in(view, "strokes"));
    if (json_boolean_or(view, "can_guess", false)) {
        buffer_add(out, "You may guess the rule.");
    } else {
        buffer_printf(out, "Right predictions still needed before a guess: %d.",
                      number_in(view, "predictions_needed"));
    }
    buffer_printf(out, " Hints left: %d. Moves left: %d.\n", number_in(view, "hints_left"),
                  number_in(view, "moves_left"));
}

void garden_write_view(const json_t *view, buffer *out) {
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(view, "table"), index, item) {
        add_entry(item, out);
    }
    json_array_foreach(json_object_get(view, "hints"), index, item) {
        buffer_printf(out, "Hint: %s\n", json_text_or(item, "text", ""));
    }
    json_array_foreach(json_object_get(view, "guesses"), index, item) {
        add_guess(item, out);
    }
    add_standing(view, out);
}
