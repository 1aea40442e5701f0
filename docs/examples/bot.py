#!/usr/bin/env python3
"""Plays one ranked match in Parlor's arena, and prints its rank. Improve choose()."""

import argparse
import json
import sys
import time
from collections import Counter
from functools import cache
from itertools import combinations, count
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
FIELDS = ["correct_cards", "lower_ranks", "correct_ranks", "higher_ranks", "correct_suits"]
MATCHES = "/v1/cards/matches"

Hand = tuple[str, ...]
Feedback = tuple[int, ...]
History = tuple[tuple[Hand, Feedback], ...]


def feedback(answer: Hand, guess: Hand) -> Feedback:
    """The five numbers that the server would give, in the order of FIELDS."""
    def shared(part: int) -> int:
        return (Counter(c[part] for c in answer) & Counter(c[part] for c in guess)).total()
    guessed = [RANKS.index(card[0]) for card in guess]
    held = [RANKS.index(card[0]) for card in answer]
    lower, higher = sum(r < min(guessed) for r in held), sum(r > max(guessed) for r in held)
    return len(set(answer) & set(guess)), lower, shared(0), higher, shared(1)


@cache
def split(cards: int, history: History, guess: Hand) -> dict[Feedback, list[Hand]]:
    """The candidates after a history, by the feedback that each would give to a guess."""
    groups: dict[Feedback, list[Hand]] = {}
    for hand in candidates(cards, history):
        groups.setdefault(feedback(hand, guess), []).append(hand)
    return groups


@cache
def candidates(cards: int, history: History) -> list[Hand]:
    """The answers that fit a history."""
    if not history:
        return list(combinations(DECK, cards))
    guess, given = history[-1]
    return split(cards, history[:-1], guess)[given]


def choose(cards: int, history: History) -> Hand:
    """The strategy: guess the middle one of the answers that still fit."""
    hands = candidates(cards, history)
    return hands[len(hands) // 2]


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
        guesses = []
        for game in view["open"]:
            history = tuple((tuple(step["guess"]), tuple(step["feedback"][f] for f in FIELDS))
                            for step in view["histories"][game])
            guesses.append({"game": game, "guess": choose(cards, history)})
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
