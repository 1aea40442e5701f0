#include "garden/play/student.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Past this many, a garden gets a bit only if it refutes a sixteenth of the sample. */
    BITS_FOR_ANY_GARDEN = 32,
    /* A search is thinned so as to come upon about this many candidates that fit. */
    ENOUGH_FINDS = 16 * STUDENT_SAMPLE,
    /* A search comes near this only if most of what a table tells is in gardens without a bit. */
    MOST_VISITS = 1 << 18,
};

_Static_assert(PARLOR_PARTY_MAX_TABLE >= PARLOR_GARDEN_MAX_MOVES + 2, "a game's table fits too");

static double count_candidates(const catalogue *known, const level_plan *plan) {
    double total = 0;
    for (const shape *each = plan->shapes; each < plan->shapes + plan->shape_count; each++) {
        bool is_symmetric = each->form != JUST_A && each->parts[0].first == each->parts[1].first;
        double product = is_symmetric ? 0.5 : 1;
        for (unsigned i = 0; i < parts_of_form(each->form); i++) {
            condition_range range = range_of(known, each->parts[i]);
            product *= range.end - range.first;
        }
        total += product;
    }
    return total;
}

student *student_new(parlor_garden_level level, size_t capacity, const parlor_seed *seed) {
    student *player = malloc(sizeof *player + 2 * capacity * sizeof *player->sample);
    if (!player) {
        return NULL;
    }
    player->plan = plan_of(level);
    parlor_random_init(&player->random, seed, "student", 0);
    player->studied = player->bits = player->sampled = player->white = 0;
    player->knows_all = false;
    player->capacity = capacity;
    if (player->plan) {
        player->known = catalogue_through(player->plan->used.last);
        memset(player->on_table, 0,
               range_of(player->known, player->plan->used).end * sizeof *player->on_table);
        player->fitting = count_candidates(player->known, player->plan);
    }
    return player;
}

static uint64_t gardens_in_mask(const student *player) {
    return player->bits < 64 ? (UINT64_C(1) << player->bits) - 1 : UINT64_MAX;
}

/* Tries it on the gardens from `first` on, and on all that have a bit. */
static bool fits_from(const student *player, candidate tried, size_t first) {
    if ((candidate_verdicts(tried, player->on_table) ^ player->white) & gardens_in_mask(player)) {
        return false;
    }
    if (player->studied == player->bits) {
        return true;
    }
    parlor_rule rule;
    candidate_to_rule(player->known, tried, &rule);
    for (size_t i = first; i < player->studied; i++) {
        const studied_garden *each = &player->table[i];
        if (!each->has_bit && rule_holds(rule.nodes, &each->squares) != each->follows) {
            return false;
        }
    }
    return true;
}

bool student_finds_fitting(const student *player, candidate tried) {
    return fits_from(player, tried, 0);
}

static void give_bit(student *player, studied_garden *garden) {
    condition_range used = range_of(player->known, player->plan->used);
    for (unsigned i = used.first; i < used.end; i++) {
        bool holds = rule_holds(&player->known->nodes[i], &garden->squares);
        player->on_table[i] |= (uint64_t)holds << player->bits;
    }
    player->white |= (uint64_t)garden->follows << player->bits++;
    garden->has_bit = true;
}

void student_study(student *player, const parlor_garden_entry *entry) {
    size_t index = player->studied++;
    studied_garden *garden = &player->table[index];
    *garden = studied_garden_of(entry);
    if (player->bits < BITS_FOR_ANY_GARDEN) {
        give_bit(player, garden);
    }
    size_t kept = 0;
    for (size_t i = 0; i < player->sampled; i++) {
        if (fits_from(player, player->sample[i], index)) {
            player->sample[kept++] = player->sample[i];
        }
    }
    if (!garden->has_bit && player->bits < 64 && 16 * kept < 15 * player->sampled) {
        give_bit(player, garden);
    }
    if (player->knows_all) {
        player->fitting = (double)kept;
    } else { /* with no sample to go by, it guesses that the garden halves them */
        player->fitting *=
            ((double)kept + 1) / ((double)player->sampled + (player->sampled ? 1 : 2));
    }
    player->sampled = kept;
}

/* A sample in the making, in the room after the Student's present one. */
typedef struct reservoir {
    student *player;
    candidate *kept;
    size_t visits;
    size_t finds;
} reservoir;

static bool keep(void *context, candidate found) {
    reservoir *drawn = context;
    student *player = drawn->player;
    if (student_finds_fitting(player, found)) {
        size_t position = drawn->finds++;
        if (position >= player->capacity) {
            position = parlor_random_below(&player->random, (uint32_t)drawn->finds);
        }
        if (position < player->capacity) {
            drawn->kept[position] = found;
        }
    }
    return ++drawn->visits < MOST_VISITS;
}

/* False if the search had to be given up. The new sample is kept unless it is the smaller. */
static bool sample_with(student *player, size_t stride) {
    reservoir drawn = {player, player->sample + player->capacity};
    size_t skip = parlor_random_below(&player->random, (uint32_t)stride);
    candidate_search search = {
        player->on_table, gardens_in_mask(player), player->white, stride, skip, keep, &drawn};
    if (!search_candidates(player->plan, search)) {
        return false;
    }
    if (drawn.finds >= player->sampled) {
        player->fitting = (double)(drawn.finds * stride);
        player->knows_all = stride == 1 && drawn.finds <= player->capacity;
        player->sampled = drawn.finds < player->capacity ? drawn.finds : player->capacity;
        memcpy(player->sample, drawn.kept, player->sampled * sizeof *drawn.kept);
    }
    return true;
}

