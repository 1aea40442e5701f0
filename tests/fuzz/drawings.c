/* Any text is refused as a drawing, or is a garden whose own drawing reads back the same. So too
 * for the words of one square. */
#include <parlor/garden.h>
#include <string.h>

#include "harness/target.h"

static void try_drawing(const char *text) {
    parlor_garden garden;
    parlor_error error;
    if (parlor_garden_parse(text, &garden, &error) != PARLOR_OK) {
        require_clear_refusal(&error, PARLOR_BAD_GARDEN, text);
        return;
    }
    char drawing[PARLOR_GARDEN_TEXT_SIZE];
    parlor_garden again;
    parlor_garden_print(&garden, drawing);
    require(parlor_garden_parse(drawing, &again, NULL) == PARLOR_OK);
    require(memcmp(&garden, &again, sizeof garden) == 0);
}

static void try_square(const char *text) {
    parlor_square square;
    parlor_error error;
    if (parlor_square_parse(text, &square, &error) != PARLOR_OK) {
        require_clear_refusal(&error, PARLOR_BAD_GARDEN, text);
        return;
    }
    parlor_square again;
    require(square < PARLOR_SQUARE_KINDS);
    require(parlor_square_parse(parlor_square_name(square), &again, NULL) == PARLOR_OK);
    require(again == square);
}

void try_input(const char *text, size_t length) {
    (void)length;
    try_drawing(text);
    try_square(text);
}
