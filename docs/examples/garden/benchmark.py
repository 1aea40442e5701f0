#!/usr/bin/env python3
"""Scores a program or a language model at Karensansui, on fixed seeds, against par.

The command is run once for each move. It reads a prompt, which holds the rules and the whole game
so far, and writes its move as a JSON object, with any other text around it.
"""

import argparse
import json
import os
import shlex
import signal
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import product
from math import log2
from pathlib import Path
from statistics import mean, stdev
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from prompt import SECRETS, Json, Refused, read_move, write_prompt

LEVELS = range(1, 6)
TRIES = 8

# Student's t for a 95% interval, by the least degrees of freedom that each figure is used for.
T_QUANTILES = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 8: 2.31, 9: 2.26,
               11: 2.20, 14: 2.14, 19: 2.09, 29: 2.05, 49: 2.01, 99: 1.98}


class Failed(Exception):
    """A game that could not go on, and why."""


def send(url: str, body: Json | None = None, token: str = "") -> str:
    """Repeats a request that the server was too busy for, or whose reply was lost. That is safe,
    since a move names its turn and a new game has an Idempotency-Key."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url, None if body is None else json.dumps(body).encode(),
                      {**headers, "Idempotency-Key": str(uuid.uuid4())})
    for attempt in range(TRIES):
        pause = 2 ** attempt / 10
        try:
            with urlopen(request, timeout=60) as response:
                return str(response.read().decode())
        except HTTPError as error:
            if error.code in (400, 409, 413, 422):
                raise Refused(json.load(error)["detail"]) from None
            if error.code < 500 and error.code != 429:
                raise Failed(f"{url}: {error}") from None
            trouble, asked = str(error), error.headers.get("Retry-After", "")
            pause = max(pause, int(asked) if asked.isdigit() else 0)
        except (OSError, HTTPException) as error:
            trouble = str(error)
        time.sleep(pause)
    raise Failed(f"{url}: {trouble}")


def ask(options: argparse.Namespace, prompt: str) -> str:
    """The player has a process group of its own, so that a time-out also ends what it started."""
    with subprocess.Popen(options.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          encoding="utf-8", errors="replace", start_new_session=True) as player:
        try:
            reply, _ = player.communicate(prompt, options.timeout)
        except subprocess.TimeoutExpired:
            os.killpg(player.pid, signal.SIGKILL)
            raise Failed(f"The player gave no reply in {options.timeout:g} s.") from None
    if player.returncode:
        raise Failed(f"The player exited with the status {player.returncode}.")
    return reply


def play(options: argparse.Namespace, result: Json) -> None:
    """Plays the game that `result` names, and fills that in as it goes."""
    games = f"{options.server}/v1/garden/games"
    game = json.loads(send(games, {name: result[name] for name in ("rulebook", "level", "seed")}))
    url, token, refusal = f"{games}/{game['id']}", game["token"], ""
    result.update(url=url, par=game["par"])
    while game["status"] == "active" and len(result["transcript"]) < options.replies:
        table = send(f"{url}?format=text")
        prompt = write_prompt(options.rulebook, result["level"], table, refusal)
        reply, refusal = ask(options, prompt), ""
        try:
            route, body = read_move(reply)
            game = json.loads(send(f"{url}/{route}", {**body, "turn": game["turn"]}, token))
        except Refused as refused:
            refusal = str(refused)
        result["transcript"].append({"prompt": prompt, "reply": reply, "refusal": refusal or None})
    if game["status"] == "active":
        game = json.loads(send(f"{url}/resign", {"turn": game["turn"]}, token))
    result.update(record=json.loads(send(f"{url}/record")), status=game["status"],
                  score=game["score"], review=json.loads(send(f"{url}/review")))


def save(path: Path, value: Json) -> None:
    """A run that is cut off leaves no half of a file."""
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(value, indent=1), encoding="utf-8")
    partial.replace(path)


def result_of(options: argparse.Namespace, level: int, seed: int) -> Json:
    """Plays a game, unless an earlier run has."""
    path = options.output / f"{options.rulebook}-{level}-seed-{seed}.json"
    result: Json = json.loads(path.read_bytes()) if path.exists() else {}
    if result and not (options.retry_failed and result["status"] == "failed"):
        return result
    result = {"rulebook": options.rulebook, "level": level, "seed": seed, "status": "failed",
              "transcript": []}
    try:
        play(options, result)
    except (Failed, Refused, OSError, ValueError) as error:
        result["failure"] = str(error)
    save(path, result)
    print(f"Level {level}, seed {seed}: {result['status']}.",
          result.get("failure", result.get("url")), file=sys.stderr)
    return result


def points(result: Json) -> float:
    """100 for a win at par, and more for fewer strokes. Any win has some, and nothing else has."""
    if result["status"] != "won":
        return 0
    return float(200 * result["par"] / (result["par"] + result["score"]["strokes"]))


def bits_taught(result: Json) -> list[float]:
    """For each garden that the player built while the secret was in doubt. One bit is a halving."""
    steps = result.get("review", {}).get("steps", [])
    return [log2(before["fitting"] / after["fitting"]) for before, after in zip(steps, steps[1:])
            if before["fitting"] > 1
            and result["record"]["events"][after["turn"] - 1]["move"] == "gardens"]


def interval(values: list[float]) -> str:
    if len(values) < 2:
        return "-"
    quantile = T_QUANTILES[max(least for least in T_QUANTILES if least < len(values))]
    margin = quantile * stdev(values) / len(values) ** 0.5
    return f"{max(mean(values) - margin, 0):.0f} to {mean(values) + margin:.0f}"


def row(title: str, results: list[Json]) -> str:
    scores = [points(result) for result in results]
    bits = [each for result in results for each in bits_taught(result)]
    cells = [title, f"{mean(scores):.0f}", interval(scores), f"{mean(bits):.2f}" if bits else "-",
             f"{sum(each['status'] == 'won' for each in results)} of {len(results)}",
             sum(each["status"] == "failed" for each in results),
             sum(bool(turn["refusal"]) for each in results for turn in each["transcript"])]
    return f"| {' | '.join(map(str, cells))} |"


def claim_output(options: argparse.Namespace) -> None:
    """Results that are added to must be of the same player and the same games."""
    settings = {"command": options.command, "replies": options.replies,
                "engine": json.loads(send(f"{options.server}/v1"))["engine"]}
    path = options.output / "settings.json"
    if path.exists() and json.loads(path.read_bytes()) != settings:
        raise Failed(f"{path} has other settings than {json.dumps(settings)}. "
                     "Give another --output.")
    options.output.mkdir(parents=True, exist_ok=True)
    save(path, settings)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=shlex.split, help="the player, in quotes")
    parser.add_argument("--server", default="localhost:8080", help="(%(default)s)")
    parser.add_argument("--output", type=Path, default="garden-results", help="(%(default)s)")
    parser.add_argument("--rulebook", choices=SECRETS, default="classic", help="(%(default)s)")
    parser.add_argument("--level", type=int, choices=LEVELS, action="append", help="(all five)")
    parser.add_argument("--games", type=int, default=20, help="at each level (%(default)s)")
    parser.add_argument("--first-seed", type=int, default=1, help="(%(default)s)")
    parser.add_argument("--replies", type=int, default=60, help="before resigning (%(default)s)")
    parser.add_argument("--timeout", type=float, default=600, help="seconds a reply (%(default)s)")
    parser.add_argument("--parallel", type=int, default=1, help="games at once (%(default)s)")
    parser.add_argument("--retry-failed", action="store_true", help="play failed games again")
    options = parser.parse_args()
    if not options.command or min(options.games, options.parallel) < 1:
        parser.error("give a command, and at least 1 for --games and --parallel")
    options.server = ("" if "://" in options.server else "http://") + options.server.rstrip("/")
    return options


def main() -> None:
    options = read_options()
    levels = sorted(set(options.level or LEVELS))
    games = product(levels, range(options.first_seed, options.first_seed + options.games))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # each finished game is saved already
    try:
        claim_output(options)
        with ThreadPoolExecutor(options.parallel) as pool:
            results = list(pool.map(lambda game: result_of(options, *game), games))
    except (Failed, OSError, ValueError) as error:
        sys.exit(f"The benchmark stopped. {error}")
    print("| Level | Score | 95% interval | Bits a garden | Won | Failed | Refused moves |")
    print("|---" * 7 + "|")
    print(row("All", results))
    for level in levels if len(levels) > 1 else []:
        print(row(str(level), [result for result in results if result["level"] == level]))


if __name__ == "__main__":
    main()
