"""Verbs for attacks and free rolls."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from app.language import names, tokens, words
from app.language.context import Context
from app.language.parsing import Incomplete
from app.language.verb import Topic, Word, verb
from app.language.words import Flag, Many, MaybePositive, MaybeWeapon, Target, WeaponName
from rules import limits
from rules.actions import arms, attack, hazards
from rules.dice.pool import RollName
from rules.library import reading
from rules.naming import as_key, unknown
from rules.refusal import Refusal
from rules.sheets.items import Weapon
from rules.sheets.values import ATTRIBUTE_NAMES, Attribute

_OPTIONS = r"(\s+(\S+\s*=\s*\S*|edge|willpower))*"


def _pool_names(context: Context) -> list[str]:
    return [*Attribute, *context.state.rules.every_skill]


def _names_someone(context: Context, word: str) -> bool:
    try:
        return bool(names.many(context.state.present.values(), word))
    except Refusal:
        return False


def _terms(context: Context, word: str) -> list[Attribute | str | int]:
    terms: list[Attribute | str | int] = []
    for term in re.split(r"\+|(?=-[0-9])", tokens.unquote(word)):
        if term.lstrip("-").isdecimal():
            terms.append(words.whole_number(term, -limits.DICE, limits.DICE))
        elif as_key(term) in ATTRIBUTE_NAMES:
            terms.append(reading.attribute(term))
        elif reading.is_skill(context.state.rules, as_key(term)):
            terms.append(reading.skill(context.state.rules, term))
        elif _names_someone(context, word):
            raise Incomplete("POOL is missing: roll NAMES POOL, as in roll party intuition+perception")
        else:
            raise unknown("attribute or skill", term, _pool_names(context))
    return terms


def _dice(_: Context, word: str) -> tuple[int, int]:
    count, _d, sides = word.lower().partition("d")
    if sides not in ("", "6", "10"):
        raise Refusal("the dice are d6 or d10")
    return words.whole_number(count or "1", 0, limits.DICE), int(sides or 6)


def _at_hand(context: Context) -> list[Weapon]:
    return arms.at_hand(context.state, context.anyone) if context.anyone else []


def _for_weapons(word: Word, suits: Callable[[Weapon], bool]) -> Word:
    """An option that is offered only to one with such a weapon at hand."""
    return replace(word, suits=lambda context: any(map(suits, _at_hand(context))))


def _links(context: Context) -> list[str]:
    most = max(Counter(weapon.name for weapon in _at_hand(context)).values(), default=0)
    return [str(count) for count in range(2, most + 1)]


def _has_buckler(context: Context) -> bool:
    return bool(context.anyone and any(piece.own_arm_only for piece in context.anyone.sheet.armor))


_RANGE = words.choice("RANGE", lambda context: context.state.rules.ranges)
_BURST = words.choice("BURST", lambda context: context.state.rules.bursts)
Thrown = Annotated[bool, _for_weapons(words.FLAG, lambda weapon: weapon.can_be_thrown and weapon.in_melee)]
Range = Annotated[
    str | None, _for_weapons(_RANGE, lambda weapon: weapon.can_be_thrown or not weapon.in_melee)
]
Burst = Annotated[str | None, _for_weapons(_BURST, lambda weapon: weapon.bursts)]
Linked = Annotated[
    int, replace(words.number(1, limits.RATING), offer=_links, suits=lambda context: bool(_links(context)))
]
ShieldArm = Annotated[bool, replace(words.FLAG, suits=_has_buckler)]
Terms = Annotated[list[Attribute | str | int], Word("POOL", _terms, _pool_names)]


@verb("attack", Topic.ATTACKS, each=True, rolls=(RollName.HITS, RollName.DEFEND, RollName.RESIST))
def attack_(
    context: Context,
    target: Target,
    *,
    weapon: MaybeWeapon = None,
    thrown: Thrown = False,
    range_: Range = None,
    burst: Burst = None,
    linked: Linked = 1,
    unaware: Flag = False,
    full_defence: Flag = False,
    shield_arm: ShieldArm = False,
) -> None:
    """Resolve a whole attack, by default with the weapon in hand. An `unaware` target does not defend,
    `full_defence` puts it on full defence first, and `shield_arm` strikes with a buckler's arm."""
    scene = context.scene
    if full_defence:
        attack.go_on_full_defence(scene, target)
    aim = attack.Aim(weapon, thrown, range_, burst, linked, shield_arm, unaware)
    attack.attack(scene, context.actor, scene.now(target), aim)


@verb("wield", Topic.ATTACKS, each=True)
def wield(context: Context, weapon: WeaponName) -> None:
    """Take a weapon in hand. It attacks by default, parries and gives reach."""
    arms.wield(context.scene, context.actor, weapon)


@verb("recover", Topic.ATTACKS, each=True)
def recover(
    context: Context,
    weapon: Annotated[
        str | None, words.text("WEAPON", lambda context: context.anyone.seat.thrown if context.anyone else ())
    ] = None,
) -> None:
    """Pick up a thrown weapon, or all of them."""
    arms.recover(context.scene, context.actor, weapon)


@verb("roll", Topic.ATTACKS, rolls=(RollName.HITS,), when=rf"([0-9]+(d[0-9]*)?|d[0-9]+){_OPTIONS}")
def roll_dice(
    context: Context,
    dice: Annotated[tuple[int, int], Word("DICE", _dice)],
    *,
    vs: MaybePositive = None,
    difficulty: MaybePositive = None,
) -> None:
    """Roll dice: `roll 9`, or `roll 5d10 difficulty=7`."""
    count, sides = dice
    if sides == 6 and difficulty:
        raise Refusal(f"a difficulty is for d10s, as in roll {count}d10; d6s take vs=N")
    call = context.scene.dice.calls.get(RollName.HITS)
    who = context.actor if context.named or (call and (call.edge or call.willpower)) else None
    pool = hazards.free_pool(
        who, count, (difficulty or context.state.rules.runes.difficulty) if sides == 10 else None
    )
    hazards.check(context.scene, [pool], vs, f"{count}d{sides}")


@verb(
    "roll",
    Topic.ATTACKS,
    rolls=(RollName.HITS,),
    each=True,
    when=r"[^\s=]*\+\S*(\s+(\S+\s*=\s*\S*|edge))*|[^\s=,]+(\s+\S+=\S*)*",
)
def roll_own(
    context: Context, pool: Terms, *, vs: MaybePositive = None, difficulty: MaybePositive = None
) -> None:
    """Roll from the actor's sheet: `roll agility+stealth`."""
    roll_sheets(context, [context.actor], pool, vs=vs, difficulty=difficulty)


@verb("roll", Topic.ATTACKS, rolls=(RollName.HITS,))
def roll_sheets(
    context: Context, who: Many, pool: Terms, *, vs: MaybePositive = None, difficulty: MaybePositive = None
) -> None:
    """Roll from sheets, counting wounds: `roll party intuition+perception vs=3`.
    With a difficulty it uses d10s."""
    rolling = [each for each in who if each.is_up and not each.sheet.is_craft] or who
    first = context.scene.slot
    pools = [hazards.sheet_pool(each, pool, difficulty, slot) for slot, each in enumerate(rolling, first)]
    hazards.check(context.scene, pools, vs, "+".join(map(str, pool)))
