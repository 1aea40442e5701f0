#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "fixtures.h"
#include "support/suite.h"

static const char *const squares[][2] = {
    {"", "empty"},
    {" \t", "empty"},
    {"EMPTIES", "empty"},
    {"Ponds", "water"},
    {"stone,small,GRAY", "small grey stone"},
    {"Buddha Statue_large-white", "large white buddha"},
    {"black budhas, small", "small black buddha"},
    {"\xEF\xBB\xBFlarge\xC2\xA0grey\xE2\x80\x93rocks\r\n", "large grey stone"},
    {"small white statues", "small white buddha"},
};

START_TEST(a_square_is_read_as_people_write_it) {
    parlor_square square;
    ck_assert(!parlor_square_parse(squares[_i][0], &square, NULL));
    ck_assert_str_eq(parlor_square_name(square), squares[_i][1]);
}
END_TEST

START_TEST(every_square_reads_back_from_its_name) {
    parlor_square square;
    ck_assert(!parlor_square_parse(parlor_square_name((parlor_square)_i), &square, NULL));
    ck_assert_int_eq(square, _i);
}
END_TEST

static const char *const bad_squares[][2] = {
    {"large buddha", "needs a colour"},
    {"white plant", "needs a size"},
    {"small white", "needs a type"},
    {"small large white plant", "both Small and Large"},
    {"small water", "both Small and Water"},
    {"water empty", "both Water and Empty"},
    {"small grey gray rock", "Grey twice"},
    {"small whte plant", "nearest is \"White\""},
    {"small/white/plant", "\"/\" has no place"},
    {"water\x01", "U+0001"},
};

START_TEST(a_bad_square_is_told_what_is_wrong) {
    parlor_square square;
    parlor_error error;
    ck_assert_int_eq(parlor_square_parse(bad_squares[_i][0], &square, &error), PARLOR_BAD_GARDEN);
    ck_assert_msg(strstr(error.message, bad_squares[_i][1]), "%s", error.message);
}
END_TEST

#define BORDER "+-----+-----+-----+-----+\n"
#define BLANK "|     |     |     |     |\n"
#define EMPTY_ROW BLANK BLANK BLANK BORDER
#define TOP_ROW                                                                                    \
    BORDER "|     |Small|     |Large|\n"                                                           \
           "|Water|White|     |Grey |\n"                                                           \
           "|     |Budha|     |Stone|\n" BORDER

START_TEST(a_garden_is_drawn) {
    char drawing[PARLOR_GARDEN_TEXT_SIZE];
    parlor_garden_print(&(parlor_garden){{1, 2, 0, 19}}, drawing);
    ck_assert_str_eq(drawing, TOP_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW);
}
END_TEST

static const char *const line_ends[] = {"\n", "\r\n", "\r", " \n\t  ", "\n\n", "\n\xC2\xA0"};

START_TEST(a_drawing_reads_back_however_its_lines_end) {
    parlor_random random = stream_for("drawings", (uint64_t)_i);
    for (unsigned pieces = 0; pieces <= PARLOR_GARDEN_SQUARES; pieces++) {
        parlor_garden garden = random_garden(pieces, &random);
        char drawing[PARLOR_GARDEN_TEXT_SIZE];
        parlor_garden_print(&garden, drawing);
        buffer saved = {0};
        buffer_printf(&saved, "\xEF\xBB\xBF%s", line_ends[_i]);
        for (const char *at = drawing; *at; at++) {
            buffer_add(&saved, *at == '\n' ? line_ends[_i] : (char[]){*at, 0});
        }
        parlor_garden read;
        ck_assert(!parlor_garden_parse(saved.text, &read, NULL));
        ck_assert(same_garden(&garden, &read));
        buffer_free(&saved);
    }
}
END_TEST

static const char *const bad_drawings[][2] = {
    {"", "0 of its 17 lines"},
    {"water", "Line 1 of the drawing should be the border"},
    {TOP_ROW EMPTY_ROW EMPTY_ROW, "13 of its 17 lines"},
    {TOP_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW, "Line 18 comes after"},
    {"\r\n\r\n" TOP_ROW BLANK BLANK BORDER, "Line 10 of the drawing should hold four squares"},
    {TOP_ROW "|     |     |     |\n", "Line 6"},
    {TOP_ROW "|     |Smal |     |     |\n", "row 2, column 2 of the drawing: \"Smal\""},
    {TOP_ROW EMPTY_ROW EMPTY_ROW "|||Large||\n" BLANK BLANK BORDER,
     "row 4, column 3 of the drawing: The square needs a colour"},
};

START_TEST(a_bad_drawing_is_told_where) {
    parlor_garden garden;
    parlor_error error;
    ck_assert_int_eq(parlor_garden_parse(bad_drawings[_i][0], &garden, &error), PARLOR_BAD_GARDEN);
    ck_assert_msg(strstr(error.message, bad_drawings[_i][1]), "%s", error.message);
    ck_assert_int_eq(parlor_garden_parse(bad_drawings[_i][0], &garden, NULL), PARLOR_BAD_GARDEN);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_square_is_read_as_people_write_it, 0, COUNT_OF(squares));
    tcase_add_loop_test(tests, every_square_reads_back_from_its_name, 0, PARLOR_SQUARE_KINDS);
    tcase_add_loop_test(tests, a_bad_square_is_told_what_is_wrong, 0, COUNT_OF(bad_squares));
    tcase_add_test(tests, a_garden_is_drawn);
    tcase_add_loop_test(tests, a_drawing_reads_back_however_its_lines_end, 0, COUNT_OF(line_ends));
    tcase_add_loop_test(tests, a_bad_drawing_is_told_where, 0, COUNT_OF(bad_drawings));
}
