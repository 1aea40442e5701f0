#include "partition.h"

#include "need.h"

static int compare_groups(const void *first, const void *second) {
    return ((const hand_group *)first)->code - ((const hand_group *)second)->code;
}

partition *partition_by(splitter *split, const hand_group *candidates, parlor_hand guess) {
    size_t count = candidates->count;
    splitter_load(split, candidates->hands, count);
    size_t most_groups = count < FEEDBACK_CODES ? count : FEEDBACK_CODES;
    partition *parts = need(
        malloc(sizeof *parts + most_groups * sizeof *parts->groups + count * sizeof(parlor_hand)));
    parts->wins = splitter_tally(split, guess);
    parts->count = 0;
    for (size_t i = 0; i < count; i++) {
        feedback_code code = split->codes[i];
        if (split->tally[code] > 0) {
            parts->groups[parts->count++] = (hand_group){code, split->tally[code]};
            split->tally[code] = 0;
        }
    }
    qsort(parts->groups, parts->count, sizeof *parts->groups, compare_groups);

    /* A counting sort, in which the tally holds where each group's next hand goes. */
    parlor_hand *sorted = (parlor_hand *)(parts->groups + most_groups);
    size_t start = 0;
    for (hand_group *group = parts->groups; group < parts->groups + parts->count; group++) {
        group->hands = sorted + start;
        split->tally[group->code] = (uint32_t)start;
        start += group->count;
    }
    for (size_t i = 0; i < count; i++) {
        if (split->hands[i].cards != guess.cards) {
            sorted[split->tally[split->codes[i]]++] = split->hands[i];
        }
    }
    for (size_t i = 0; i < parts->count; i++) {
        split->tally[parts->groups[i].code] = 0;
    }
    return parts;
}
