"""Verbs for weapons."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.verb import Topic, Word, verb
from app.language.words import Ap, Flag, MaybeWeapon, ShieldArm, Targets, WeaponName
from rules import limits
from rules.actions import arms
from rules.actions.attack import Attack
from rules.dice.pool import RollName
from rules.refusal import Refusal
from rules.sheets.items import Use, Weapon


def _at_hand(context: Context) -> tuple[Weapon, ...]:
    return arms.at_hand(context.state, context.anyone) if context.anyone else ()


def _for_weapons(word: Word, suits: Callable[[Weapon], bool]) -> Word:
    """An option that is offered only to one with such a weapon at hand."""
    return replace(word, suits=lambda context: any(map(suits, _at_hand(context))))


def _links(context: Context) -> list[str]:
    most = max(Counter(weapon.name for weapon in _at_hand(context)).values(), default=0)
    return [str(count) for count in range(2, most + 1)]


_RANGE = words.choice("RANGE", lambda context: context.state.rules.ranges)
_BURST = words.choice("BURST", lambda context: context.state.rules.bursts)
Thrown = Annotated[
    bool | None, _for_weapons(words.FLAG, lambda weapon: weapon.can_be_thrown and weapon.in_melee)
]
Melee = Annotated[bool, _for_weapons(words.FLAG, lambda weapon: weapon.use is Use.THROWN)]
Range = Annotated[
    str | None, _for_weapons(_RANGE, lambda weapon: weapon.can_be_thrown or not weapon.in_melee)
]
Burst = Annotated[str | None, _for_weapons(_BURST, lambda weapon: weapon.bursts)]
Linked = Annotated[
    int, replace(words.number(1, limits.RATING), offer=_links, suits=lambda context: bool(_links(context)))
]


@verb("attack", Topic.ATTACKS, each=True, rolls=(RollName.HITS, RollName.DEFEND, RollName.RESIST))
def attack(
    _: Context,
    targets: Targets,
    *,
    weapon: MaybeWeapon = None,
    thrown: Thrown = None,
    melee: Melee = False,
    range_: Range = None,
    burst: Burst = None,
    linked: Linked = 1,
    dv: Annotated[int, words.number(-limits.RATING, limits.RATING, "+N")] = 0,
    ap: Ap = 0,
    unaware: Flag = False,
    full_defence: Flag = False,
    shield_arm: ShieldArm = False,
) -> Attack:
    """Resolve a whole attack, by default with the weapon in hand. Several attackers take several targets
    in turn. `melee` stabs with a weapon made for throwing, and `dv` and `ap` adjust the weapon's own.
    An `unaware` target does not defend, `full_defence` puts it on full defence first, and `shield_arm`
    strikes with a buckler's arm."""
    if thrown and melee:
        raise Refusal("an attack is thrown or in melee, not both; thrown=no or melee=no takes one away")
    return Attack(
        weapon=weapon,
        thrown=thrown,
        melee=melee,
        range=range_,
        burst=burst,
        linked=linked,
        shield_arm=shield_arm,
        unaware=unaware,
        full_defence=full_defence,
        dv=dv,
        ap=ap,
    ).at(targets)


@verb("wield", Topic.ATTACKS, each=True)
def wield(_: Context, weapon: WeaponName) -> arms.Wield:
    """Take a weapon in hand. It attacks by default, parries and gives reach."""
    return arms.Wield(weapon)


@verb("recover", Topic.ATTACKS, each=True)
def recover(
    _: Context,
    weapon: Annotated[
        str | None, words.text("WEAPON", lambda context: context.anyone.seat.thrown if context.anyone else ())
    ] = None,
) -> arms.Recover:
    """Pick up a thrown weapon, or all of them."""
    return arms.Recover(weapon)
