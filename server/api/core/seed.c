#include "core/seed.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/token.h"
#include "base/unicode.h"

/* A larger real may not be the number that was written. */
#define MOST_EXACT_REAL 0x1p53

bool seed_read(const json_t *request, parlor_seed *seed, problem *problem) {
    const json_t *given = json_object_get(request, "seed");
    char text[HEX32_SIZE];
    if (!given) {
        token_draw(text);
    } else if (json_is_integer(given)) {
        snprintf(text, sizeof text, "%" JSON_INTEGER_FORMAT, json_integer_value(given));
    } else if (json_is_whole(given) && fabs(json_real_value(given)) <= MOST_EXACT_REAL) {
        snprintf(text, sizeof text, "%" JSON_INTEGER_FORMAT, (json_int_t)json_real_value(given));
    } else if (!json_is_string(given)) {
        return refuse_field(problem, "/seed",
                            "`seed` must be text or a whole number, such as \"my game\" or 42.");
    }
    char *composed = unicode_compose(json_is_string(given) ? json_string_value(given) : text);
    *seed = parlor_seed_from_text(composed);
    free(composed);
    return true;
}

json_t *seed_to_json(const parlor_seed *seed) {
    char text[PARLOR_SEED_TEXT_SIZE];
    parlor_seed_to_text(seed, text);
    return json_string(text);
}

parlor_random seed_stream(const char *seed, const char *purpose, int64_t turn) {
    parlor_seed bytes = parlor_seed_from_text(seed);
    parlor_random random;
    parlor_random_init(&random, &bytes, purpose, (uint64_t)turn);
    return random;
}
