"""Seeded pairs of rules, of the kinds that are hard in different ways."""

from random import Random

from rules import (ASPECTS, BOUNDS, COMPARISONS, MIRROR, MOST_ATOMS, NEVER, OPERATORS, PARITIES,
                   PLACES, PROPERTIES, atoms, depth, thing_of, words_and_place)


class Maker(Random):
    """Makes rules of the full language."""

    def __init__(self, seed):
        super().__init__(seed)
        self.relations = list(MIRROR)

    def thing(self):
        if self.random() < 0.5:
            return self.choice(PROPERTIES)
        aspects = self.sample(ASPECTS, self.choice([0, 1, 1, 2, 2, 3]))
        words = [self.choice(aspect) for aspect in aspects]
        place = self.choice(PLACES) if self.random() < 0.4 else ""
        return thing_of(words or [self.choice(["Feature", "Piece", "Water"])], place)

    def condition(self):
        kind = self.random()
        if kind < 0.3:
            number = self.randint(0, 4 if self.random() < 0.85 else 16)
            return (self.choice(BOUNDS), number, self.thing())
        if kind < 0.6:
            return (self.choice(self.relations), self.thing(), self.thing())
        if kind < 0.7:
            return (self.choice(PARITIES), self.thing())
        if kind < 0.82:
            return (self.choice(list(COMPARISONS)), self.thing(), self.thing())
        if kind < 0.94:
            return (f"every {self.choice(self.relations)}", self.thing(), self.thing())
        return ("every is", self.thing(), self.choice([*PROPERTIES, "in Edge", "in Top"]))

    def rule(self, size):
        if size > 1:
            first = self.randint(1, size - 1)
            rule = (self.choice(OPERATORS), self.rule(first), self.rule(size - first))
        else:
            rule = self.condition()
        return ("not", rule) if self.random() < 0.2 else rule

    def parts_of(self, thing):
        """Things that share out its squares, if there are any."""
        words, place = words_and_place(thing)
        ways = [] if place else [[thing_of(words, each) for each in ("Edge", "Centre")]]
        if words == ["Piece"]:
            ways.append([thing_of([each], place) for each in ("Feature", "Water")])
        elif words[0] not in ("Water", "Empty"):
            kept = [word for word in words if word != "Feature"]
            ways += [[thing_of([*kept, each], place) for each in aspect]
                     for aspect in ASPECTS if not set(aspect) & set(kept)]
        return self.choice(ways) if ways else []

    def count_wordings(self, word, number, name):
        if word == "atmost":
            return [("not", ("atleast", number + 1, name))]
        if word == "exactly":
            return [("and", ("atleast", number, name), ("atmost", number, name)),
                    ("xor", ("atleast", number, name), ("atleast", number + 1, name))]
        wordings = [("or", ("exactly", number, name), ("atleast", number + 1, name))]
        if 0 < number <= 16:
            wordings.append(("not", ("atmost", number - 1, name)))
            other = self.choice(["Water", "Empty"])
            if other not in name and "Piece" not in name:
                wordings.append(("and", (word, number, name), ("atmost", 16 - number, other)))
        if number == 1 and (parts := self.parts_of(name)):
            wordings.append(("or", *((word, 1, part) for part in parts)))
        if number == 2:
            wordings.append(("or", ("leftof", name, name), ("below", name, name)))
        return wordings

    def parity_wordings(self, word, name):
        wordings = [("not", ("odd" if word == "even" else "even", name))]
        if parts := self.parts_of(name):
            odd = ("xor", *(("odd", part) for part in parts))
            wordings += [odd if word == "odd" else ("not", odd)] * 2
        return wordings

    def comparison_wordings(self, word, a, b):
        if word == "asmany":
            return [(word, b, a), ("not", ("or", ("more", a, b), ("more", b, a))),
                    ("and", (word, a, b), ("xor", ("odd", a), ("even", b)))]
        return [("not", ("or", ("more", b, a), ("asmany", a, b))),
                ("and", (word, a, b), ("atleast", 1, a))]

    def every_wordings(self, word, a, b):
        wordings = [("or", (word, a, b), ("atmost", 0, a))]
        if parts := self.parts_of(a):
            wordings.append(("and", *((word, part, b) for part in parts)))
        return wordings

    def relation_wordings(self, word, a, b):
        wordings = [(MIRROR[word], b, a)] * 2
        wordings.append(("and", (word, a, b), ("atleast", 1, self.choice([a, b]))))
        if word == "adjacent":
            apart = [(each, a, b) for each in ("leftof", "rightof", "above", "below")]
            wordings.append(("and", (word, a, b), ("or", *apart)))
        if parts := self.parts_of(a):
            wordings.append(("or", *((word, part, b) for part in parts)))
        return wordings

    def operator_wordings(self, word, *parts):
        parts = self.sample(parts, len(parts))
        a, b = parts[0], parts[1] if len(parts) == 2 else (word, *parts[1:])
        if word == "xor":
            return [(word, *parts), (word, ("not", a), ("not", b)),
                    ("and", ("or", a, b), ("not", ("and", a, b)))]
        dual = "or" if word == "and" else "and"
        return [(word, *parts), ("not", (dual, *(("not", part) for part in parts))),
                ("xor", a, b, (dual, a, b))]

    def reworded_once(self, rule):
        word, *parts = rule
        if word == "not":
            return (word, self.reworded_once(parts[0]))
        if word in OPERATORS and self.random() < 0.7:
            index = self.randrange(len(parts))
            parts[index] = self.reworded_once(parts[index])
            return (word, *parts)
        wordings = (self.operator_wordings if word in OPERATORS else
                    self.count_wordings if word in BOUNDS else
                    self.parity_wordings if word in PARITIES else
                    self.comparison_wordings if word in COMPARISONS else
                    self.relation_wordings if word in MIRROR else self.every_wordings)
        return self.choice(wordings(*rule))

    def reworded(self, rule, times, most_atoms=MOST_ATOMS):
        """The same meaning, by Boolean laws and by facts about gardens."""
        for _ in range(times):
            changed = self.reworded_once(rule)
            rule = changed if atoms(changed) <= most_atoms and depth(changed) <= 60 else rule
        return rule

    def slipped(self, rule):
        """One condition is slightly wrong."""
        word, *parts = rule
        if word in BOUNDS:
            return (word, abs(parts[0] + self.choice([-1, 1])), parts[1])
        if word in MIRROR:
            return (self.choice([each for each in self.relations if each != word]), *parts)
        if word not in ["not", *OPERATORS]:
            return (word, thing_of(words_and_place(parts[0])[0], self.choice(PLACES)), *parts[1:])
        index = self.randrange(len(parts))
        parts[index] = self.slipped(parts[index])
        return (word, *parts)

    def random_pair(self):
        return self.rule(self.randint(1, 4)), self.rule(self.randint(1, 4))

    def reworded_pair(self):
        rule = self.rule(self.randint(1, 6))
        return rule, self.reworded(rule, self.randint(2, 8))

    def tight_counts(self):
        """Counts of one or two aspects that need 15 to 17 squares, some kept from touching."""
        total = self.randint(15, 17)
        needs = {name: self.randint(1, 3) for name in ("Water", "Empty") if self.random() < 0.4}
        features = total - sum(needs.values())
        for aspect in self.sample(ASPECTS, self.randint(1, 2)):
            split = self.choice(aspect)
            names = [name for name in aspect if name != split] + (self.parts_of(split) or [split])
            drawn = self.choices(names, k=features)
            needs.update({name: drawn.count(name) for name in names})
        parts = [(self.choice(["atleast", "exactly"]), need, name) for name, need in needs.items()]
        parts += [("not", ("adjacent", *self.choices(list(needs), k=2)))
                  for _ in range(self.choice([0, 0, 1, 2]))]
        return ("and", *parts)

    def tight_pair(self):
        rule = self.tight_counts()
        return rule, NEVER if self.random() < 0.5 else self.slipped(rule)

    def xor_pair(self):
        terms = [self.rule(1) for _ in range(self.randint(12, 28))]
        other = self.reworded(("xor", *self.sample(terms, len(terms))), 2 * len(terms))
        return ("xor", *terms), other if self.random() < 0.7 else self.slipped(other)

    def guess_at(self, secret, size):
        """A guess of that many conditions that is wrong, nearly right or right."""
        kind = self.choice(["wrong", "slip", "exception", "right"])
        if kind == "wrong":
            return self.rule(size)
        guess = secret
        if kind == "exception" and size >= 20:
            guess = ("xor", secret, self.tight_counts())
        guess = self.reworded(guess, 3 * size, size)
        if atoms(guess) < size:
            guess = ("or", guess, *[NEVER] * (size - atoms(guess)))
        return self.slipped(guess) if kind == "slip" else guess

    def guess_pair(self):
        secret = self.rule(self.randint(1, 4))
        return secret, self.guess_at(secret, MOST_ATOMS)

    def sums_pair(self):
        """Parity and comparisons of one thing's parts, split in two ways."""
        whole = thing_of([self.choice(["Feature", "Feature", *PROPERTIES[:8]])],
                         self.choice(["", "", *PLACES]))
        first, second = self.parts_of(whole), self.parts_of(whole)
        if self.random() < 0.5:
            a, b = (("xor", *(("odd", part) for part in parts)) for parts in (first, second))
            b = self.reworded(b, self.randint(0, 12))
        else:
            a = ("and", *((self.choice(list(COMPARISONS)), *self.sample(parts, 2))
                          for parts in (first, second, first + second)))
            b = ("and", a, self.choice([(self.choice(PARITIES), whole), ("atleast", 3, whole),
                                        ("more", whole, self.choice(second))]))
        return a, self.slipped(b) if self.random() < 0.2 else b


SETS = {
    "Random": Maker.random_pair,
    "Equivalent, reworded": Maker.reworded_pair,
    "Tight counts": Maker.tight_pair,
    "Long xor chains": Maker.xor_pair,
    "Guesses of 32 conditions": Maker.guess_pair,
    "Parity and comparisons": Maker.sums_pair,
}
