#!/usr/bin/env python3
"""Scores a program or a language model at Karensansui, on fixed seeds, against par.

The command is run once for each move. It reads a prompt, which holds the rules and the whole game
so far, and writes its move as a JSON object, with any other text around it.
"""

import argparse
import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from statistics import median
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

PAR = {1: 7, 2: 7, 3: 12, 4: 14, 5: 22}
SECRETS = {
    1: "one count, with N from 1 to 3",
    2: "one relation, or `atmost 0 P`",
    3: "`not` before a relation, or two conditions joined by `and`",
    4: "two conditions joined by `or`, or by `and not`",
    5: "two conditions joined by `xor`, or three joined by `and` and `or`",
}
MOVES = {"garden": "gardens", "rule": "guesses", "hint": "hints"}
PROMPT = """\
You are the Student in Karensansui. Find the Master's secret rule in as few moves as you can.

A garden has 4 rows of 4 squares. A square is Empty, Water, or a feature with a size (Small, Large),
a colour (White, Black, Grey) and a type (Buddha, Plant, Stone). These ten words are the properties.
A garden is flagged white if it follows the rule, and black if it does not.

A rule is conditions joined by `not`, `and`, `xor`, `or` and brackets. A condition is one of:
- a count of squares: `atleast N P`, `atmost N P` or `exactly N P`, for a property P;
- `P leftof Q` or `P rightof Q`: some P is in a column to that side of some Q, in any rows;
- `P above Q` or `P below Q`: the same for rows, in any columns;
- `P adjacent Q`: some P touches some other square with Q, diagonals included.
This secret is {secret}.

End your reply with one move, as JSON:
- {{"garden": [["water", "", "", "large grey stone"], ["", "", "", ""], ["", "", "", ""], \
["", "", "", ""]], "prediction": "white"}} builds a new garden and predicts its flag;
- {{"rule": "atleast 1 Water"}} guesses, after five right predictions. Any wording of the secret
  wins, and a wrong guess gets a counterexample;
- {{"hint": true}} takes a hint.

{table}{complaint}"""

Json = dict[str, Any]


class Refused(Exception):
    """A move that was not made, and why."""


@dataclass
class Result:
    won: bool
    gardens: int
    guesses: int
    hints: int
    refused: int


def send(url: str, body: Json | None = None, token: str = "") -> str:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        with urlopen(Request(url, data, headers), timeout=60) as response:
            return str(response.read().decode())
    except HTTPError as error:
        if error.code in (400, 409, 413, 422):
            raise Refused(json.load(error)["detail"]) from None
        raise


def read_move(reply: str) -> tuple[str, Json]:
    """The last move in the reply, as the name of its route and a body."""
    for start in reversed([at for at, letter in enumerate(reply) if letter == "{"]):
        try:
            found, _ = json.JSONDecoder().raw_decode(reply, start)
        except (ValueError, RecursionError):
            continue
        for field, move in MOVES.items():
            if found.get(field):
                return move, {} if field == "hint" else found
    raise Refused("Your reply had no JSON object with `garden`, `rule` or `hint`.")


def ask(options: argparse.Namespace, prompt: str) -> str:
    return subprocess.run(options.command, input=prompt, stdout=subprocess.PIPE, check=True,
                          encoding="utf-8", errors="replace", timeout=options.timeout).stdout


def play(options: argparse.Namespace, level: int, seed: int) -> Result:
    games = f"{options.server}/v1/garden/games"
    game = json.loads(send(games, {"level": level, "seed": seed}))
    url, token = f"{games}/{game['id']}", game["token"]
    complaint, refused = "", 0
    for _ in range(options.replies):
        table = send(f"{url}?format=text")
        reply = ask(options, PROMPT.format(secret=SECRETS[level], table=table, complaint=complaint))
        try:
            move, body = read_move(reply)
            game = json.loads(send(f"{url}/{move}", body, token))
            complaint = ""
        except Refused as refusal:
            complaint, refused = f"\nYour last move was refused. {refusal}\n", refused + 1
        if game["status"] != "active":
            break
    else:
        game = json.loads(send(f"{url}/resign", {}, token))
    print(f"Level {level}, seed {seed}: {game['status']}, {url}", file=sys.stderr)
    score = game["score"]
    return Result(game["status"] == "won", score["gardens"], score["guesses"], score["hints"],
                  refused)


def row(level: int, results: list[Result]) -> str:
    """The medians are of the games that were won."""
    won = [result for result in results if result.won]
    cells = ["-"] * 4
    if won:
        gardens = median(result.gardens for result in won)
        cells = [f"{gardens:g}", f"{gardens - PAR[level]:+g}",
                 f"{median(result.guesses for result in won):g}",
                 f"{median(result.hints for result in won):g}"]
    refused = sum(result.refused for result in results)
    return f"| {level} | {len(won)} of {len(results)} | {' | '.join(cells)} | {refused} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=shlex.split, help="the player, in quotes")
    parser.add_argument("--server", default="localhost:8080", help="(%(default)s)")
    parser.add_argument("--level", type=int, choices=PAR, action="append", help="(all five)")
    parser.add_argument("--games", type=int, default=20, help="at each level (%(default)s)")
    parser.add_argument("--first-seed", type=int, default=1, help="(%(default)s)")
    parser.add_argument("--replies", type=int, default=60, help="before resigning (%(default)s)")
    parser.add_argument("--timeout", type=float, default=600, help="seconds a reply (%(default)s)")
    options = parser.parse_args()
    if not options.command or options.games < 1:
        parser.error("give a command, and at least one game")
    options.server = ("" if "://" in options.server else "http://") + options.server.rstrip("/")
    try:
        print("Engine", json.loads(send(f"{options.server}/v1"))["engine"], file=sys.stderr)
        print("| Level | Won | Gardens | Over par | Guesses | Hints | Refused moves |")
        print("|---" * 7 + "|")
        for level in options.level or PAR:
            results = [play(options, level, options.first_seed + i) for i in range(options.games)]
            print(row(level, results), flush=True)
    except (OSError, Refused, subprocess.SubprocessError) as error:
        sys.exit(f"The benchmark of {options.server} stopped: {error}")


if __name__ == "__main__":
    main()
