#include "contest/entry.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "common/utf8.h"
#include "contest/contest.h"
#include "player/player.h"

/* Each try fails only because another request of the same player's succeeded. */
enum { MOST_TRIES = 8 };

static bool refuse_missing(const char *kind, problem *problem) {
    problem_set(problem, 404, "not_found",
                "There is no %s contest with this id. It may have been deleted, or have expired.",
                kind);
    problem_point(problem, "/contest");
    return false;
}

static bool choose_name(entry_request request, store_entry *entry, problem *problem) {
    const char *typed = json_text_or(request.fields, "name", NULL);
    const store_player *player = &request.caller->player;
    if (typed && !player_read_own_name(player, typed, entry->name, problem)) {
        return false;
    }
    if (!typed || (entry->players_only && *player->name)) {
        snprintf(entry->name, sizeof entry->name, "%s", player->name);
    }
    entry->has_own_name = *player->name && player_names_match(entry->name, player->name);
    return true;
}

static bool admit(const json_t *contest, entry_request request, store_entry *entry,
                  problem *problem) {
    if (!json_text_is(contest, "kind", request.kind)) {
        return problem->status < 500 && refuse_missing(request.kind, problem);
    }
    entry->players_only = json_boolean_or(contest, "players_only", false);
    return (!entry->players_only ||
            caller_is_player(request.caller, "Entering this contest", problem)) &&
           choose_name(request, entry, problem);
}

json_t *entry_for_contest(host *host, entry_request request, store_entry *entry, int64_t *closes_at,
                          problem *problem) {
    const char *id = json_text_or(request.fields, "contest", "");
    size_t length = utf8_trim(&id);
    *entry = (store_entry){ENTRY_CONTEST};
    json_t *contest =
        token_read_id(id, length, entry->board) ? contest_read(host, entry->board, problem) : NULL;
    json_t *puzzle = NULL;
    if (admit(contest, request, entry, problem)) {
        clock_parse(json_text_or(contest, "deadline", ""), closes_at);
        puzzle = json_incref(json_object_get(contest, "puzzle"));
    }
    json_decref(contest);
    return puzzle;
}

bool entry_for_board(const caller *caller, entry_rule rule, const char *board, store_entry *entry,
                     problem *problem) {
    *entry = (store_entry){rule};
    snprintf(entry->board, sizeof entry->board, "%s", board);
    return caller_is_player(caller, "Ranked play", problem) &&
           (*caller->player.name || refuse(problem, 409, "name_needed",
                                           "A board shows its players by name, and this one has "
                                           "none. Give it one with PATCH /v1/players/me."));
}

/* Puts an entry's obstacle into words, if it has met one. */
static void explain(const store_entry *entry, problem *problem) {
    switch (entry->obstacle) {
    case ENTRY_UNHINDERED:
        break;
    case ENTRY_NO_PLAYER:
        problem_set(problem, 409, "conflict",
                    "Another request has just changed this player. Send this one again.");
        break;
    case ENTRY_NO_CONTEST:
        refuse_missing("such", problem);
        break;
    case ENTRY_MADE_ALREADY:
        if (entry->rule == ENTRY_RANKED) {
            problem_set(
                problem, 409, "match_open",
                "This player has a ranked match of this size in play. Finish or resign it first.");
        } else {
            problem_set(
                problem, 409, "already_entered",
                "This player has entered this contest already. Its key works in that game.");
        }
        problem_add(problem, "id", json_string(entry->earlier_id));
        break;
    case ENTRY_CLOSED:
        problem_set(problem, 409, "contest_closed",
                    "This contest has closed, and takes no more entries.");
        break;
    case ENTRY_FULL:
        problem_set(problem, 409, "contest_full",
                    "This contest has %d entries, which is the most. Its host can strike some.",
                    MOST_CONTEST_ENTRIES);
        break;
    case ENTRY_NO_NAME:
        (void)refuse_field(problem, "/name",
                           "Give the `name` by which the standings should show this entry.");
        break;
    case ENTRY_NAME_TAKEN:
        problem_set(
            problem, 409, "name_taken",
            "This contest already has an entry by \"%s\", or by a name that looks the same. "
            "Choose another name.",
            entry->name);
        problem_point(problem, "/name");
        break;
    case ENTRY_NAME_OWNED:
        problem_set(problem, 409, "name_taken",
                    "\"%s\" is another player's name, and only that player can enter this contest "
                    "under it. Send that player's key, or choose another name.",
                    entry->name);
        problem_point(problem, "/name");
        break;
    case ENTRY_NAMED_OTHERWISE:
        problem_set(problem, 409, "already_entered",
                    "This player has entered this contest under another name than \"%s\". Leave "
                    "out `name` to improve that entry. Anyone else needs a key of their own.",
                    entry->name);
        problem_add(problem, "id", json_string(entry->earlier_id));
        break;
    }
}

/* Whether the earlier ranked session is over by now, or has been resigned as it had no move. */
static bool make_way(host *host, const new_session *wanted) {
    session_address earlier = {wanted->kind, wanted->entry.earlier_id, wanted->caller};
    problem refusal = {0};
    json_t *view = host_view(host, earlier, &refusal);
    bool in_play = json_text_is(view, "status", "active");
    bool is_clear = !in_play || json_integer_or(view, "turn", 0) == 0;
    if (in_play && is_clear) {
        json_t *request = json_pack("{si}", "turn", 0);
        json_decref(host_move(host, earlier, (new_move){SESSION_RESIGN, request}, &refusal));
        json_decref(request);
    }
    json_decref(view);
    problem_clear(&refusal);
    return is_clear;
}

json_t *entry_create_session(host *host, new_session *wanted, problem *problem) {
    json_t *header = host_open(wanted, problem);
    if (!header) {
        return NULL;
    }
    new_session opened = *wanted;
    opened.header = header;
    store_entry *entry = &opened.entry;
    json_t *view = host_create(host, &opened, problem);
    for (int tries = 1; tries < MOST_TRIES && entry->rule == ENTRY_RANKED &&
                        entry->obstacle == ENTRY_MADE_ALREADY && make_way(host, &opened);
         tries++) {
        problem_clear(problem);
        entry->obstacle = ENTRY_UNHINDERED;
        view = host_create(host, &opened, problem);
    }
    if (problem->status == 409) {
        explain(entry, problem);
    }
    json_decref(header);
    return view;
}

bool entry_submit(host *host, const caller *caller, store_submission *submission,
                  problem *problem) {
    store *store = host_store(host);
    submission->player = caller->player.number;
    submission->now = store_now(store);
    if (!host_take_room(host, caller, problem)) {
        return false;
    }
    store_status status = store_submit(store, submission);
    if (status == STORE_CONFLICT) {
        explain(submission->entry, problem);
        return false;
    }
    if (submission->entry->rule == ENTRY_CONTEST) {
        host_announce(host, submission->entry->board);
    }
    return status == STORE_OK || refuse_unavailable(problem);
}
