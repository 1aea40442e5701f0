/* Working out a joint (joint.h). */
#pragma once

#include "exact/joint/stocks.h"

/* The ways that a named pool can come out, by number. */
typedef struct joint_cases {
    states results;
    states links;
} joint_cases;

/* The odds of the number that is read; or, if the pool is named, of the `cases` that it fills in.
 */
odds odds_of_joint(const joint_layout *layout, const joint_setting *setting, joint_cases *cases,
                   meter *work);

/* What a slot lacks in the case in hand, for a fault that counts only if the slot is read. */
typedef enum slot_lack { LACKS_NOTHING, LACKS_SUM, LACKS_ALL } slot_lack;

/* Gives the nodes that are read or listed what they have in one case. */
void joint_cases_load(const joint_cases *cases, const joint_layout *layout, size_t number,
                      int32_t *values, dice_set_list *lists, slot_lack *lacks);

void joint_cases_clear(joint_cases *cases);
