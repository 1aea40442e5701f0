#!/usr/bin/env python3
"""A player for benchmark.py that knows only rules of one condition, so classic levels 1 and 2.

It reads the gardens from the prompt, keeps the rules that fit them, and builds whichever of a few
random gardens splits those most evenly.
"""

import json
import re
import sys
from collections.abc import Callable
from itertools import product
from operator import eq, ge, le
from random import Random

ASPECTS = [["small", "large"], ["white", "black", "grey"], ["buddha", "plant", "stone"]]
PROPERTIES = [*ASPECTS[0], *ASPECTS[1], *ASPECTS[2], "water"]
PIECES = ["water"] * 3 + [" ".join(words) for words in product(*ASPECTS)]
COMPARISONS = {"atleast": ge, "atmost": le, "exactly": eq}
RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "leftof": lambda a, b: a % 4 < b % 4,
    "above": lambda a, b: a // 4 < b // 4,
    "adjacent": lambda a, b: max(abs(a % 4 - b % 4), abs(a // 4 - b // 4)) == 1,
}

Garden = list[str]  # its 16 squares, row by row
Rule = tuple[str, ...]


def follows(rule: Rule, garden: Garden) -> bool:
    def having(name: str) -> list[int]:
        return [at for at, square in enumerate(garden) if name in square]

    if rule[0] in COMPARISONS:
        return bool(COMPARISONS[rule[0]](len(having(rule[2])), int(rule[1])))
    return any(RELATIONS[rule[1]](a, b) for a, b in product(having(rule[0]), having(rule[2])))


def read_drawing(drawing: str) -> Garden:
    cells = re.findall(r"\|([a-z ]{5})", drawing.lower())
    return [" ".join(cells[at // 4 * 12 + line * 4 + at % 4] for line in range(3))
            .replace("budha", "buddha") for at in range(16)]


def random_garden(random: Random) -> Garden:
    places = random.sample(range(16), random.randint(3, 7))
    return [random.choice(PIECES) if at in places else "" for at in range(16)]


def choose(prompt: str) -> dict[str, object]:
    shown = re.findall(r"^Garden \d+: (white|black).*\n((?:[+|].*\n)+)", prompt, re.MULTILINE)
    rules: list[Rule] = [*product(COMPARISONS, "0123", PROPERTIES),
                         *product(PROPERTIES, RELATIONS, PROPERTIES)]
    for flag, drawing in shown:
        garden = read_drawing(drawing)
        rules = [rule for rule in rules if follows(rule, garden) == (flag == "white")]

    def lean(garden: Garden) -> int:
        return sum(1 if follows(rule, garden) else -1 for rule in rules)

    random = Random(str(shown))
    best = min((random_garden(random) for _ in range(20)), key=lambda garden: abs(lean(garden)))
    if rules and abs(lean(best)) == len(rules) and "You may guess" in prompt:
        return {"rule": " ".join(rules[0])}
    return {"garden": [best[first:first + 4] for first in range(0, 16, 4)],
            "prediction": "white" if lean(best) > 0 else "black"}


if __name__ == "__main__":
    print(json.dumps(choose(sys.stdin.read())))
