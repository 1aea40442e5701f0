#include "cards/house/splitter.h"

#include <stdlib.h>

splitter *splitter_new(const card_kernel *kernel, int size, size_t capacity, group_weight *weigh) {
    size_t padded = kernel_padded(capacity);
    splitter *split = calloc(1, sizeof *split);
    if (!split) {
        return NULL;
    }
    split->kernel = kernel;
    split->weigh = weigh;
    split->codes = malloc(padded * sizeof *split->codes);
    split->labels = malloc(capacity * sizeof *split->labels);
    split->weights = malloc((capacity + 1) * sizeof *split->weights);
    split->columns.size = size;
    split->columns.cards[0] = malloc(padded * (size_t)size);
    if (!split->codes || !split->labels || !split->weights || !split->columns.cards[0]) {
        splitter_free(split);
        return NULL;
    }
    for (int column = 1; column < size; column++) {
        split->columns.cards[column] = split->columns.cards[column - 1] + padded;
    }
    split->weights[split->weights_known++] = 0;
    return split;
}

void splitter_free(splitter *split) {
    if (split) {
        free(split->codes);
        free(split->labels);
        free(split->weights);
        free(split->columns.cards[0]);
        free(split);
    }
}

void splitter_load(splitter *split, const parlor_hand *hands, size_t count) {
    split->hands = hands;
    split->is_labelled = false;
    hand_columns_fill(&split->columns, hands, count);
    for (; split->weights_known <= count; split->weights_known++) {
        split->weights[split->weights_known] =
            split->weigh(split->columns.size, split->weights_known);
    }
}

bool splitter_tally(splitter *split, parlor_hand guess) {
    probe prepared;
    probe_init(&prepared, guess);
    split->kernel->encode(&prepared, &split->columns, split->codes);
    const feedback_code *end = split->codes + split->columns.count;
#pragma GCC unroll 4
    for (const feedback_code *code = split->codes; code < end; code++) {
        split->tally[*code]++;
    }
    uint32_t *winners = &split->tally[feedback_full_marks(split->columns.size)];
    bool wins = *winners > 0;
    *winners = 0;
    return wins;
}

static uint64_t settle(splitter *split, size_t code) {
    uint64_t weight = split->weights[split->tally[code]];
    split->tally[code] = 0;
    return weight;
}

uint64_t splitter_score(splitter *split, parlor_hand guess) {
    splitter_tally(split, guess);
    uint64_t score = 0;
    /* Reach the groups through the candidates or through the codes, whichever are fewer. */
    size_t codes = feedback_full_marks(split->columns.size);
    if (split->columns.count < codes) {
        const feedback_code *end = split->codes + split->columns.count;
#pragma GCC unroll 4
        for (const feedback_code *code = split->codes; code < end; code++) {
            score += settle(split, *code);
        }
    } else {
        for (size_t code = 0; code < codes; code++) {
            score += settle(split, code);
        }
    }
    return score;
}

/* Each suit is known by a hash of all that the candidates hold in it, and not by its name. */
static void label_candidates(splitter *split) {
    uint64_t suit_labels[SUITS] = {0};
    for (size_t i = 0; i < split->columns.count; i++) {
        for (int suit = 0; suit < SUITS; suit++) {
            suit_labels[suit] += scramble(hand_holding(split->hands[i], suit));
        }
    }
    for (size_t i = 0; i < split->columns.count; i++) {
        uint64_t label = 0;
        for (int suit = 0; suit < SUITS; suit++) {
            label += scramble(suit_labels[suit] + hand_holding(split->hands[i], suit));
        }
        split->labels[i] = (uint32_t)label;
    }
    split->is_labelled = true;
}

uint64_t splitter_fingerprint(splitter *split) {
    if (!split->is_labelled) {
        label_candidates(split);
    }
    for (size_t i = 0; i < split->columns.count; i++) {
        split->tally[split->codes[i]] += split->labels[i];
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < split->columns.count; i++) {
        sum += scramble(split->tally[split->codes[i]]);
        split->tally[split->codes[i]] = 0;
    }
    return sum;
}
