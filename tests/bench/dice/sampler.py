"""Prints the sampler's tables in docs/dice-performance.md. Takes the path of bench_dice_sampler."""

import json
import math
import subprocess
import sys

import by_numpy

REPEATS = 5
SECONDS = 0.1
OTHERS = (
    "2d20kh + 7 >= 18",
    "(2d6)d(2d6)",
    "(1d4)d6 drop lowest",
    "4d6ro1kh3",
    "2d6rr<=2",
    "1d6!",
    "5d10!!kh3",
    "10d10 count >= 8",
    "4d[1, 1, 2, 3, 5, 8]",
    "100d10kh50",
    "1d1717986918 / 858993460",
)
LARGE = (
    ("3d6", 10**4),
    ("3d6", 10**9),
    ("1d100000", 10**7),
    ("10000d100kh5000", 10**4),
    ("100000000d6kh10000", 1),
    ("100000000d2000000000kh50000000", 1),
)


def run(expression, samples, threads=1, path="best"):
    command = [sys.argv[1], expression, str(samples), str(threads), path]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def samples_for(expression, path="best", seconds=SECONDS):
    samples = 1000
    while (taken := run(expression, samples, path=path)["cpu"]) < seconds / 10:
        samples *= 8
    return round(samples * seconds / taken)


def rate(expression, path="best"):
    samples = samples_for(expression, path)
    return samples / min(run(expression, samples, path=path)["cpu"] for _ in range(3))


def millions(per_second):
    return f"{per_second / 1e6:,.{0 if per_second >= 20e6 else 1}f}"


def table(header, rows):
    print("| " + " | ".join(header) + " |")
    print("|---" + "|--:" * (len(header) - 1) + "|")
    for expression, *cells in rows:
        print(f"| `{expression}` | " + " | ".join(cells) + " |", flush=True)
    print()


def against_numpy(expression):
    """The rivals take turns, so that a busy moment falls on both."""
    setting = by_numpy.best_setting(expression)
    samples = samples_for(expression, seconds=2 * SECONDS)
    theirs, alone, paired = zip(*(
        (by_numpy.measure(expression, setting, 2 * SECONDS),
         run(expression, samples),
         run(expression, samples, threads=2)) for _ in range(REPEATS)))
    their_rate, their_mean = max(theirs)
    assert math.isclose(their_mean, alone[0]["mean"], rel_tol=0.002), "the rivals disagree"
    our_rate = samples / min(result["cpu"] for result in alone)
    gain = min(result["wall"] for result in alone) / min(result["wall"] for result in paired)
    return (expression, millions(their_rate), millions(our_rate), f"{our_rate / their_rate:.1f}×",
            f"{gain:.2f}×")


def by_path(expression):
    rates = [rate(expression, path) for path in ("plain", "portable", "best")]
    operations = run(expression, 1)["operations"]
    return expression, *map(millions, rates), f"{1e9 / rates[-1] / operations:.2f}"


def large(expression, samples):
    result = run(expression, samples)
    return (expression, f"{samples:,}", f"{result['cpu'] * 1e3:,.1f}",
            f"{result['kibibytes'] / 1024:.1f}")


table(("Million samples a second", "NumPy", "Parlor", "Parlor ÷ NumPy", "Two threads ÷ one"),
      map(against_numpy, by_numpy.PROGRAMS))
table(("Million samples a second", "Plain", "Portable", "Best", "ns an operation"),
      map(by_path, (*by_numpy.PROGRAMS, *OTHERS)))
table(("Expression", "Samples", "ms", "Peak MiB"), (large(*case) for case in LARGE))
