"""What a player is told, and how its reply is read."""

import json
from typing import Any

Json = dict[str, Any]

CONDITIONS = {
    "classic": """\
- a count of squares: `atleast N P`, `atmost N P` or `exactly N P`, for a property P;
- `P leftof Q` or `P rightof Q`: some P is in a column to that side of some Q, in any rows;
- `P above Q` or `P below Q`: the same for rows, in any columns;
- `P adjacent Q`: some P touches some other square with Q, diagonals included.""",
    "full": """\
- a count of squares: `atleast N A`, `atmost N A`, `exactly N A`, `odd A` or `even A`;
- a comparison of two counts: `more A than B` or `asmany A as B`;
- `A leftof B`, `A rightof B`, `A above B` or `A below B`: some A is in a column, or a row, to that
  side of some B;
- `A adjacent B` (diagonals included), `A samerow B` or `A samecolumn B`, of two different squares;
- `every` before any of those relations: each A stands so to some B. It holds if there is no A;
- `every A is B`, or `every A is in PLACE`.
A and B are things, such as `Stone`, `Large Black` or `Water in Corner`: one or more properties, or
`Feature`, or `Piece` (anything but Empty), and perhaps `in` and a place. The places are Corner,
Edge (corners included), Centre, Top and Bottom (rows), Left and Right (columns).""",
}
SECRETS = {
    "classic": ["one count, with N from 1 to 3",
                "one relation, or `atmost 0 P`",
                "`not` before a relation, or two conditions joined by `and`",
                "two conditions joined by `or`, or by `and not`",
                "two conditions joined by `xor`, or three joined by `and` and `or`"],
    "full": ["one `atleast`, `atmost` or `exactly`, with one or two words and places in all",
             "one condition of another kind, perhaps after `not`, with up to two words and places",
             "one condition with three words and places in all",
             "a count of one word, joined by `and` or `or` to a condition of two words and places",
             "two conditions, each with two words and places, joined by `and`, `or` or `xor`"],
}
PROMPT = """\
You are the Student in Karensansui. Find the Master's secret rule in as few strokes as you can. A
garden that you build costs 1 stroke, a wrong guess 2 and a hint 3.

A garden has 4 rows of 4 squares. A square is Empty, Water, or a feature with a size (Small, Large),
a colour (White, Black, Grey) and a type (Buddha, Plant, Stone). These ten words are the properties.
A garden is flagged white if it follows the rule, and black if it does not.

A rule is conditions joined by `not`, `and`, `xor`, `or` and brackets. A condition is one of:
{conditions}
This secret is {secret}.

End your reply with one move, as JSON:
- {{"garden": [["water", "", "", "large grey stone"], ["", "", "", ""], ["", "", "", ""], \
["", "", "", ""]], "prediction": "white"}} builds a new garden and predicts its flag;
- {{"rule": "atleast 1 Water"}} guesses, after five right predictions. Any wording of the secret
  wins, and a wrong guess gets a counterexample;
- {{"hint": true}} takes a hint.

{table}{complaint}"""

# For the field that marks each move: its route, and the fields that the server takes.
MOVES: dict[str, tuple[str, list[str]]] = {
    "garden": ("gardens", ["garden", "prediction"]),
    "rule": ("guesses", ["rule"]),
    "hint": ("hints", []),
}


class Refused(Exception):
    """A move that was not made, and why."""


def write_prompt(rulebook: str, level: int, table: str, refusal: str) -> str:
    complaint = f"\nYour last move was refused. {refusal}\n" if refusal else ""
    return PROMPT.format(conditions=CONDITIONS[rulebook], secret=SECRETS[rulebook][level - 1],
                         table=table, complaint=complaint)


def read_move(reply: str) -> tuple[str, Json]:
    """The last move in the reply, as its route and a body. Other fields are left out."""
    for start in reversed([at for at, letter in enumerate(reply) if letter == "{"]):
        try:
            found, _ = json.JSONDecoder().raw_decode(reply, start)
        except (ValueError, RecursionError):
            continue
        for mark, (route, fields) in MOVES.items():
            if found.get(mark):
                return route, {name: found[name] for name in fields if name in found}
    raise Refused("Your reply had no JSON object with `garden`, `rule` or `hint`.")
