#include "student.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fixtures.h"

enum {
    MOST_IDEAS = 512,
    REPERTOIRE = 512, /* the gardens that the Student can think of */
    SAMPLE = 128,
    /* It guesses rather than build a garden that would rule out less than this share. */
    WORTHWHILE_PERCENT = 10,
};

typedef enum idea_kind { COUNT = 1, ABSENCE = 2, RELATION = 4 } idea_kind;

/* An atom that a secret may have. */
typedef struct idea {
    idea_kind kind;
    char text[32];
    parlor_rule *rule;
    uint64_t on_table;
    uint8_t *on_repertoire;
} idea;

typedef enum shape { ONE, NOT, AND, OR, AND_NOT, XOR, AND_THEN_OR, OR_THEN_AND } shape;

typedef struct hypothesis {
    shape form;
    const idea *a;
    const idea *b;
    const idea *c;
} hypothesis;

typedef struct student {
    unsigned level;
    idea ideas[MOST_IDEAS];
    size_t idea_count;
    parlor_garden repertoire[REPERTOIRE];
    uint8_t verdicts[MOST_IDEAS][REPERTOIRE]; /* apart, so that the ideas stay in the cache */

    size_t studied; /* how many gardens of the table */
    uint64_t seen;  /* a bit for each of the last 64 */
    uint64_t white;

    parlor_random *random;
    hypothesis sample[SAMPLE];
    uint32_t fitting;
} student;

static uint64_t combine(shape form, uint64_t a, uint64_t b, uint64_t c) {
    switch (form) {
    case ONE:
        return a;
    case NOT:
        return ~a;
    case AND:
        return a & b;
    case OR:
        return a | b;
    case AND_NOT:
        return a & ~b;
    case XOR:
        return a ^ b;
    case AND_THEN_OR:
        return (a & b) | c;
    default:
        return (a | b) & c;
    }
}

static parlor_status rule_for(const hypothesis *held, parlor_rule **rule, parlor_error *error) {
    static const char *const joiners[][2] = {
        [AND] = {"and"},
        [OR] = {"or"},
        [AND_NOT] = {"and not"},
        [XOR] = {"xor"},
        [AND_THEN_OR] = {"and", "or"},
        [OR_THEN_AND] = {"or", "and"},
    };
    const char *const *words = joiners[held->form];
    char text[160];
    snprintf(text, sizeof text, "%s (%s %s %s) %s %s", held->form == NOT ? "not" : "",
             held->a->text, words[0] ? words[0] : "", words[0] ? held->b->text : "",
             words[1] ? words[1] : "", words[1] ? held->c->text : "");
    return parlor_rule_parse(text, rule, error);
}

static void add_idea(student *player, idea_kind kind, const char *first, const char *second,
                     const char *third) {
    idea *made = &player->ideas[player->idea_count];
    made->on_repertoire = player->verdicts[player->idea_count++];
    made->kind = kind;
    snprintf(made->text, sizeof made->text, "%s %s %s", first, second, third);
    made->rule = rule_of(made->text);
    for (size_t i = 0; i < REPERTOIRE; i++) {
        made->on_repertoire[i] = parlor_rule_judge(made->rule, &player->repertoire[i]);
    }
}

static student *student_new(unsigned level) {
    static const char *const names[] = {"Small",  "Large", "White", "Black", "Grey",
                                        "Buddha", "Plant", "Stone", "Water", "Empty"};
    student *player = calloc(1, sizeof *player);
    if (!player) {
        abort();
    }
    player->level = level;
    parlor_random random = stream_for("repertoire", 0);
    for (size_t i = 0; i < REPERTOIRE; i++) {
        player->repertoire[i] = typical_garden(&random);
    }
    for (size_t a = 0; a < 9; a++) {
        add_idea(player, ABSENCE, "atmost", "0", names[a]);
        for (char number[] = "1"; number[0] <= '3'; number[0]++) {
            add_idea(player, COUNT, "atleast", number, names[a]);
            add_idea(player, COUNT, "atmost", number, names[a]);
            add_idea(player, COUNT, "exactly", number, names[a]);
        }
    }
    size_t related = level == 5 ? 10 : 9;
    for (size_t a = 0; a < related; a++) {
        for (size_t b = 0; b < related; b++) {
            add_idea(player, RELATION, names[a], "leftof", names[b]);
            add_idea(player, RELATION, names[a], "above", names[b]);
            if (a <= b && b < 9) {
                add_idea(player, RELATION, names[a], "adjacent", names[b]);
            }
        }
    }
    return player;
}

