"""Prints the sampler's tables.

Takes the path of bench_dice_sampler, and `threads` for that table or `sampler` for the others.
"""

import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import by_numpy

REPEATS = 5
SECONDS = 0.1
LARGE = (
    ("3d6", 10**4),
    ("3d6", 10**9),
    ("1d100000", 10**7),
    ("10000d100kh5000", 10**4),
    ("100000000d6kh10000", 1),
    ("100000000d2000000000kh50000000 count > 1500000000", 1),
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
    samples = samples_for(expression)
    theirs, ours = zip(*((by_numpy.measure(expression, setting, SECONDS), run(expression, samples))
                         for _ in range(REPEATS)))
    their_rate, their_mean = max(theirs)
    assert math.isclose(their_mean, ours[0]["mean"], rel_tol=0.002), "the rivals disagree"
    our_rate = samples / min(result["cpu"] for result in ours)
    return expression, millions(their_rate), millions(our_rate), f"{our_rate / their_rate:.1f}×"


def in_two_processes(expression, samples):
    with ThreadPoolExecutor(2) as pool:
        return max(result["wall"] for result in pool.map(run, [expression] * 2, [samples // 2] * 2))


def on_two_threads(expression):
    """Two processes share nothing, so they show the most that the machine has to give."""
    samples = samples_for(expression, seconds=3 * SECONDS)
    alone, threads, processes = map(min, zip(*(
        (run(expression, samples)["wall"],
         run(expression, samples, threads=2)["wall"],
         in_two_processes(expression, samples)) for _ in range(REPEATS))))
    return expression, f"{alone / threads:.2f}×", f"{alone / processes:.2f}×"


def by_path(expression):
    rates = [rate(expression, path) for path in ("plain", "portable", "best")]
    operations = run(expression, 1)["operations"]
    return expression, *map(millions, rates), f"{1e9 / rates[-1] / operations:.2f}"


def large(expression, samples):
    result = run(expression, samples)
    return (expression, f"{samples:,}", f"{result['cpu'] * 1e3:,.1f}",
            f"{result['kibibytes'] / 1024:.1f}")


if sys.argv[2] == "threads":
    table(("Speed ÷ one thread's", "Two threads", "Two processes"),
          map(on_two_threads, ("3d6", "100d6", "4d6ro1kh3")))
else:
    table(("Million samples a second", "NumPy", "Parlor", "Parlor ÷ NumPy"),
          map(against_numpy, by_numpy.PROGRAMS))
    table(("Million samples a second", "Plain", "Portable", "Best", "ns an operation"),
          map(by_path, by_numpy.PROGRAMS))
    table(("Expression", "Samples", "ms", "Peak MiB"), (large(*case) for case in LARGE))
