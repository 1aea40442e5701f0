"""What rules mean, twice over and apart from the engine: as Python, and as a problem for z3.

The z3 encoding is the direct one. A relation is an "or" over the squares that stand in it, a count
or a comparison is z3's own cardinality constraint, and the solver is the one for finite domains.
"""

import operator
import time
from functools import cache, reduce
from itertools import product

import z3

from rules import ASPECTS, BOUNDS, COMPARISONS, OPERATORS, PARITIES, PROPERTIES, words_and_place

SQUARES = [(row, column) for row in range(4) for column in range(4)]
STANDS = {
    "leftof": lambda a, b: a[1] < b[1],
    "rightof": lambda a, b: a[1] > b[1],
    "above": lambda a, b: a[0] < b[0],
    "below": lambda a, b: a[0] > b[0],
    "adjacent": lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1,
    "samerow": lambda a, b: a != b and a[0] == b[0],
    "samecolumn": lambda a, b: a != b and a[1] == b[1],
    "is": operator.eq,
}
WITHIN = {
    "": lambda row, column: True,
    "Corner": lambda row, column: row in (0, 3) and column in (0, 3),
    "Edge": lambda row, column: row in (0, 3) or column in (0, 3),
    "Centre": lambda row, column: row in (1, 2) and column in (1, 2),
    "Top": lambda row, column: row == 0,
    "Bottom": lambda row, column: row == 3,
    "Left": lambda row, column: column == 0,
    "Right": lambda row, column: column == 3,
}
EXCLUDES = {"Feature": ["Water", "Empty"], "Piece": ["Empty"]}
COMPARE = {"atleast": operator.ge, "atmost": operator.le, "exactly": operator.eq,
           "more": operator.gt, "asmany": operator.eq}


def fits(kind, words):
    return all(kind.title() not in EXCLUDES[word] if word in EXCLUDES else word.lower() in kind
               for word in words)


def follows(rule, garden):
    """`garden` is the names of its 16 squares."""
    word, *parts = rule
    if word == "not":
        return not follows(parts[0], garden)
    if word in OPERATORS:
        holding = sum(follows(part, garden) for part in parts)
        return {"and": holding == len(parts), "or": holding > 0, "xor": holding % 2 == 1}[word]

    def having(thing):
        words, place = words_and_place(thing)
        return [square for square, kind in zip(SQUARES, garden)
                if WITHIN[place](*square) and fits(kind, words)]

    if word in BOUNDS:
        return COMPARE[word](len(having(parts[1])), parts[0])
    if word in PARITIES:
        return len(having(parts[0])) % 2 == (word == "odd")
    left, right = map(having, parts)
    if word in COMPARISONS:
        return COMPARE[word](len(left), len(right))
    related = (any(STANDS[word.split()[-1]](a, b) for b in right) for a in left)
    return all(related) if word.startswith("every") else any(related)


HAS = {name: {square: z3.Bool(f"{name}{square}") for square in SQUARES} for name in PROPERTIES}
CHOICES = [[*aspect, "Water", "Empty"] for aspect in ASPECTS]
WELL_FORMED = z3.And([z3.PbEq([(HAS[name][square], 1) for name in names], 1)
                      for square in SQUARES for names in CHOICES])


@cache
def members(thing):
    words, place = words_and_place(thing)

    def has(word, square):
        if word in EXCLUDES:
            return z3.Not(z3.Or([HAS[each][square] for each in EXCLUDES[word]]))
        return HAS[word][square]

    return {square: z3.And([has(word, square) for word in words])
            for square in SQUARES if WITHIN[place](*square)}


@cache
def encode_condition(word, *parts):
    if word in BOUNDS:
        bound = {"atleast": z3.PbGe, "atmost": z3.PbLe, "exactly": z3.PbEq}[word]
        return bound([(has, 1) for has in members(parts[1]).values()], parts[0])
    if word in PARITIES:
        return reduce(z3.Xor, members(parts[0]).values(), z3.BoolVal(word == "even"))
    left, right = map(members, parts)
    if word in COMPARISONS:
        terms = [(each, 1) for each in [*left.values(), *map(z3.Not, right.values())]]
        return z3.PbGe(terms, len(right) + 1) if word == "more" else z3.PbEq(terms, len(right))
    stands = STANDS[word.split()[-1]]
    related = {a: z3.Or([right[b] for b in right if stands(a, b)]) for a in left}
    if word.startswith("every"):
        return z3.And([z3.Implies(left[a], related[a]) for a in left])
    return z3.Or([z3.And(left[a], related[a]) for a in left])


def encode(rule, condition):
    word, *parts = rule
    if word not in ["not", *OPERATORS]:
        return condition(*rule)
    parts = [encode(part, condition) for part in parts]
    if word == "xor":
        return reduce(z3.Xor, parts)
    return {"not": z3.Not, "and": z3.And, "or": z3.Or}[word](*parts)


KINDS = ["water", "empty", *(" ".join(words).lower() for words in product(*ASPECTS))]
REGIONS = {tuple(square for square in SQUARES
                 if all(within(*square) == within(*like) for within in WITHIN.values()))
           for like in SQUARES}
AMOUNT = {(kind, region): z3.Int(f"{kind}{region}") for kind in KINDS for region in sorted(REGIONS)}


@cache
def amount_of(thing):
    words, place = words_and_place(thing)
    return z3.Sum([amount for (kind, region), amount in AMOUNT.items()
                   if fits(kind, words) and WITHIN[place](*region[0])])


def by_amounts(rule):
    """What its counts mean in integers: how many squares of each kind each region has.
    It follows from the direct encoding, and spares z3 the pigeonhole arguments."""
    word, *parts = rule
    if word in ["not", *OPERATORS]:
        return [fact for part in parts for fact in by_amounts(part)]
    if word in BOUNDS:
        meaning = COMPARE[word](amount_of(parts[1]), parts[0])
    elif word in PARITIES:
        meaning = amount_of(parts[0]) % 2 == int(word == "odd")
    elif word in COMPARISONS:
        meaning = COMPARE[word](*map(amount_of, parts))
    else:
        return []
    return [encode_condition(*rule) == meaning]


AMOUNTS_ADD_UP = z3.And(*(amount >= 0 for amount in AMOUNT.values()),
                        *(z3.Sum([AMOUNT[kind, region] for kind in KINDS]) == len(region)
                          for region in sorted(REGIONS)))


def compare(a, b, seconds, helped=False):
    """The verdict, and the CPU seconds that z3 took once Python had built the formula."""
    differ = ("xor", a, b)
    facts = [WELL_FORMED, encode(differ, encode_condition)]
    facts += [AMOUNTS_ADD_UP, *by_amounts(differ)] if helped else []
    solver = z3.Solver() if helped else z3.SolverFor("QF_FD")
    solver.set(timeout=int(1000 * seconds))
    start = time.process_time()
    solver.add(facts)
    answer = solver.check()
    taken = time.process_time() - start
    return {"sat": "different", "unsat": "equivalent"}.get(str(answer), "undecided"), taken
