#!/usr/bin/env python3
"""Plays one ranked match in Parlor's arena, by strategy.py, and prints its rank."""

import argparse
import json
import sys
import time
from itertools import count
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from strategy import choose, read_history

MATCHES = "/v1/cards/matches"


def call(url: str, body: object = None, key: str = "", expect: str = "") -> Any:
    """The reply, or a problem with the code that is expected. Waits out a busy or lost server."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"Authorization": f"Bearer {key}"} if key else {})
    for attempt in range(8):
        try:
            with urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except HTTPError as error:
            if error.code not in (429, 502, 503, 504):
                problem = json.load(error)
                return problem if problem["code"] == expect else sys.exit(problem["detail"])
            cause, wait = str(error), int(error.headers.get("Retry-After", 2**attempt))
        except OSError as error:
            cause, wait = str(error), 2**attempt
        print(f"{cause}; trying again in {wait} s", file=sys.stderr)
        time.sleep(wait)
    sys.exit(f"{url} is not answering.")


def play(server: str, key: str, cards: int) -> Any:
    """Plays a new match, or the one left open by a crash, and returns its last view."""
    match = call(server + MATCHES, {"cards": cards, "ranked": True}, key, expect="match_open")
    url = f"{server}{MATCHES}/{match['id']}"
    while (view := call(url))["open"]:
        print(f"Round {view['turn'] + 1}: {len(view['open'])} of {view['games']} games are open")
        guesses = [{"game": game, "guess": choose(cards, read_history(view["histories"][game]), {})}
                   for game in view["open"]]
        # With `turn`, a round that is sent twice is played once.
        call(url + "/rounds", {"guesses": guesses, "turn": view["turn"]}, key)
    return view


def print_rank(server: str, name: str, cards: int) -> None:
    for offset in count(0, 200):
        board = call(f"{server}/v1/cards/leaderboard?cards={cards}&limit=200&offset={offset}")
        for player in board["players"]:
            if player["name"] == name:
                note = ", provisional until five matches" if player["provisional"] else ""
                print(f"{name} is ranked {player['rank']} of {board['player_count']}{note}.")
                return
        if not board["players"]:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--name", help="register a new player")
    who.add_argument("--key", help="play as the player that has this key")
    parser.add_argument("--cards", type=int, default=2, choices=range(1, 6))
    parser.add_argument("--server", default="http://localhost:8080")
    args = parser.parse_args()
    server, key = args.server.rstrip("/"), args.key
    if not key:
        key = call(server + "/v1/players", {"name": args.name})["key"]
        print(f"Registered. To play again: --key {key}")
    view = play(server, key, args.cards)
    print(f"{view['score']['mean']:.3f} guesses a game; the worst took {view['score']['worst']}.")
    print_rank(server, view["player"], args.cards)


if __name__ == "__main__":
    main()
