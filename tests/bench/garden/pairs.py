"""Seeded pairs of rules, of the kinds that are hard in different ways.

A rule is a tuple: ("atleast", 2, "Water"), ("above", "Black", "Grey"), ("not", rule) or
("and", rule, rule, ...).
"""

ASPECTS = [["Small", "Large"], ["White", "Black", "Grey"], ["Buddha", "Plant", "Stone"]]
PROPERTIES = [name for aspect in ASPECTS for name in aspect] + ["Water", "Empty"]
COMPARISONS = ["atleast", "atmost", "exactly"]
MIRROR = {"leftof": "rightof", "rightof": "leftof", "above": "below", "below": "above",
          "adjacent": "adjacent"}
OPERATORS = ["and", "or", "xor"]
NEVER = ("atleast", 17, "Water")
MOST_ATOMS = 32


def text(rule):
    word, *parts = rule
    if word == "not":
        return f"not {text(parts[0])}"
    if word in OPERATORS:
        return "(" + f" {word} ".join(map(text, parts)) + ")"
    return f"{word} {parts[0]} {parts[1]}" if word in COMPARISONS else f" {word} ".join(parts)


def atoms(rule):
    return sum(map(atoms, rule[1:])) if rule[0] in ["not", *OPERATORS] else 1


def random_rule(random, size):
    if size > 1:
        first = random.randint(1, size - 1)
        rule = (random.choice(OPERATORS), random_rule(random, first),
                random_rule(random, size - first))
    elif random.random() < 0.5:
        number = random.randint(0, 4 if random.random() < 0.85 else 16)
        rule = (random.choice(COMPARISONS), number, random.choice(PROPERTIES))
    else:
        rule = (random.choice(list(MIRROR)), *random.choices(PROPERTIES, k=2))
    return ("not", rule) if random.random() < 0.2 else rule


def count_wordings(random, word, number, name):
    if word == "atmost":
        return [("not", ("atleast", number + 1, name))]
    if word == "exactly":
        return [("and", ("atleast", number, name), ("atmost", number, name)),
                ("xor", ("atleast", number, name), ("atleast", number + 1, name))]
    wordings = [("or", ("exactly", number, name), ("atleast", number + 1, name))]
    if 0 < number <= 16:
        other = random.choice([each for each in ("Water", "Empty") if each != name])
        wordings += [("not", ("atmost", number - 1, name)),
                     ("and", (word, number, name), ("atmost", 16 - number, other))]
    if number == 2:
        wordings.append(("or", ("leftof", name, name), ("below", name, name)))
    return wordings


def relation_wordings(random, word, left, right):
    wordings = [(MIRROR[word], right, left)] * 2
    wordings.append(("and", (word, left, right), ("atleast", 1, random.choice([left, right]))))
    if word == "adjacent":
        apart = [(each, left, right) for each in MIRROR if each != "adjacent"]
        wordings.append(("and", (word, left, right), ("or", *apart)))
    return wordings


def operator_wordings(random, word, *parts):
    parts = random.sample(parts, len(parts))
    a, b = parts[0], parts[1] if len(parts) == 2 else (word, *parts[1:])
    if word == "xor":
        return [(word, *parts), (word, ("not", a), ("not", b)),
                ("and", ("or", a, b), ("not", ("and", a, b)))]
    dual = "or" if word == "and" else "and"
    return [(word, *parts), ("not", (dual, *(("not", part) for part in parts))),
            ("xor", a, b, (dual, a, b))]


def reworded_once(random, rule):
    word, *parts = rule
    if word == "not":
        return (word, reworded_once(random, parts[0]))
    if word in OPERATORS and random.random() < 0.7:
        index = random.randrange(len(parts))
        parts[index] = reworded_once(random, parts[index])
        return (word, *parts)
    wordings = (operator_wordings if word in OPERATORS else
                count_wordings if word in COMPARISONS else relation_wordings)
    return random.choice(wordings(random, *rule))


def depth(rule):
    return 1 + max(map(depth, rule[1:])) if rule[0] in ["not", *OPERATORS] else 0


def reworded(random, rule, times, most_atoms=MOST_ATOMS):
    """The same meaning, by Boolean laws and by facts about gardens."""
    for _ in range(times):
        changed = reworded_once(random, rule)
        rule = changed if atoms(changed) <= most_atoms and depth(changed) <= 60 else rule
    return rule


def slipped(random, rule):
    """One atom is slightly wrong."""
    word, *parts = rule
    if word in COMPARISONS:
        return (word, abs(parts[0] + random.choice([-1, 1])), parts[1])
    if word in MIRROR:
        return (random.choice([each for each in MIRROR if each != word]), *parts)
    index = random.randrange(len(parts))
    parts[index] = slipped(random, parts[index])
    return (word, *parts)


def random_pair(random):
    return random_rule(random, random.randint(1, 4)), random_rule(random, random.randint(1, 4))


def reworded_pair(random):
    rule = random_rule(random, random.randint(1, 6))
    return rule, reworded(random, rule, random.randint(2, 8))


def tight_counts(random):
    """Counts of one or two aspects that need 15 to 17 squares, some kept from touching."""
    total = random.randint(15, 17)
    shared = {name: random.randint(1, 3) for name in ("Water", "Empty") if random.random() < 0.4}
    needs = dict(shared)
    for aspect in random.sample(ASPECTS, random.randint(1, 2)):
        features = random.choices(aspect, k=total - sum(shared.values()))
        needs.update({name: features.count(name) for name in aspect})
    parts = [(random.choice(["atleast", "exactly"]), need, name) for name, need in needs.items()]
    parts += [("not", ("adjacent", *random.choices(list(needs), k=2)))
              for _ in range(random.choice([0, 0, 1, 2]))]
    return ("and", *parts)


def tight_pair(random):
    rule = tight_counts(random)
    return rule, NEVER if random.random() < 0.5 else slipped(random, rule)


def xor_pair(random):
    terms = [random_rule(random, 1) for _ in range(random.randint(12, 28))]
    other = reworded(random, ("xor", *random.sample(terms, len(terms))), 2 * len(terms))
    return ("xor", *terms), other if random.random() < 0.7 else slipped(random, other)


def guess_pair(random, size=MOST_ATOMS):
    """A secret of up to four atoms, and a guess of `size` that is wrong, nearly right or right."""
    secret = random_rule(random, random.randint(1, min(4, size)))
    kind = random.choice(["wrong", "slip", "exception", "right"])
    if kind == "wrong":
        return secret, random_rule(random, size)
    guess = secret
    if kind == "exception" and size >= 16:
        guess = ("xor", secret, tight_counts(random))
    guess = reworded(random, guess, 3 * size, size)
    if atoms(guess) < size:
        guess = ("or", guess, *[NEVER] * (size - atoms(guess)))
    return secret, slipped(random, guess) if kind == "slip" else guess


SETS = {
    "Random, 1 to 4 atoms": random_pair,
    "Equivalent, reworded": reworded_pair,
    "Tight counts": tight_pair,
    "Long xor chains": xor_pair,
    "32-atom guesses": guess_pair,
}
