#!/usr/bin/env python3
"""A strategy for `parlor score`, which sends it one position on each line. Improve choose()."""

import json
import sys
from functools import cache
from itertools import combinations
from typing import Any

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
FIELDS = ["correct_cards", "lower_ranks", "correct_ranks", "higher_ranks", "correct_suits"]

Hand = tuple[str, ...]
Feedback = tuple[int, ...]
History = tuple[tuple[Hand, Feedback], ...]


def choose(cards: int, history: History, prices: dict[str, int]) -> Hand:
    """The strategy: of the answers that still fit, guess the middle one of the cheapest."""
    hands = candidates(cards, history)
    least = min(price(hand, prices) for hand in hands)
    cheapest = [hand for hand in hands if price(hand, prices) == least]
    return cheapest[len(cheapest) // 2]


def price(hand: Hand, prices: dict[str, int]) -> int:
    """What a guess costs. On a deck with no prices, every card costs the same."""
    return sum(prices.get(card, 1) for card in hand)


def candidates(cards: int, history: History) -> list[Hand]:
    """The answers that fit a history."""
    if not history:
        return list(combinations(DECK, cards))
    guess, given = history[-1]
    return split(cards, history[:-1], guess)[given]


@cache
def split(cards: int, history: History, guess: Hand) -> dict[Feedback, list[Hand]]:
    """The candidates after a history, by the feedback that each would give to a guess."""
    groups: dict[Feedback, list[Hand]] = {}
    for hand in candidates(cards, history):
        groups.setdefault(feedback(hand, guess), []).append(hand)
    return groups


def feedback(answer: Hand, guess: Hand) -> Feedback:
    """The five numbers that a guess gets, in the order of FIELDS."""
    def shared(part: int) -> int:
        ours, theirs = [card[part] for card in answer], [card[part] for card in guess]
        return sum(min(ours.count(each), theirs.count(each)) for each in set(ours))
    guessed = [RANKS.index(card[0]) for card in guess]
    held = [RANKS.index(card[0]) for card in answer]
    lower, higher = sum(r < min(guessed) for r in held), sum(r > max(guessed) for r in held)
    return len(set(answer) & set(guess)), lower, shared(0), higher, shared(1)


def read_history(steps: list[dict[str, Any]]) -> History:
    return tuple((tuple(step["guess"]), tuple(step["feedback"][name] for name in FIELDS))
                 for step in steps)


if __name__ == "__main__":
    for position in map(json.loads, sys.stdin):
        deck = dict(zip(DECK, position["prices"], strict=True)) if "prices" in position else {}
        print(*choose(position["cards"], read_history(position["history"]), deck), flush=True)