void student_resample(student *player) {
    if (player->knows_all) {
        return;
    }
    size_t stride = is_listed(player->plan) ? 1 : (size_t)(player->fitting / ENOUGH_FINDS) | 1;
    while (!sample_with(player, stride)) {
        stride = 8 * stride + 1;
    }
    while (player->sampled < player->capacity && stride > 1) {
        stride = stride / 8 | 1;
        if (!sample_with(player, stride)) {
            return;
        }
    }
}

static void judge_on_repertoire(student *player, size_t index) {
    parlor_rule rule;
    shortlist_rule(&player->simplest, index, &rule);
    verdicts whites = survey_rule(0, &rule);
    for (unsigned word = 0; word < REPERTOIRE_WORDS; word++) {
        player->simplest_on_repertoire[word][index] = whites.words[word];
    }
}

static size_t weight_of(const shortlist *list, size_t index) {
    return (size_t)1 << (list->rules[0].length + SHORTLIST_SPREAD - list->rules[index].length);
}

/* Shares out the places of the sample in proportion to how likely each rule is. */
static bool sample_simplest(student *player) {
    shortlist *list = &player->simplest;
    if (!list_simplest(player->table, player->studied, list)) {
        return false;
    }
    size_t total = 0;
    for (size_t i = 0; i < list->count; i++) {
        total += weight_of(list, i);
    }
    player->sampled = 0;
    for (size_t i = 0, so_far = 0; i < list->count; i++) {
        so_far += weight_of(list, i);
        judge_on_repertoire(player, i);
        while (player->sampled * total < so_far * player->capacity) {
            player->sample[player->sampled++] = (candidate){JUST_A, {(uint16_t)i}};
        }
    }
    return true;
}

bool student_consider(student *player, const parlor_garden_entry *table, size_t count) {
    if (!player->plan) {
        for (; player->studied < count; player->studied++) {
            player->table[player->studied] = studied_garden_of(&table[player->studied]);
        }
        return sample_simplest(player);
    }
    while (player->studied < count) {
        student_study(player, &table[player->studied]);
        /* From here on it takes a sample to tell which gardens deserve a bit. */
        bool runs_low =
            player->bits >= BITS_FOR_ANY_GARDEN && 4 * player->sampled < player->capacity;
        if (runs_low && player->studied < count) {
            student_resample(player);
        }
    }
    student_resample(player);
    return true;
}

/* Adds how many of up to 255 candidates flag each garden white. Eight gardens share a word, with a
 * byte for each. */
static void add_votes(const student *player, const candidate *voters, size_t count,
                      size_t votes[REPERTOIRE]) {
    for (unsigned word = 0; word < REPERTOIRE_WORDS; word++) {
        const uint64_t *conditions = player->plan ? player->known->on_repertoire[word]
                                                  : player->simplest_on_repertoire[word];
        uint64_t totals[8] = {0};
        for (const candidate *each = voters; each < voters + count; each++) {
            uint64_t whites = candidate_verdicts(*each, conditions);
            for (unsigned bit = 0; bit < 8; bit++) {
                totals[bit] += whites >> bit & 0x0101010101010101;
            }
        }
        for (unsigned i = 0; i < 64; i++) {
            votes[64 * word + i] += totals[i % 8] >> (i & ~7U) & 0xFF;
        }
    }
}

static bool is_on_table(const student *player, const parlor_garden *garden) {
    board squares = board_of(garden);
    for (size_t i = 0; i < player->studied; i++) {
        if (memcmp(&player->table[i].squares, &squares, sizeof squares) == 0) {
            return true;
        }
    }
    return false;
}

split student_best_split(const student *player, const candidate *voters, size_t count) {
    size_t votes[REPERTOIRE] = {0};
    for (size_t done = 0; done < count; done += UINT8_MAX) {
        add_votes(player, voters + done, count - done < UINT8_MAX ? count - done : UINT8_MAX,
                  votes);
    }
    const parlor_garden *repertoire = survey_gardens(0);
    split best = {0};
    for (size_t i = 0; i < REPERTOIRE; i++) {
        size_t minority = 2 * votes[i] < count ? votes[i] : count - votes[i];
        /* All that fit the table agree on its gardens. */
        if (minority ? minority >= best.minority
                     : !best.garden && !is_on_table(player, &repertoire[i])) {
            best = (split){&repertoire[i], votes[i], minority};
        }
    }
    return best;
}

bool student_finds_worthwhile(const student *player, split best) {
    return 100 * best.minority >= WORTHWHILE_PERCENT * player->sampled;
}

static void spell_out(const student *player, candidate chosen, parlor_rule *rule) {
    if (player->plan) {
        candidate_to_rule(player->known, chosen, rule);
    } else {
        shortlist_rule(&player->simplest, chosen.parts[0], rule);
    }
}

size_t student_count_white(const student *player, const candidate *voters, size_t count,
                           const parlor_garden *garden) {
    board squares = board_of(garden);
    size_t white = 0;
    for (size_t i = 0; i < count; i++) {
        parlor_rule rule;
        spell_out(player, voters[i], &rule);
        white += rule_holds(rule.nodes, &squares);
    }
    return white;
}

bool student_predicts_white(const student *player, const parlor_garden *garden) {
    return 2 * student_count_white(player, player->sample, player->sampled, garden) >=
           player->sampled;
}

void student_suspect(student *player, parlor_rule *rule) {
    size_t at = player->plan ? parlor_random_below(&player->random, (uint32_t)player->sampled) : 0;
    spell_out(player, player->sample[at], rule);
}
