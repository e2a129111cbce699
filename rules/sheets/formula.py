"""Damage and drain formulas such as `s/2+3p` and `F/2+5`."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator

from rules import limits
from rules.refusal import Refusal
from rules.sheets.values import DAMAGE_LETTERS, Attribute, DamageType

ATTRIBUTE_LETTERS = {
    "s": Attribute.STRENGTH,
    "a": Attribute.AGILITY,
    "b": Attribute.BODY,
    "w": Attribute.WILLPOWER,
}
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}

Term = Callable[[Mapping[str, int]], int]


@dataclass(frozen=True)
class Formula:
    term: Term
    type: DamageType
    variables: frozenset[str]

    def value(self, variables: Mapping[str, int]) -> int:
        return max(0, min(limits.AMOUNT, self.term(variables)))


@lru_cache(maxsize=512)
def parse(text: str) -> Formula:
    if len(text) > limits.FORMULA:
        raise Refusal(f"a formula has at most {limits.FORMULA} characters")
    body, kind = "".join(text.lower().split()), DamageType.PHYSICAL
    if typed := re.fullmatch(r"(.*(?:[0-9)]|curhp)|(?:.*[-+*])?[sabwf])([psbla])", body):
        body, kind = typed[1], DAMAGE_LETTERS[typed[2]]
    unreadable = Refusal(f"cannot read the formula '{text}'; write it like s/2+3p or F/2+5")
    if not re.fullmatch(r"[-+*/()0-9a-z]+", body) or re.search(r"[0-9][a-z]", body):
        raise unreadable
    try:
        tree = ast.parse(body, mode="eval").body
    except SyntaxError:
        raise unreadable from None
    return Formula(_compile(tree, unreadable), kind, _variables(tree))


def _variables(node: ast.expr) -> frozenset[str]:
    return frozenset(part.id for part in ast.walk(node) if isinstance(part, ast.Name))


def _compile(node: ast.expr, unreadable: Refusal) -> Term:
    match node:
        case ast.Constant(value=int(number)):
            return lambda _: number
        case ast.Name(id=name):
            return operator.itemgetter(name)
        case ast.BinOp(left=left, op=ast.Div(), right=ast.Constant(value=int(divisor))) if divisor:
            dividend = _compile(left, unreadable)
            # Halves round down, except a halved attribute.
            carry = divisor - 1 if _variables(left) & ATTRIBUTE_LETTERS.keys() else 0
            return lambda values: (dividend(values) + carry) // divisor
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            first, second = _compile(left, unreadable), _compile(right, unreadable)
            combine = _OPERATORS[type(op)]
            return lambda values: combine(first(values), second(values))
    raise unreadable


def _using(*allowed: str) -> BeforeValidator:
    def check(value: object) -> str:
        text = " ".join(str(value).split())
        if strange := parse(text).variables - {name.lower() for name in allowed}:
            raise Refusal(f"the formula '{text}' uses '{min(strange)}'; it may use {', '.join(allowed)}")
        return text

    return BeforeValidator(check)


WeaponFormula = Annotated[str, _using(*ATTRIBUTE_LETTERS, "CurHP")]
SpellFormula = Annotated[str, _using("F")]