static void student_free(student *player) {
    for (size_t i = 0; i < player->idea_count; i++) {
        parlor_rule_free(player->ideas[i].rule);
    }
    free(player);
}

static void study(student *player, const parlor_garden_game *game) {
    size_t count;
    const parlor_garden_entry *table = parlor_garden_game_table(game, &count);
    for (; player->studied < count; player->studied++) {
        const parlor_garden_entry *entry = &table[player->studied];
        player->seen = player->seen << 1 | 1;
        player->white = player->white << 1 | entry->follows;
        for (idea *each = player->ideas; each < player->ideas + player->idea_count; each++) {
            each->on_table = each->on_table << 1 | parlor_rule_judge(each->rule, &entry->garden);
        }
    }
}

/* Keeps an even sample of the hypotheses that are offered. */
static void keep(student *player, hypothesis held) {
    uint32_t place = player->fitting++;
    place = place < SAMPLE ? place : parlor_random_below(player->random, player->fitting);
    if (place < SAMPLE) {
        player->sample[place] = held;
    }
}

/* A bit for each garden on the table that the hypothesis flags wrongly. */
static uint64_t misses(const student *player, shape form, uint64_t a, uint64_t b, uint64_t c) {
    return (combine(form, a, b, c) ^ player->white) & player->seen;
}

static void consider_singles(student *player, shape form, unsigned kinds) {
    for (const idea *a = player->ideas; a < player->ideas + player->idea_count; a++) {
        if ((a->kind & kinds) && !misses(player, form, a->on_table, 0, 0)) {
            keep(player, (hypothesis){form, a, a, a});
        }
    }
}

/* Takes one first idea in `thinning`. Each says where a second must hold, and where it must not. */
static void consider_pairs(student *player, shape form, const idea *c, uint32_t thinning) {
    const idea *end = player->ideas + player->idea_count;
    for (const idea *a = player->ideas + parlor_random_below(player->random, thinning); a < end;
         a += thinning) {
        uint64_t must = misses(player, form, a->on_table, 0, c->on_table);
        uint64_t must_not = misses(player, form, a->on_table, UINT64_MAX, c->on_table);
        if (must & must_not) {
            continue;
        }
        for (const idea *b = form == AND_NOT ? player->ideas : a + 1; b < end; b++) {
            if ((b->on_table & (must | must_not)) == must &&
                (form != AND_NOT || b->kind == RELATION)) {
                keep(player, (hypothesis){form, a, b, c});
            }
        }
    }
}

static void consider_triples(student *player, uint32_t thinning) {
    for (const idea *c = player->ideas; c < player->ideas + player->idea_count; c++) {
        if (!(c->on_table & ~player->white & player->seen)) {
            consider_pairs(player, AND_THEN_OR, c, thinning);
        }
        if (!(~c->on_table & player->white)) {
            consider_pairs(player, OR_THEN_AND, c, thinning);
        }
    }
}

static void consider_level(student *player, uint32_t thinning) {
    switch (player->level) {
    case 1:
        consider_singles(player, ONE, COUNT);
        break;
    case 2:
        consider_singles(player, ONE, ABSENCE | RELATION);
        break;
    case 3:
        consider_singles(player, NOT, RELATION);
        consider_pairs(player, AND, player->ideas, 1);
        break;
    case 4:
        consider_pairs(player, OR, player->ideas, 1);
        consider_pairs(player, AND_NOT, player->ideas, 1);
        break;
    default:
        consider_pairs(player, XOR, player->ideas, 1);
        consider_triples(player, thinning);
    }
}

/* There are 40 million hypotheses of three atoms, so while the table is small it looks at a share.
 * It looks at all of them before it settles for fewer than a full sample. */
static size_t sample_hypotheses(student *player) {
    uint32_t thinning = player->studied < 16 ? 1U << (18 - player->studied) / 2 : 1;
    for (;; thinning = 1) {
        player->fitting = 0;
        consider_level(player, thinning);
        if (player->fitting >= SAMPLE || thinning == 1 || player->level < 5) {
            return player->fitting < SAMPLE ? player->fitting : SAMPLE;
        }
    }
}

