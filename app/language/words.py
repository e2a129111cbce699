"""The kinds of argument that verbs take."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Annotated, NamedTuple

from app.language import names, tokens
from app.language.context import Context
from app.language.verb import Form, Word
from rules import limits
from rules.actions.arms import at_hand
from rules.actions.casting import stones
from rules.calendar import parse_duration
from rules.dice import sums
from rules.dice.sums import Sum
from rules.library import reading
from rules.naming import pick
from rules.reach import reach
from rules.refusal import Refusal
from rules.sheets.items import Item, Penetration, penetration
from rules.sheets.values import DamageType, Side
from rules.state.combatant import Combatant, Place
from rules.state.order import in_order

Offer = Callable[[Context], Iterable[str]]


def yes_or_no(text: str) -> bool:
    return pick("answer", tokens.unquote(text), ("yes", "no", "true", "false")) in ("yes", "true")


def whole_number(text: str, low: int, high: int) -> int:
    text = tokens.unquote(text).replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise Refusal(f"'{text}' is not a whole number")
    if len(text) > 12 or not low <= int(text) <= high:
        raise Refusal(f"{text[:12]} is outside the limits of {low} to {high}")
    return int(text)


def number(low: int, high: int, label: str = "N", form: Form = Form.WORD) -> Word:
    return Word(label, lambda _, text: whole_number(text, low, high), form=form)


def text(label: str, offer: Offer = lambda _: (), form: Form = Form.WORD) -> Word:
    """A name that the rule looks up for itself."""
    return Word(
        label, lambda _, word: tokens.unquote(word), lambda context: map(tokens.quote, offer(context)), form
    )


def choice(label: str, choices: Offer) -> Word:
    def read(context: Context, word: str) -> str:
        return pick(label.lower() if label.isupper() else "word", tokens.unquote(word), choices(context))

    return Word(label, read, lambda context: map(tokens.quote, choices(context)))


def one_of(*choices: str) -> Word:
    return choice("|".join(choices), lambda _: choices)


def from_library(label: str, model: type[Item], known: Offer) -> Word:
    named = choice(label, known)
    return Word(
        label, lambda context, word: context.library.get(model, named.read(context, word)), named.offer
    )


def here(context: Context, word: str) -> list[Combatant]:
    try:
        among = context.state.present.values() if context.narrowed is None else context.narrowed
        return [context.scene.now(who) for who in names.many(among, word)]
    except Refusal:
        away = [
            who for who in context.state.absent.values() if who.name.lower() == tokens.unquote(word).lower()
        ]
        if away:
            way_back = (
                "return" if away[0].place is Place.FLED else "add" if away[0].side is Side.PARTY else ""
            )
            hint = f"; {way_back} {tokens.quote(away[0].name)} brings them" if way_back else ""
            raise Refusal(f"{away[0].name} is not in this fight{hint}") from None
        raise


def one_here(context: Context, word: str) -> Combatant:
    found = here(context, word)
    return found[0] if len(found) == 1 else names.one(found, word)


def everyone(context: Context) -> list[str]:
    return [tokens.typed(who.name) for who in context.state.present.values()]


def likely_targets(context: Context) -> list[str]:
    """The likeliest first: enemies who are up and within reach."""
    state, actor = context.state, context.anyone
    if actor is None:
        return everyone(context)

    def unlikely(who: Combatant) -> tuple[bool, ...]:
        return (
            who.id == actor.id,
            who.fights_for is actor.fights_for,
            not who.is_up,
            not reach(state, actor, who).can_attack,
            who.seat.aboard is not None,
        )

    return [tokens.typed(who.name) for who in sorted(in_order(state, state.present.values()), key=unlikely)]


def _of_actor(offer: Callable[[Context, Combatant], Iterable[str]]) -> Offer:
    return lambda context: offer(context, context.anyone) if context.anyone else ()


def _spells(context: Context) -> list[str]:
    actor = context.anyone
    if actor is None:
        return []
    in_stones = (f"{tokens.quote(stone.spell.name)} magicite" for stone in stones(context.library, actor))
    return [*(tokens.quote(spell.name) for spell in actor.sheet.spells), *in_stones]


class DamageSum(NamedTuple):
    amount: Sum
    type: DamageType


def _damage(_: Context, word: str) -> DamageSum:
    text = tokens.unquote(word)
    written = re.fullmatch(rf"({sums.PATTERN})\s*([a-z]*)", re.sub(r"\s*([-+])\s*", r"\1", text.lower()))
    kind = written and next((kind for kind in DamageType if kind.startswith(written[2])), None)
    if not written or not kind:
        raise Refusal(f"'{text}' is not damage; write 7p, 3s, 1b, 2l or 2a, a sum such as 7+3, or 2d6s")
    return DamageSum(Sum.parse(written[1]), kind)


_SIDE = choice("SIDE", lambda _: list(Side))
_NAME = Word("NAME", one_here, everyone)

FLAG = Word("", lambda _, word: yes_or_no(word), form=Form.FLAG)
Flag = Annotated[bool, FLAG]
MaybeFlag = Annotated[bool | None, FLAG]
One = Annotated[Combatant, _NAME]
MaybeOne = Annotated[Combatant | None, _NAME]
Many = Annotated[list[Combatant], Word("NAMES", here, lambda context: [*everyone(context), *Side])]
MaybeMany = Annotated[list[Combatant] | None, Word("NAMES", here, everyone)]
_TARGETS = Word("TARGETS", here, likely_targets)
Targets = Annotated[list[Combatant], _TARGETS]
MaybeTargets = Annotated[list[Combatant] | None, _TARGETS]
MaybeSide = Annotated[
    Side | None, Word("SIDE", lambda context, word: Side(_SIDE.read(context, word)), _SIDE.offer)
]
Amount = Annotated[DamageSum, Word("DAMAGE", _damage)]
Duration = Annotated[
    int,
    Word(
        "TIME",
        lambda _, word: parse_duration(tokens.unquote(word)),
        lambda _: ("1m", "10m", "1h", "8h", "1d"),
    ),
]
Copies = Annotated[int, number(1, limits.COPIES, form=Form.COUNT)]
Count = Annotated[int, number(0, limits.RATING)]
MaybeCount = Annotated[int | None, number(0, limits.RATING)]
MaybePositive = Annotated[int | None, number(1, limits.RATING)]
EntryNumber = Annotated[int, number(0, 10**9)]
Ap = Annotated[Penetration, Word("AP", lambda _, word: penetration(tokens.unquote(word)))]
Element = Annotated[
    str | None,
    Word(
        "ELEMENT",
        lambda context, word: reading.element(context.state.rules, tokens.unquote(word)),
        lambda context: context.state.rules.elements,
    ),
]
Prose = Annotated[str, Word("TEXT", lambda _, word: word, form=Form.REST)]
_WEAPON = text(
    "WEAPON", _of_actor(lambda context, who: (weapon.name for weapon in at_hand(context.state, who)))
)
WeaponName = Annotated[str, _WEAPON]
MaybeWeapon = Annotated[str | None, _WEAPON]
SpellName = Annotated[str, Word("SPELL", lambda _, word: tokens.unquote(word), _spells)]
RuneName = Annotated[
    str, text("RUNE", _of_actor(lambda _, who: (known.rune.name for known in who.sheet.runes)))
]


def _has_buckler(context: Context) -> bool:
    return bool(context.anyone and any(piece.own_arm_only for piece in context.anyone.sheet.armor))


ShieldArm = Annotated[bool, replace(FLAG, suits=_has_buckler)]
