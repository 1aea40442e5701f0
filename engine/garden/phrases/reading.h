/* One reading of a parsed text.
 *
 * The functions of this folder and of meaning/ each give one meaning, and call choose() wherever
 * there could be several. They are run again for every way of choosing. A reading may turn out to
 * be
 *
 *   doubtful   so that it is listed after the others;
 *   a guess    so that it is offered, even if there is no other;
 *   strained   so that it counts only if every other is as strained, and is then a guess;
 *   nonsense   so that it never counts. The functions then run on, and what they give is ignored.
 */
#pragma once

#include "garden/logic/claim.h"
#include "garden/reader/lexicon.h"

enum { MOST_CHOICES = 256 };

enum { MOST_MENTIONS = 4 };

typedef struct mention {
    kind_set kinds;
    const claim *test;
} mention;

/* Whether a "piece" or a "thing" may be water. */
typedef enum water_sense { NOT_YET_CHOSEN, WITH_WATER, WITHOUT_WATER } water_sense;

/* What the words so far leave for later ones to lean on. */
typedef struct context {
    const claim *topic;    /* what "all" is in "all stones are black or all are white" */
    kind_set topic_noun;   /* what "ones" are */
    const claim *referent; /* what "it" is */
    kind_set subject;      /* what the predicate in hand is said of */
    const claim *each;     /* the last thing of which all was spoken, and what was said of it */
    const claim *of_each;
    phrase *predicates;              /* what "so do" stands for */
    mention mentions[MOST_MENTIONS]; /* what "the stone" may be, the latest first */
    bool is_of_squares;              /* the subject is "squares", which hold what they have */
    bool is_denied;                  /* "there aren't" governs the nouns in hand */
    bool in_condition;
    bool in_consequence;
    bool only_is_for_if;    /* "there can only be water if ..." */
    bool referent_may_lack; /* "at most one" */
    bool was_referred_to;
    bool referent_is_new; /* "there is a" */
    water_sense water;
    unsigned numeral; /* 1 more than the last choice of what a bare number means */
    unsigned generic; /* the same for a bare plural, within one clause */
    bool was_general; /* whether the last clause spoke of all or none */
    bool was_every;

    /* Where the last of each ended, so that what follows can tell if it might belong to it. */
    const char *objects_end;
    const char *complements_end;
    const char *contents_end;
    const char *amounts_end;
} context;

typedef struct reading {
    unsigned number;
    unsigned planned; /* how many of the choices are those of the plan in `taken` */
    unsigned chosen;
    uint8_t taken[MOST_CHOICES];
    uint8_t options[MOST_CHOICES];
    bool has_too_many_choices;

    unsigned doubt;
    unsigned strain;
    unsigned most_strain;
    const phrase *guess; /* the first words whose sense had to be guessed */
    bool is_nonsense;
    const phrase *fault;   /* what is nonsense, if a player should be told why; or is unsayable */
    const char *complaint; /* follows the quoted words of that nonsense */

    bool is_masters; /* her own sentences use each word in its exact sense */
    unsigned depth;
    context so_far;
    claims all;
} reading;

/* Gets ready for the first way of choosing, or for the next. False if there is no next. */
void reading_begin(reading *read, unsigned most_strain);
bool reading_advance(reading *read);

/* A number below `options`, which go from the likeliest. */
unsigned choose(reading *read, unsigned options);

void guess_if(reading *read, bool is_guess, const phrase *said);
void strain_if(reading *read, bool is_strained);

/* With no complaint, it is only a parse that another does better. Gives a claim to run on with. */
const claim *nonsense(reading *read, const phrase *fault, const char *complaint);

/* The parse of a phrase that this reading takes. NULL for NULL. */
phrase *pick(reading *read, phrase *said);

static inline phrase *part(reading *read, const phrase *whole, unsigned index) {
    return pick(read, whole->parts[index]);
}

/* Brackets a step into a phrase that may hold its own kind. If it is false, there is no leaving. */
bool reading_enter(reading *read, const phrase *said);

static inline void reading_leave(reading *read) {
    read->depth--;
}