/* How many of the sample flag each garden white. Eight gardens at a time, a byte to each. */
static void poll(const student *player, size_t voters, uint8_t votes[REPERTOIRE]) {
    uint64_t totals[REPERTOIRE / 8] = {0};
    for (const hypothesis *held = player->sample; held < player->sample + voters; held++) {
        for (size_t i = 0; i < REPERTOIRE / 8; i++) {
            uint64_t parts[3];
            memcpy(&parts[0], held->a->on_repertoire + 8 * i, 8);
            memcpy(&parts[1], held->b->on_repertoire + 8 * i, 8);
            memcpy(&parts[2], held->c->on_repertoire + 8 * i, 8);
            totals[i] += combine(held->form, parts[0], parts[1], parts[2]) & 0x0101010101010101;
        }
    }
    memcpy(votes, totals, REPERTOIRE);
}

static parlor_status decide(student *player, const parlor_garden_game *game, bool *built,
                            parlor_random *master, parlor_garden_move *move, parlor_error *error) {
    study(player, game);
    size_t voters = sample_hypotheses(player);
    if (voters == 0) {
        *error = (parlor_error){.message = "The secret has none of its level's shapes."};
        return PARLOR_BAD_ARGUMENT;
    }
    uint8_t votes[REPERTOIRE];
    poll(player, voters, votes);
    size_t best = 0;
    int best_minority = -1;
    for (size_t i = 0; i < REPERTOIRE; i++) {
        int minority = 2U * votes[i] < voters ? votes[i] : (int)voters - votes[i];
        if (!built[i] && minority > best_minority) {
            best = i;
            best_minority = minority;
        }
    }
    if (100 * best_minority >= WORTHWHILE_PERCENT * (int)voters ||
        !parlor_garden_game_progress(game).can_guess) {
        built[best] = true;
        return parlor_garden_game_build(game, &player->repertoire[best], 2U * votes[best] >= voters,
                                        move, error);
    }
    parlor_rule *guess;
    parlor_status status = rule_for(
        &player->sample[parlor_random_below(player->random, (uint32_t)voters)], &guess, error);
    if (status == PARLOR_OK) {
        status =
            parlor_garden_game_guess(game, guess, PARLOR_DEFAULT_CONFLICTS, master, move, error);
    }
    parlor_rule_free(guess);
    return status;
}

static parlor_status play(student *player, parlor_garden_game *game, const parlor_seed *seed,
                          parlor_error *error) {
    parlor_random own;
    parlor_random_init(&own, seed, "student", 0);
    player->random = &own;
    player->studied = player->seen = player->white = 0;
    bool built[REPERTOIRE] = {0};
    parlor_status status = PARLOR_OK;
    parlor_garden_progress progress = parlor_garden_game_progress(game);
    for (unsigned turn = 1; !status && !progress.won && !progress.lost; turn++) {
        parlor_random master;
        parlor_random_init(&master, seed, "move", turn);
        parlor_garden_move move;
        status = decide(player, game, built, &master, &move, error);
        status = status ? status : parlor_garden_game_apply(game, &move, error);
        progress = parlor_garden_game_progress(game);
    }
    player->random = NULL;
    return status;
}

static int ascending(const void *a, const void *b) {
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

parlor_status student_play_level(unsigned level, student_report *report, parlor_error *error) {
    *report = (student_report){0};
    student *player = student_new(level);
    unsigned gardens[PAR_GAMES] = {0};
    parlor_status status = PARLOR_OK;
    for (unsigned i = 0; i < PAR_GAMES && !status; i++) {
        char text[16];
        snprintf(text, sizeof text, "%u", i + 1);
        parlor_seed seed = parlor_seed_from_text(text);
        parlor_garden_game *game;
        parlor_rule_free(deal_game(level, &seed, &game)); /* the Student never sees the secret */
        status = play(player, game, &seed, error);
        parlor_garden_progress result = parlor_garden_game_progress(game);
        parlor_garden_game_free(game);
        gardens[i] = result.gardens;
        report->won += result.won;
        report->all_gardens += result.gardens;
        report->all_guesses += result.guesses;
    }
    student_free(player);
    qsort(gardens, PAR_GAMES, sizeof *gardens, ascending);
    report->par = gardens[PAR_GAMES / 2];
    report->most_gardens = gardens[PAR_GAMES - 1];
    return status;
}
