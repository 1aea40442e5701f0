"""The sampler's rival: dice vectorised by hand in NumPy, a row per die, counted with bincount.

Each program rolls from 0, which saves an addition, and is tuned on the machine at hand over bit
generators, integer types and chunk sizes.
"""

import itertools
import time

import numpy as np


def total(count):
    def roll(generator, dtype, size):
        dice = generator.integers(0, 6, (count, size), dtype)
        return dice.sum(axis=0, dtype=dtype if 5 * count < 256 else np.uint16)

    return roll


def drop_lowest(generator, dtype, size):
    dice = generator.integers(0, 6, (4, size), dtype)
    totals = dice.sum(axis=0, dtype=dtype)
    totals -= dice.min(axis=0)
    return totals


def sorted_rows(dice):
    """A sorting network over whole rows, which is far quicker than np.sort along a short axis."""
    rows = list(dice)
    for end in range(1, len(rows)):
        for high in range(end, 0, -1):
            rows[high - 1], rows[high] = (np.minimum(rows[high - 1], rows[high]),
                                          np.maximum(rows[high - 1], rows[high]))
    return rows


def largest_set(generator, dtype, size):
    rows = sorted_rows(generator.integers(0, 6, (5, size), dtype))
    run, best = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
    for lower, higher in itertools.pairwise(rows):
        run += 1
        run *= lower == higher
        np.maximum(best, run, out=best)
    return best


def best_two_but_ones(generator, dtype, size):
    dice = [generator.integers(1, faces + 1, size, dtype) for faces in (6, 8, 10)]
    a, b, c = (die * (die > 1) for die in dice)
    return a + b + c - np.minimum(np.minimum(a, b), c)


def successes_less_ones(generator, dtype, size):
    dice = generator.integers(0, 10, (10, size), dtype)
    return (dice >= 5).sum(axis=0, dtype=np.uint8) + (dice > 0).sum(axis=0, dtype=np.uint8)


def damage_given_a_hit(generator, dtype, size):
    attack = generator.integers(1, 21, size, dtype)
    attack = attack[attack >= 9]
    dice = generator.integers(1, 7, (4, len(attack)), dtype)
    return dice[0] + dice[1] + (dice[2] + dice[3]) * (attack == 20)


def best_score(generator, dtype, size):
    return drop_lowest(generator, dtype, 6 * size).reshape(6, size).max(axis=0)


# For each expression: its program, and the outcome that the program's 0 stands for.
PROGRAMS = {
    "3d6": (total(3), 3),
    "4d6dl1": (drop_lowest, 3),
    "100d6": (total(100), 100),
    "5d6 largest set": (largest_set, 1),
    "pool(d6, d8, d10) drop = 1 keep highest 2": (best_two_but_ones, 0),
    "let {p} = 10d10; ({p} count >= 6) - ({p} count = 1)": (successes_less_ones, -10),
    "let {a} = d20; if({a} == 20, 4d6, 2d6) given {a} >= 9": (damage_given_a_hit, 0),
    "6 of (4d6kh3) keep highest": (best_score, 3),
}
SETTINGS = list(itertools.product(
    (np.random.SFC64, np.random.PCG64), (np.uint8, np.uint16, np.uint32), (2**12, 2**14, 2**16)))


def measure(expression, setting, seconds):
    """Gives samples a second of CPU time, and their mean."""
    roll, lowest = PROGRAMS[expression]
    bits, dtype, size = setting
    generator = np.random.Generator(bits(1))
    counts = np.zeros(max(5 * lowest + 1, 25), np.int64)
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        for _ in range(4):
            counts += np.bincount(roll(generator, dtype, size), minlength=len(counts))
    return counts.sum() / elapsed, lowest + np.average(np.arange(len(counts)), weights=counts)


def best_setting(expression):
    return max(SETTINGS, key=lambda setting: measure(expression, setting, 0.05)[0])
