"""Ordinary dice and numbers, added up: `7+3`, `2d6+1`."""

import re
from random import Random
from typing import NamedTuple, Self

from rules import limits
from rules.refusal import Refusal

_TERM = r"(?:[0-9]{0,9}d[0-9]{1,9}|[0-9]{1,9})"
PATTERN = rf"{_TERM}(?:[-+]{_TERM})*"


class Term(NamedTuple):
    sign: int
    number: int
    sides: int = 0  # With none, it is the number itself.


class Sum(NamedTuple):
    text: str
    terms: tuple[Term, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        text = "".join(text.lower().replace("−", "-").split())
        if not re.fullmatch(PATTERN, text):
            raise Refusal(f"'{text}' is not a sum; write it like 7+3 or 2d6+1")
        terms = []
        for sign, number, dice, sides in re.findall(r"([-+]?)(?=.)([0-9]*)(d([0-9]+))?", text):
            if dice and not 2 <= int(sides) <= limits.AMOUNT:
                raise Refusal(f"a die has 2 to {limits.AMOUNT} sides, not {sides}")
            if dice and number and not int(number):
                raise Refusal("a sum needs at least one die of each kind")
            terms.append(Term(-1 if sign == "-" else 1, int(number or 1), int(sides or 0)))
        if (count := sum(term.number for term in terms if term.sides)) > limits.DICE:
            raise Refusal(f"a sum has at most {limits.DICE} dice, not {count}")
        return cls(text, tuple(terms))

    @property
    def has_dice(self) -> bool:
        return any(term.sides for term in self.terms)

    @property
    def mean(self) -> float:
        return sum(sign * number * ((sides + 1) / 2 if sides else 1) for sign, number, sides in self.terms)

    def rolled(self, salt: str) -> tuple[int, list[int]]:
        """The total, and the faces."""
        random, total, faces = Random(f"{salt}/sum"), 0, []
        for sign, number, sides in self.terms:
            thrown = [random.randint(1, sides) for _ in range(number if sides else 0)]
            total += sign * (sum(thrown) if sides else number)
            faces += thrown
        return total, faces
