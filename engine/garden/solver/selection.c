#include "garden/solver/selection.h"

#include <stdlib.h>

/* What each fault costs. */
enum {
    NO_SPARE_PIECE = 400,
    NO_UNNAMED_PIECE = 40,
    EACH_PIECE_OFF_IDEAL = 8,
    EACH_SQUARE_IN_COMMON = 6,
    EACH_ACCIDENT = 20,
    ALL_FALSE_LEADS = 160,
    /* A lead about the secret's own properties is the one that a Student would hold on to. */
    CLOSE_LEAD_WEIGHT = 16,
};

/* Leads are what a Student would think of: small counts, and nothing about Empty. */
enum { LARGEST_LEAD_COUNT = 4 };

void selector_remember(selector *chooser, const parlor_garden *garden) {
    chooser->shown[chooser->shown_count++ % SELECTOR_MEMORY] = board_of(garden);
}

/* Each plausible atom, negated if need be to give `first` its flag. */
static void gather_leads(selector *chooser, const parlor_garden_entry *first) {
    board garden = board_of(&first->garden);
    for (atom each = 0; each < ATOMS; each++) {
        rule_node node = atom_node(each);
        property_set about = node.subject | node.object;
        if (atom_is_used(each) && node.number <= LARGEST_LEAD_COUNT && !(about >> EMPTY)) {
            node.negations = rule_holds(&node, &garden) != first->follows;
            uint8_t weight = about & ~chooser->named ? 1 : CLOSE_LEAD_WEIGHT;
            chooser->leads[chooser->lead_count++] = (false_lead){node, weight};
        }
    }
}

static void drop_refuted_leads(selector *chooser, const parlor_garden_entry *entry) {
    board garden = board_of(&entry->garden);
    size_t kept = 0;
    for (size_t i = 0; i < chooser->lead_count; i++) {
        if (rule_holds(&chooser->leads[i].rule, &garden) == entry->follows) {
            chooser->leads[kept++] = chooser->leads[i];
        }
    }
    chooser->lead_count = kept;
}

void selector_init(selector *chooser, const goal *aim, const parlor_garden_entry *table,
                   size_t count) {
    chooser->aim = aim;
    chooser->named = rule_words(aim->rule);
    chooser->shown_count = 0;
    chooser->lead_count = 0;
    if (count > 0) {
        gather_leads(chooser, table);
    }
    for (size_t i = 0; i < count; i++) {
        selector_remember(chooser, &table[i].garden);
        drop_refuted_leads(chooser, &table[i]);
    }
}

static bool has_spare_piece(const goal *aim, const board *garden) {
    for (unsigned left = garden->with[PIECE]; left; left &= left - 1) {
        uint16_t piece = (uint16_t)(left & -left);
        board without = *garden;
        for (property each = 0; each < RULE_WORDS; each++) {
            without.with[each] &= (uint16_t)~piece;
        }
        without.with[EMPTY] |= piece;
        if (goal_is_met(aim, &without)) {
            return true;
        }
    }
    return false;
}

static bool has_unnamed_piece(property_set named, const board *garden) {
    unsigned unnamed = garden->with[PIECE];
    for (property each = 0; each < EMPTY; each++) {
        unnamed &= named >> each & 1 ? ~(unsigned)garden->with[each] : ~0U;
    }
    return unnamed != 0;
}

static unsigned accidents(const board *garden) {
    unsigned pieces = garden->with[PIECE];
    unsigned features = garden->with[FEATURE];
    unsigned count = !(pieces & squares_left_of(pieces)) || !(pieces & squares_above(pieces));
    for (property each = 0; each < WATER; each++) {
        count += garden->with[each] == features;
    }
    return count + (bits_in(garden->with[WATER]) > bits_in(features));
}

/* The most squares that the garden fills in common with any one that was shown. */
static unsigned likeness(const selector *chooser, const board *garden) {
    unsigned most = 0;
    for (size_t i = 0; i < chooser->shown_count && i < SELECTOR_MEMORY; i++) {
        unsigned common = bits_in(garden->with[PIECE] & chooser->shown[i].with[PIECE]);
        most = common > most ? common : most;
    }
    return most;
}

static unsigned false_lead_faults(const selector *chooser, const board *garden) {
    bool follows = rule_holds(chooser->aim->rule->nodes, garden);
    unsigned all = 0;
    unsigned left = 0;
    for (const false_lead *lead = chooser->leads; lead < chooser->leads + chooser->lead_count;
         lead++) {
        all += lead->weight;
        left += rule_holds(&lead->rule, garden) == follows ? lead->weight : 0;
    }
    return all ? ALL_FALSE_LEADS * left / all : 0;
}

void selector_offer(const selector *chooser, const parlor_garden *garden, selection *choice) {
    board squares = board_of(garden);
    unsigned off_ideal = (unsigned)abs((int)board_pieces(&squares) - (int)choice->pieces);
    unsigned faults = EACH_PIECE_OFF_IDEAL * off_ideal + EACH_ACCIDENT * accidents(&squares) +
                      EACH_SQUARE_IN_COMMON * likeness(chooser, &squares) +
                      false_lead_faults(chooser, &squares);
    faults += has_spare_piece(chooser->aim, &squares) ? 0 : NO_SPARE_PIECE;
    faults += has_unnamed_piece(chooser->named, &squares) ? 0 : NO_UNNAMED_PIECE;
    if (choice->offers++ == 0 || faults < choice->faults) {
        choice->faults = faults;
        choice->best = *garden;
    }
}
