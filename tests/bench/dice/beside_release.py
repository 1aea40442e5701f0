"""Prints how long each row of release 1.0's dice benchmark takes now, as a part of its time then.

Takes the two folders of benchmark programs, the release's first.
"""

import json
import os
import statistics
import subprocess
import sys

PAIRS = 21
SAMPLED = (
    "3d6", "4d6dl1", "100d6", "2d20kh + 7 >= 18", "(2d6)d(2d6)", "(1d4)d6 drop lowest", "4d6ro1kh3",
    "2d6rr<=2", "1d6!", "5d10!!kh3", "10d10 count >= 8", "4d[1, 1, 2, 3, 5, 8]", "100d10kh50",
    "1d1717986918 / 858993460",
)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def time_sampling(folder, expression, samples):
    words = expression, str(samples), "1", "best"
    return json.loads(output_of(f"{folder}/bench_dice_sampler", *words))["cpu"]


def time_solving(folder):
    rows = (line.split("|") for line in output_of(f"{folder}/bench_dice_exact").splitlines()[2:])
    return {cells[1].strip(): float(cells[2]) for cells in rows}


def sampling_ratio(then, now, expression):
    """The two take turns, so that a busy moment falls on both."""
    samples = round(10**6 * 0.04 / time_sampling(then, expression, 10**6))
    return statistics.median(time_sampling(now, expression, samples)
                             / time_sampling(then, expression, samples) for _ in range(PAIRS))


def main(then, now):
    # Left alone, the two may each keep to a core of its own, and cores differ in speed.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| Expression | Method | Time ÷ release 1.0's |\n|---|---|--:|")
    for expression in SAMPLED:
        ratio = sampling_ratio(then, now, expression)
        print(f"| `{expression}` | sampled | {ratio:.2f} |", flush=True)
    pairs = [(time_solving(then), time_solving(now)) for _ in range(3)]
    for expression in pairs[0][0]:
        before, after = (min(times[expression] for times in side) for side in zip(*pairs))
        print(f"| {expression} | exact | {after / before:.2f} |")
    print()


main(*sys.argv[1:])
