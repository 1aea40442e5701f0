/* What a joint's lots do with the dice of one face, as a short list of steps on a state's key. */
#pragma once

#include "exact/joint/stocks.h"

typedef enum step_kind {
    STEP_TAKE, /* begins the lot `other` with what has been given to it */
    STEP_VIEW, /* begins with what the lot `other` left */
    STEP_KEEP_FIRST,
    STEP_DROP_FIRST,
    STEP_KEEP_LAST,
    STEP_DROP_LAST,
    STEP_KEEP_VALUES,
    STEP_KEEP_SETS,
    STEP_DROP_MATCHING, /* as many as the lot `other` left */
    STEP_LEAVE,         /* notes the dice as what the lot `other` left */
    STEP_GIVE,          /* adds them to the lot `other` */

    /* From here on, its field is a part of the result. */
    STEP_SUM,
    STEP_WIDE_SUM, /* of 64 bits, in two fields; its results are the sum, and whether it overflowed
                    */
    STEP_COUNT,
    STEP_COUNT_SETS,
    STEP_COUNT_PAIRS, /* the next field is how many more dice it has had than the lot `other` */
    STEP_LARGEST_SET,
    STEP_LONGEST_RUN, /* the next field is the run in hand */
    STEP_LIST,        /* its field is 0, or 1 more than the number of a link */
} step_kind;

typedef struct joint_step {
    step_kind kind;
    uint32_t other; /* a lot */
    size_t field;   /* counted back from the end of a key */
    dice_op test;
    int32_t operand;
    bool passes;     /* the face in hand does the test */
    bool is_assumed; /* its field must end as the steps' `assumption` */
} joint_step;

/* A link of a list is the list before it, a value and a number of dice. */
enum { LINK_WIDTH = 3 };

typedef struct joint_steps {
    joint_step *steps;
    size_t count;
    size_t fields;
    int32_t assumption;
    int32_t face;
    bool follows_neighbour; /* the face before was just 1 away */
    states *links;          /* borrowed; to be set before any step runs */
} joint_steps;

joint_steps joint_steps_open(const joint_layout *layout, const joint_setting *setting,
                             int32_t assumption);

/* Gives the stocks' states what the keeps and drops start from, making one for each guess. */
void joint_steps_begin(const joint_steps *self, joint_stocks *stocks, meter *work);

/* Whether every test says of `face` what it says of the face in hand. */
bool joint_steps_agree_on(const joint_steps *self, int32_t face);
void joint_steps_turn_to(joint_steps *self, int32_t face);

/* `dice` has, by lot, how many of its own dice show the face, and is used up. `end` is just past
 * the key. False if the state has guessed wrongly. */
bool joint_steps_run(joint_steps *self, int32_t *dice, int32_t *end);

/* Writes a finished state's results in the order of the lots; false if it guessed wrongly. */
bool joint_steps_finish(const joint_steps *self, const int32_t *end, int32_t *results);
