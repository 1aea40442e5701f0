"""Rules as tuples, and as text.

    ("atleast", 2, "Large Stone in Top")   ("odd", "Water")   ("more", "Black", "White")
    ("above", "Black", "Grey")   ("every above", "Black", "Grey")   ("every is", "Stone", "in Edge")
    ("not", rule)   ("and", rule, rule, ...)
"""

import re

ASPECTS = [["Small", "Large"], ["White", "Black", "Grey"], ["Buddha", "Plant", "Stone"]]
PROPERTIES = [name for aspect in ASPECTS for name in aspect] + ["Water", "Empty"]
PLACES = ["Corner", "Edge", "Centre", "Top", "Bottom", "Left", "Right"]
BOUNDS = ["atleast", "atmost", "exactly"]
PARITIES = ["odd", "even"]
COMPARISONS = {"more": "than", "asmany": "as"}
MIRROR = {"leftof": "rightof", "rightof": "leftof", "above": "below", "below": "above",
          "adjacent": "adjacent", "samerow": "samerow", "samecolumn": "samecolumn"}
OPERATORS = ["and", "or", "xor"]
NEVER = ("atleast", 17, "Water")
MOST_ATOMS = 32


def text(rule):
    word, *parts = rule
    if word == "not":
        return f"not {text(parts[0])}"
    if word in OPERATORS:
        return "(" + f" {word} ".join(map(text, parts)) + ")"
    if word in BOUNDS or word in PARITIES:
        return " ".join(map(str, rule))
    *opening, middle = [word, COMPARISONS[word]] if word in COMPARISONS else word.split()
    return " ".join([*opening, parts[0], middle, parts[1]])


def parse_condition(source):
    first, _, rest = source.partition(" ")
    if first == "not":
        return ("not", parse_condition(rest))
    if first in BOUNDS:
        number, _, counted = rest.partition(" ")
        return (first, int(number), counted)
    if first in PARITIES:
        return (first, rest)
    if first in COMPARISONS:
        return (first, *rest.split(f" {COMPARISONS[first]} "))
    left, word, right = re.split(f" (is|{'|'.join(MIRROR)}) ", source.removeprefix("every "))
    return (f"every {word}" if first == "every" else word, left, right)


def parse_secret(source):
    """Reads a dealt secret, which has at most one pair of brackets."""
    inner = re.search(r"\((.*)\)", source)
    pieces = re.split(r" (and|x?or) ", source.replace(inner[0], "@") if inner else source)
    parts = [parse_secret(inner[1]) if part == "@" else parse_condition(part)
             for part in pieces[::2]]
    return (pieces[1], *parts) if len(parts) > 1 else parts[0]


def atoms(rule):
    return sum(map(atoms, rule[1:])) if rule[0] in ["not", *OPERATORS] else 1


def depth(rule):
    return 1 + max(map(depth, rule[1:])) if rule[0] in ["not", *OPERATORS] else 0


def words_and_place(thing):
    description, _, place = thing.partition("in ")
    return description.split(), place


def thing_of(words, place):
    return " ".join([*words, *(["in", place] if place else [])])
