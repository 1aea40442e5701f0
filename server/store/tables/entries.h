/* Boards, and the entries on them. An entry is written with its session, learns its outcome with
 * the session's last event, and outlives it. Lower scores are better.
 *
 * A session may be a parent, whose id names a board and for which other sessions are entered. Its
 * end brings their deadlines forward to that moment. */
#pragma once

#include "store/tables/players.h"

enum { BOARD_SIZE = 64, MOST_CONTEST_ENTRIES = 1000 };

typedef struct store_score {
    int64_t games;   /* 0 if the session does not count yet */
    int64_t total;   /* of the games' scores */
    int64_t squares; /* of their squares */
} store_score;

typedef enum entry_rule {
    ENTRY_NONE,    /* the session is played for nothing */
    ENTRY_RANKED,  /* one at a time, and the last few count: see form.h */
    ENTRY_OPEN,    /* one row for each player; a later session is made, and does not count */
    ENTRY_CONTEST, /* one row for each player and each name, while the parent is in play */
} entry_rule;

typedef enum entry_obstacle {
    ENTRY_UNHINDERED,
    ENTRY_NO_PLAYER,
    ENTRY_NO_CONTEST,
    ENTRY_MADE_ALREADY,
    ENTRY_CLOSED,
    ENTRY_FULL,
    ENTRY_NO_NAME,
    ENTRY_NAME_TAKEN,
    ENTRY_NAME_OWNED,      /* by a player, in a contest for players only */
    ENTRY_NAMED_OTHERWISE, /* a submission names someone who is not on the player's row */
} entry_obstacle;

typedef struct store_entry {
    entry_rule rule;
    char board[BOARD_SIZE];
    char name[NAME_SIZE]; /* in a contest */
    int64_t counts_until; /* or 0 */
    bool has_own_name;    /* that is its player's */
    bool players_only;    /* and then nobody else's row may keep it out */

    /* Set if it is refused as STORE_CONFLICT. */
    entry_obstacle obstacle;
    char earlier_id[ID_SIZE]; /* of the player's row, if it has one */
    bool earlier_has_name;
} store_entry;

/* A score that needs no session. It takes the player's row if it is lower than what that holds. */
typedef struct store_submission {
    store_entry *entry;
    int64_t player;
    int64_t score;
    const char *detail; /* JSON */
    const char *sha256; /* of what was scored, so that copies can be named */
    int64_t now;
    int64_t rank; /* set to that of the player's best */
    int64_t best; /* set to its score */
} store_submission;

store_status store_submit(store *store, store_submission *submission);

/* Takes a row off a board. Its session, if it has one, is then overdue. */
store_status store_strike(store *store, const char *board, const char *id, int64_t now);

typedef struct store_row {
    const char *id;
    const char *name;
    const char *status;
    int64_t turn; /* -1 without a session */
    int64_t rank; /* 0 unless it was won */
    int64_t score;
    const char *detail; /* empty if it has none */

    /* Where scores are uncertain, the ranks that it could have. Otherwise 0. */
    int64_t best_rank;
    int64_t worst_rank;

    /* If it was submitted with a hash: the name on the first earlier row with the same, or empty.
     * Otherwise NULL. */
    const char *same_as;
} store_row;

typedef struct store_page {
    const char *board;
    int64_t offset;
    int64_t limit;
    void (*read)(void *context, const store_row *row); /* may not use the store */
    void *context;
    char name_part[NAME_SIZE]; /* unless empty, only players whose names hold this are read */
    int64_t entry_count;       /* set to that of the whole board */
} store_page;

/* Reads rows in order: those that won by score and then by finish, those in play, and the rest. */
store_status store_read_entries(store *store, store_page *page);

/* Sees how many entries are over with one score, lowest first. Those not won have the score 0. */
typedef void store_count_reader(void *context, bool won, int64_t score, int64_t entries);
store_status store_count_scores(store *store, const char *board, store_count_reader *read,
                                void *context);

/* Sees the boards on which a player has a row, in order of their names. */
typedef void store_board_reader(void *context, const char *board, bool won);
store_status store_read_boards_of(store *store, int64_t player, store_board_reader *read,
                                  void *context);

typedef struct store_own_entry {
    int64_t number; /* rises with each row that is made */
    const char *id;
    const char *contest;
    const char *name;
    const char *status;
    bool is_won;
    int64_t score;
} store_own_entry;

typedef struct store_own_entries {
    int64_t player;
    const char *contest; /* or empty for any */
    int64_t before;      /* a number */
    int64_t limit;
    void (*read)(void *context, const store_own_entry *entry); /* may not use the store */
    void *context;
} store_own_entries;

/* Reads a player's rows in contests, the last made first. */
store_status store_list_entries(store *store, const store_own_entries *list);

/* STORE_OK if a contest is open, and neither a token's id nor a player can move in it or in one of
 * its entries that is over, and has not been struck. */
store_status store_find_embargo(store *store, const char *contest, const char *bearer_id,
                                int64_t player, int64_t now);
