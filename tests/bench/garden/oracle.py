"""What rules mean, twice over and apart from the engine: as Python, and as a problem for z3.

The z3 encoding is the direct one. A relation is an "or" over every pair of squares that stand in
it, a count is z3's own cardinality constraint, and the solver is the one for finite domains.
"""

import operator
import time
from functools import cache, reduce

import z3

from pairs import ASPECTS, COMPARISONS, OPERATORS, PROPERTIES

SQUARES = [(row, column) for row in range(4) for column in range(4)]
STANDS = {
    "leftof": lambda a, b: a[1] < b[1],
    "rightof": lambda a, b: a[1] > b[1],
    "above": lambda a, b: a[0] < b[0],
    "below": lambda a, b: a[0] > b[0],
    "adjacent": lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1,
}
PLACES = {word: [(a, b) for a in SQUARES for b in SQUARES if stands(a, b)]
          for word, stands in STANDS.items()}


def follows(rule, garden):
    """`garden` is the names of its 16 squares."""
    word, *parts = rule
    if word == "not":
        return not follows(parts[0], garden)
    if word in OPERATORS:
        holding = sum(follows(part, garden) for part in parts)
        return {"and": holding == len(parts), "or": holding > 0, "xor": holding % 2 == 1}[word]

    def having(name):
        return {square for square, kind in zip(SQUARES, garden) if name.lower() in kind}

    if word in COMPARISONS:
        compare = {"atleast": operator.ge, "atmost": operator.le, "exactly": operator.eq}[word]
        return compare(len(having(parts[1])), parts[0])
    left, right = map(having, parts)
    return any(a in left and b in right for a, b in PLACES[word])


HAS = {name: {square: z3.Bool(f"{name}{square}") for square in SQUARES} for name in PROPERTIES}
CHOICES = [[*aspect, "Water", "Empty"] for aspect in ASPECTS]
WELL_FORMED = z3.And([z3.PbEq([(HAS[name][square], 1) for name in names], 1)
                      for square in SQUARES for names in CHOICES])


@cache
def encode_atom(word, first, second):
    if word in COMPARISONS:
        compare = {"atleast": z3.PbGe, "atmost": z3.PbLe, "exactly": z3.PbEq}[word]
        return compare([(has, 1) for has in HAS[second].values()], first)
    return z3.Or([z3.And(HAS[first][a], HAS[second][b]) for a, b in PLACES[word]])


def encode(rule):
    word, *parts = rule
    if word == "not":
        return z3.Not(encode(parts[0]))
    if word == "xor":
        return reduce(z3.Xor, map(encode, parts))
    if word in OPERATORS:
        return (z3.And if word == "and" else z3.Or)([encode(part) for part in parts])
    return encode_atom(*rule)


@cache
def totals():
    """That each aspect's counts total 16, which spares z3 the pigeonhole arguments."""
    counts = [[(encode_atom("atleast", least, name), 1) for name in names for least in range(1, 17)]
              for names in CHOICES]
    ordered = [z3.Implies(encode_atom("atleast", least + 1, name),
                          encode_atom("atleast", least, name))
               for name in PROPERTIES for least in range(1, 16)]
    return z3.And(*(z3.PbEq(each, 16) for each in counts), *ordered)


def by_least(rule):
    """The same rule, counting only with the `atleast` atoms that totals() speaks of."""
    word, *parts = rule
    if word == "atmost":
        return ("not", ("atleast", parts[0] + 1, parts[1]))
    if word == "exactly":
        return ("and", ("atleast", *parts), by_least(("atmost", *parts)))
    return (word, *map(by_least, parts)) if word in ["not", *OPERATORS] else rule


def compare(a, b, seconds, helped=False):
    """The verdict, and the CPU seconds that z3 took once Python had built the formula."""
    differ = ("xor", a, b)
    facts = [WELL_FORMED, *([encode(by_least(differ)), totals()] if helped else [encode(differ)])]
    solver = z3.SolverFor("QF_FD")
    solver.set(timeout=int(1000 * seconds))
    start = time.process_time()
    solver.add(facts)
    answer = solver.check()
    taken = time.process_time() - start
    return {"sat": "different", "unsat": "equivalent"}.get(str(answer), "undecided"), taken
