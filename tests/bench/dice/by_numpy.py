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


# For each expression: its program, and the lowest outcome, which the program's 0 stands for.
PROGRAMS = {"3d6": (total(3), 3), "4d6dl1": (drop_lowest, 3), "100d6": (total(100), 100)}
SETTINGS = list(itertools.product(
    (np.random.SFC64, np.random.PCG64), (np.uint8, np.uint16, np.uint32), (2**12, 2**14, 2**16)))


def measure(expression, setting, seconds):
    """Gives samples a second of CPU time, and their mean."""
    roll, lowest = PROGRAMS[expression]
    bits, dtype, size = setting
    generator = np.random.Generator(bits(1))
    counts = np.zeros(5 * lowest + 1, np.int64)
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        for _ in range(4):
            counts += np.bincount(roll(generator, dtype, size), minlength=len(counts))
    return counts.sum() / elapsed, lowest + np.average(np.arange(len(counts)), weights=counts)


def best_setting(expression):
    return max(SETTINGS, key=lambda setting: measure(expression, setting, 0.05)[0])
