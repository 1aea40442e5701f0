/* The text is made from the JSON view, so it can show nothing that the view does not. */
#include "garden/routes.h"

#include <stdlib.h>

#include "garden/fields.h"

static int number_in(const json_t *object, const char *name) {
    return (int)json_integer_or(object, name, 0);
}

static void add_drawing(const json_t *rows, buffer *out) {
    parlor_garden garden;
    problem fault = {0};
    if (garden_from_json(rows, "", &garden, &fault)) {
        char drawing[PARLOR_GARDEN_TEXT_SIZE];
        parlor_garden_print(&garden, drawing);
        buffer_printf(out, "%s\n", drawing);
    }
    problem_clear(&fault);
}

static void add_entry(const json_t *entry, buffer *out) {
    buffer_printf(out, "Garden %d: %s, ", number_in(entry, "index"),
                  json_text_or(entry, "flag", ""));
    if (json_object_get(entry, "seat")) {
        buffer_printf(out, "built by seat %d\n", number_in(entry, "seat"));
    } else if (json_text_is(entry, "by", "student")) {
        buffer_printf(out, "built by the Student, who predicted %s\n",
                      json_boolean_or(entry, "correct", false) ? "rightly" : "wrongly");
    } else {
        buffer_add(out, "shown by the Master\n");
    }
    add_drawing(json_object_get(entry, "garden"), out);
}

/* A party gives only the counterexample's index. */
static void add_guess(const json_t *guess, buffer *out) {
    buffer_printf(out, "Guess: %s. ", json_text_or(guess, "rule", ""));
    if (json_boolean_or(guess, "correct", false)) {
        buffer_add(out, "Right.\n");
    } else {
        int index = number_in(json_object_get(guess, "counterexample"), "index");
        buffer_printf(out, "Wrong: see garden %d.\n",
                      (int)json_integer_or(guess, "counterexample", index));
    }
}

/* The gardens, hints and guesses so far. */
static void add_play(const json_t *view, buffer *out) {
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
}

/* The rule once it is revealed, and until then what is known of it. */
static void add_secret(const json_t *view, buffer *out) {
    const json_t *reveal = json_object_get(view, "reveal");
    if (reveal) {
        buffer_printf(out, "Rule: %s\n%s\n", json_text_or(reveal, "rule", ""),
                      json_text_or(reveal, "sentence", ""));
    } else if (json_text_or(view, "shapes", NULL)) {
        buffer_printf(out, "The secret: %s\n", json_text_or(view, "shapes", ""));
    }
}

void garden_write_game(const json_t *view, buffer *out) {
    add_play(view, out);
    const json_t *score = json_object_get(view, "score");
    if (json_object_get(view, "reveal")) {
        buffer_printf(out, "Status: %s. Gardens: %d. Guesses: %d. Hints: %d. Strokes: %d.\n",
                      json_text_or(view, "status", ""), number_in(score, "gardens"),
                      number_in(score, "guesses"), number_in(score, "hints"),
                      number_in(score, "strokes"));
        add_secret(view, out);
        return;
    }
    add_secret(view, out);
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

void garden_write_party(const json_t *view, buffer *out) {
    char *printed = json_print(view); /* its lists are json_verbatim() */
    json_t *party = json_loads(printed, 0, NULL);
    free(printed);
    add_play(party, out);
    add_secret(party, out);
    size_t index;
    json_t *seat;
    json_array_foreach(json_object_get(party, "seats"), index, seat) {
        buffer_printf(out, "Seat %d: %s. Pebbles: %d.\n", number_in(seat, "seat"),
                      json_text_or(seat, "name", ""), number_in(seat, "pebbles"));
    }
    if (json_text_is(party, "phase", "predict")) {
        buffer_printf(out, "Round %d: predict this garden's flag.\n", number_in(party, "round"));
        add_drawing(json_object_get(party, "garden"), out);
    } else if (json_text_or(party, "phase", NULL)) {
        buffer_printf(out, "Round %d: seat %d may %s.\n", number_in(party, "round"),
                      number_in(party, "on_turn"), json_text_or(party, "phase", ""));
    } else if (json_text_is(party, "status", "won")) {
        buffer_printf(out, "Status: won by seat %d.\n", number_in(party, "winner"));
    } else {
        buffer_printf(out, "Status: %s.\n", json_text_or(party, "status", ""));
    }
    json_decref(party);
}
