"""The questions that the two games answer differently."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from rules.dice.pool import Parts, Pool, RollName
from rules.games.stats import Stats
from rules.sheets.house import Rules
from rules.sheets.items import ArmorRating, Penetration, Weapon
from rules.sheets.values import Attribute, Damage, DamageType, Status


class Tracks(NamedTuple):
    """A Dreadnought keeps its bashing levels in `stun`, and its lethal and aggravated ones in `physical`."""

    physical: int
    stun: int
    aggravated: int = 0


class Roller(NamedTuple):
    """Whose roll it is, and its place in a typed list of results."""

    stats: Stats
    id: int
    slot: int | None = None


class Defender(NamedTuple):
    """Whoever rolls for a target: the target itself, or the pilot of a craft."""

    roller: Roller
    craft: Stats | None
    defended: int
    full_defence: bool


class Aim(NamedTuple):
    """The circumstances of an attack roll."""

    target: Stats
    melee: bool
    reach: int | None = None  # A weapon's.
    range: str | None = None
    flying: bool = False


class Force(NamedTuple):
    """Damage on its way, before anyone resists it."""

    damage: Damage
    meets: ArmorRating = ArmorRating.IMPACT
    ap: Penetration = 0
    element: str | None = None
    burst: int = 0


class Blow(NamedTuple):
    """How net hits become damage. Resolving a blow and foreseeing it take the same steps."""

    damage: Damage
    resist: Pool | None = None
    armor: int = 0  # A Physical damage value under this becomes Stun.
    burst: int = 0
    rolled: Pool | None = None  # Damage dice, in place of a fixed value.
    boxes_per_level: int = 0  # With this, the value is in boxes and is soaked in levels.

    def value(self, net_hits: int) -> Damage:
        amount, kind = self.damage.amount + net_hits, self.damage.type
        if self.boxes_per_level:
            return Damage(ceil(amount / self.boxes_per_level), kind)
        if amount < self.armor and kind is DamageType.PHYSICAL:
            kind = DamageType.STUN
        return Damage(amount + self.burst, kind)


def boxes(rules: Rules, damage: Damage) -> int:
    return damage.amount * rules.damage.boxes_per_level if damage.type.in_levels else damage.amount


class Health(ABC):
    """How a body takes damage."""

    labels: tuple[str, str]  # Of the physical track, and of the stun track.
    in_levels = False

    @abstractmethod
    def sizes(self, stats: Stats) -> tuple[int, int]: ...

    @abstractmethod
    def status(self, stats: Stats, physical: int, stun: int) -> Status: ...

    @abstractmethod
    def wound_penalty(self, stats: Stats, physical: int, stun: int) -> int: ...

    @abstractmethod
    def room(self, stats: Stats, physical: int, stun: int) -> tuple[int, int]:
        """The physical damage, and the stun damage, that would bring it down."""

    @abstractmethod
    def in_own_units(self, rules: Rules, damage: Damage) -> Damage: ...

    @abstractmethod
    def marked(self, stats: Stats, tracks: Tracks, damage: Damage) -> Tracks:
        """The tracks after damage in its own units."""

    def wound_step(self, stats: Stats) -> int | None:
        """Boxes for each lost die."""
        return None

    def unit(self, rules: Rules) -> int:
        """Boxes in one of its own units."""
        return rules.damage.boxes_per_level if self.in_levels else 1


class Game(ABC):
    """How dice are gathered and rolled. In a fight between the two, the attacker's game sets them."""

    attribute_names: Mapping[Attribute, str] = {}
    has_edge: bool
    offers_dodge: bool  # Whether only a target on full defence opposes an attack.
    attack_rolls: tuple[RollName, ...]

    @abstractmethod
    def skill(self, stats: Stats, name: str) -> Parts: ...

    @abstractmethod
    def test(self, name: RollName, roller: Roller, dice: Parts, threshold: int | None = None) -> Pool:
        """An ordinary test, with wounds, pain and conditions counted."""

    @abstractmethod
    def initiative(self, roller: Roller, maneuver: int) -> tuple[int, Pool]:
        """The base score, and the roll that is added to it."""

    @abstractmethod
    def weapon_skill(self, stats: Stats, weapon: Weapon, thrown: bool) -> Parts: ...

    @abstractmethod
    def bare_hands(self, rules: Rules) -> str:
        """The formula of their damage."""

    @abstractmethod
    def attack(self, roller: Roller, dice: Parts, aim: Aim) -> Pool: ...

    @abstractmethod
    def defence(self, defender: Defender, melee: bool) -> Pool: ...

    @abstractmethod
    def blow(self, attacker: Roller, target: Roller, force: Force) -> Blow:
        """A weapon's damage."""

    @abstractmethod
    def hazard(self, target: Roller, force: Force, name: RollName = RollName.RESIST) -> Blow:
        """Damage that no attacker rolls, resisted by the target's own game."""

    @abstractmethod
    def recovery(self, roller: Roller, stun: bool) -> Pool | Damage:
        """What one spell of rest heals, or the roll for it."""
