"""The sampler's rival: dice vectorised by hand in NumPy, a row per die, counted with bincount.

A program rolls from 0 where that saves an addition, and is tuned on the machine at hand over bit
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


def hit_with_advantage(generator, dtype, size):
    return (generator.integers(0, 20, (2, size), dtype).max(axis=0) >= 10).view(np.uint8)


def dice_of_dice(generator, dtype, size):
    """Sorted by their counts, the samples that need another die are always the last ones."""
    counts, faces = generator.integers(1, 7, (2, 2, size), dtype).sum(axis=0, dtype=dtype)
    totals = np.zeros(size, np.uint8)
    for done in np.cumsum(np.bincount(counts))[:-1]:
        totals[done:] += generator.integers(0, faces[done:], dtype=dtype) + 1
    return totals


def some_dice_less_the_lowest(generator, dtype, size):
    totals = []
    for count, samples in enumerate(np.bincount(generator.integers(0, 4, size, dtype)), 1):
        dice = generator.integers(1, 7, (count, samples), dtype)
        totals.append(dice.sum(axis=0, dtype=dtype) - dice.min(axis=0))
    return np.concatenate(totals)


def rerolled_score(generator, dtype, size):
    dice = generator.integers(0, 6, 4 * size, dtype)
    ones = np.flatnonzero(dice == 0)
    dice[ones] = generator.integers(0, 6, len(ones), dtype)
    dice = dice.reshape(4, size)
    return dice.sum(axis=0, dtype=dtype) - dice.min(axis=0)


def rerolled_for_good(generator, dtype, size):
    return generator.integers(0, 4, (2, size), dtype).sum(axis=0, dtype=dtype)


def exploded(generator, dtype, size, faces):
    dice = generator.integers(1, faces + 1, size, dtype)
    again = np.flatnonzero(dice == faces)
    if len(again):
        dice[again] += exploded(generator, dtype, len(again), faces)
    return dice


def best_three_exploded(generator, dtype, size):
    return sum(sorted_rows(exploded(generator, dtype, 5 * size, 10).reshape(5, size))[2:])


def successes(generator, dtype, size):
    return (generator.integers(0, 10, (10, size), dtype) >= 7).sum(axis=0, dtype=np.uint8)


def listed_faces(generator, dtype, size):
    faces = np.array([1, 1, 2, 3, 5, 8], np.uint8)
    return faces.take(generator.integers(0, 6, (4, size), dtype)).sum(axis=0, dtype=np.uint8)


def best_half(generator, dtype, size):
    """A kept die counts once for each face that it reaches, so nothing is sorted."""
    dice = generator.integers(0, 10, (100, size), dtype)
    totals = np.zeros(size, np.uint16)
    for face in range(1, 10):
        totals += np.minimum((dice >= face).view(np.uint8).sum(axis=0, dtype=np.uint8), 50)
    return totals


def huge_die(generator, _, size):
    return generator.integers(1, 1717986919, size, np.uint32) // np.uint32(858993460)


def ten_again(generator, dtype, size):
    def successes_of(count):
        dice = generator.integers(0, 10, count, dtype)
        found, again = (dice >= 7).view(np.uint8), np.flatnonzero(dice == 9)
        if len(again):
            found[again] += successes_of(len(again))
        return found

    return successes_of(6 * size).reshape(6, size).sum(axis=0, dtype=np.uint8)


def lands(generator, dtype, size):
    left = np.full(size, 24, dtype)
    for cards in range(60, 53, -1):
        left -= generator.integers(0, cards, size, dtype) < left
    return 24 - left


def turns_to_win(generator, dtype, size):
    totals, turns, going = np.zeros(size, dtype), np.ones(size, np.uint8), True
    while np.any(going):
        totals += generator.integers(0, 6, (2, size), dtype).sum(axis=0, dtype=dtype) + 5
        turns += (going := totals < 45)
    return turns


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
    "2d20kh + 7 >= 18": (hit_with_advantage, 0),
    "(2d6)d(2d6)": (dice_of_dice, 0),
    "(1d4)d6 drop lowest": (some_dice_less_the_lowest, 0),
    "4d6ro1kh3": (rerolled_score, 3),
    "2d6rr<=2": (rerolled_for_good, 6),
    "1d6!": (lambda *setting: exploded(*setting, 6), 0),
    "5d10!!kh3": (best_three_exploded, 0),
    "10d10 count >= 8": (successes, 0),
    "4d[1, 1, 2, 3, 5, 8]": (listed_faces, 0),
    "100d10kh50": (best_half, 50),
    "1d1717986918 / 858993460": (huge_die, 0),
    "6d10! count >= 8": (ten_again, 0),
    "draw 7 from [24 of 1, 36 of 0]": (lands, 0),
    "turns(2d6 + 3, 45, 12)": (turns_to_win, 0),
}
SETTINGS = list(itertools.product(
    (np.random.SFC64, np.random.PCG64), (np.uint8, np.uint16, np.uint32), (2**12, 2**14, 2**16)))


def measure(expression, setting, seconds):
    """Gives samples a second of CPU time, and their mean."""
    roll, lowest = PROGRAMS[expression]
    bits, dtype, size = setting
    generator = np.random.Generator(bits(1))
    counts = np.zeros(512, np.int64)
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        for _ in range(4):
            counts += np.bincount(roll(generator, dtype, size), minlength=len(counts))
    return counts.sum() / elapsed, lowest + np.average(np.arange(len(counts)), weights=counts)


def best_setting(expression):
    return max(SETTINGS, key=lambda setting: measure(expression, setting, 0.05)[0])
