"""Puts the same pairs of rules to the engine and to z3. Fails if they ever disagree."""

import argparse
import math
import subprocess
import sys
from collections import Counter, namedtuple
from multiprocessing import Pool

import oracle
import pairs
import rules

Answer = namedtuple("Answer", "verdict seconds")
Z3_SECONDS = 0.5
PATIENT_Z3_SECONDS = 1800


def show(pair):
    return "\t".join(map(rules.text, pair))


def ask_engine(program, batch):
    """Two lists of answers: with any counterexample, and with a pretty one. Both are judged."""
    lines = subprocess.run([program], input="".join(f"{show(pair)}\n" for pair in batch),
                           stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    answers = []
    for index, line in enumerate(lines):
        verdict, nanoseconds, *garden = line.split(",")
        a, b = batch[index // 2]
        if verdict == "different" and oracle.follows(a, garden) == oracle.follows(b, garden):
            sys.exit(f"{garden} is no counterexample to {show((a, b))}")
        answers.append(Answer(verdict, int(nanoseconds) / 1e9))
    return answers[0::2], answers[1::2]


def require_agreement(batch, *answer_lists):
    for pair, *answers in zip(batch, *answer_lists, strict=True):
        if {"equivalent", "different"} <= {answer.verdict for answer in answers}:
            sys.exit(f"{answers} disagree on {show(pair)}")


def percentile(answers, percent):
    times = sorted(answer.seconds for answer in answers)
    return times[math.ceil(len(times) * percent / 100) - 1]


def undecided(answers):
    return sum(answer.verdict == "undecided" for answer in answers)


def speed(program, count):
    print("| Pairs | Parlor, ms | with a pretty garden | z3, ms | z3 ÷ Parlor "
          "| z3 ÷ pretty | Undecided: Parlor, z3 |\n" + "|---" * 7 + "|")
    for name, make in pairs.SETS.items():
        maker = pairs.Maker(name)
        batch = [make(maker) for _ in range(count)]
        plain, pretty = ask_engine(program, batch)
        theirs = [Answer(*oracle.compare(a, b, Z3_SECONDS)) for a, b in batch]
        require_agreement(batch, plain, pretty, theirs)
        times = [[percentile(each, 50), percentile(each, 99)] for each in (plain, pretty, theirs)]
        cells = [" / ".join(f"{1000 * time:.3g}" for time in each) for each in times]
        cells += [" / ".join(f"{z3 / own:.0f}" for z3, own in zip(times[2], each))
                  for each in times[:2]]
        print(f"| {name} | {' | '.join(cells)} | {undecided(pretty)}, {undecided(theirs)} |",
              flush=True)


def patient_z3(pair):
    """Some pairs are easy with the sums and some without, so it tries each for ever longer."""
    seconds = Z3_SECONDS / 2
    while seconds < PATIENT_Z3_SECONDS:
        for helped in (False, True):
            answer = Answer(*oracle.compare(*pair, seconds, helped))
            if answer.verdict != "undecided":
                return answer
        seconds *= 6
    return answer


def cross_check(program, count):
    maker = pairs.Maker("cross-check")
    dealt = subprocess.run([program, str(count)], stdout=subprocess.PIPE, text=True, check=True)
    secrets = map(rules.parse_secret, dealt.stdout.splitlines())
    batch = [(secret, maker.guess_at(secret, maker.randint(rules.atoms(secret), rules.MOST_ATOMS)))
             for secret in secrets]
    plain, pretty = ask_engine(program, batch)
    with Pool() as pool:
        theirs = pool.map(patient_z3, batch, chunksize=20)
    require_agreement(batch, plain, pretty, theirs)
    agreed = Counter(own.verdict for own, z3 in zip(pretty, theirs) if own.verdict == z3.verdict)
    slowest = max(answer.seconds for answer in plain + pretty)
    print("| Pairs | Both say equivalent | Both say different | Undecided: Parlor, z3 "
          "| Parlor's slowest, ms |\n" + "|---" * 5 + "|")
    print(f"| {count} | {agreed['equivalent']} | {agreed['different']} "
          f"| {undecided(pretty)}, {undecided(theirs)} | {1000 * slowest:.3g} |")
    left = [show(pair) for pair, *answers in zip(batch, plain, pretty, theirs)
            if undecided(answers)]
    if left:
        sys.exit("\n".join(["These pairs were not decided:", *left]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("task", choices=["speed", "cross-check"])
    parser.add_argument("pairs", type=int, nargs="?")
    arguments = parser.parse_args()
    if arguments.task == "speed":
        speed(arguments.program, arguments.pairs or 300)
    else:
        cross_check(arguments.program, arguments.pairs or 10000)


if __name__ == "__main__":
    main()
