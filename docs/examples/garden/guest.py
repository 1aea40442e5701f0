#!/usr/bin/env python3
"""guest.py PARTY_URL NAME: takes a seat at a garden party, and plays until it is over.

It knows the rules that player.py does, so it can win at classic levels 1 and 2.
"""

import json
import sys
from itertools import product
from random import Random
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from player import COMPARISONS, PROPERTIES, RELATIONS, Garden, Rule, follows, random_garden

Json = dict[str, Any]
TOO_LATE = ("stale_round", "not_your_turn", "session_over")


def post(url: str, body: Json, token: str = "") -> Json:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        with urlopen(Request(url, json.dumps(body).encode(), headers)) as reply:
            return dict(json.load(reply))
    except HTTPError as refusal:
        problem = dict(json.load(refusal))
        if token and problem["code"] in TOO_LATE:
            return problem
        sys.exit(problem["detail"])


def next_view(party: str, tag: str) -> tuple[Json, str]:
    """Waits until the party is no longer the one with that tag."""
    while True:
        try:
            with urlopen(Request(f"{party}?wait=30", headers={"If-None-Match": tag})) as reply:
                return json.load(reply), reply.headers["ETag"]
        except HTTPError as reply:
            if reply.code != 304:
                raise


def squares(rows: list[list[str]]) -> Garden:
    return [square.replace("empty", "") for row in rows for square in row]


def choose(view: Json, random: Random) -> tuple[str, Json]:
    rules: list[Rule] = [*product(COMPARISONS, "0123", PROPERTIES),
                         *product(PROPERTIES, RELATIONS, PROPERTIES)]
    for entry in view["table"]:
        garden, is_white = squares(entry["garden"]), entry["flag"] == "white"
        rules = [rule for rule in rules if follows(rule, garden) == is_white]

    def lean(garden: Garden) -> int:
        return sum(1 if follows(rule, garden) else -1 for rule in rules)

    if view["phase"] == "predict":
        is_white = lean(squares(view["garden"])) > 0
        return "predictions", {"prediction": "white" if is_white else "black"}
    if view["phase"] == "guess":
        return ("guesses", {"rule": " ".join(rules[0])}) if 0 < len(rules) <= 4 else ("pass", {})
    best = min((random_garden(random) for _ in range(20)), key=lambda garden: abs(lean(garden)))
    return "gardens", {"garden": [best[first:first + 4] for first in range(0, 16, 4)]}


def main(party: str, name: str) -> None:
    seated, random = post(f"{party}/seats", {"name": name}), Random()
    view, tag = next_view(party, '""')
    while view["status"] in ("waiting", "active"):
        me = next((seat for seat in view["seats"] if seat["seat"] == seated["seat"]), None)
        if not me:
            sys.exit("The host has taken the seat away.")
        if me["away"]:
            post(f"{party}/return", {}, seated["token"])
        elif not me["predicted"] if view["phase"] == "predict" else view["on_turn"] == me["seat"]:
            move, fields = choose(view, random)
            post(f"{party}/{move}", {**fields, "round": view["round"]}, seated["token"])
        view, tag = next_view(party, tag)
    print("I won." if view["winner"] == seated["seat"] else "I did not win.")
    print(view["reveal"]["sentence"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
