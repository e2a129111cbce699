"""The sheet of a character, a craft or an esper. It holds its items whole, not by name."""

from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, Field

from rules import limits
from rules.naming import combatant_name
from rules.record import Choice, Record
from rules.sheets import formula
from rules.sheets.formula import WeaponFormula
from rules.sheets.items import Ability, Armor, ArmorKind, Item, Mount, Rune, Spell, Trigger, Weapon
from rules.sheets.values import Amount, Attribute, Key, Modifier, Name, Positive, Rating, Side, Wealth

_FEW = Field(max_length=limits.ITEMS)
_UNWRITTEN = {Attribute.EDGE: 1, Attribute.MAGIC: 0, Attribute.INFUSION: 0}
_AVERAGE = 3
_TRACK = Annotated[Amount, Field(ge=1)]


class SheetKind(Choice):
    CHARACTER = "character"
    VEHICLE = "vehicle"
    ESPER = "esper"


class System(Choice):
    FFRPS = "ffrps"
    DREADNOUGHT = "dreadnought"


class PainTolerance(Choice):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"


class Tradition(Choice):
    INNATE = "innate"
    SUMMON = "summon"
    WIZARDRY = "wizardry"
    INFUSION = "infusion"


class Magicite(Record):
    spell: Spell
    force: Positive


class KnownRune(Record):
    rune: Rune
    level: Annotated[int, Field(ge=0, le=5)] = 1
    of_class: bool = True


class Sheet(Item):
    name: Annotated[str, AfterValidator(combatant_name)]
    kind: SheetKind = SheetKind.CHARACTER
    side: Side = Side.FOES
    system: System = System.FFRPS
    level: Positive = 1
    attributes: dict[Attribute, Rating] = Field(default_factory=dict)
    skills: dict[Key, Rating] = Field(default_factory=dict)
    passes: Annotated[int, Field(ge=1, le=4)] = 1
    pain_tolerance: PainTolerance = PainTolerance.NORMAL
    physical_max: _TRACK | None = None
    stun_max: _TRACK | None = None
    wound_step: Positive | None = None  # Boxes for each lost die, in place of its pain tolerance.
    real_dice: bool = False
    temperament: Name | None = None
    weapons: Annotated[tuple[Weapon, ...], _FEW] = ()
    armor: Annotated[tuple[Armor, ...], _FEW] = ()
    attack: Rating | None = None
    defence: Rating | None = None
    damage: WeaponFormula | None = None
    traits: tuple[Key, ...] = ()
    vulnerable: tuple[Key, ...] = ()
    immune: tuple[Key, ...] = ()
    abilities: Annotated[tuple[Ability, ...], _FEW] = ()
    items: Annotated[dict[Name, Amount], _FEW] = Field(default_factory=dict)
    gil: Wealth | None = None  # Without a count, they keep none and pay nothing.
    xp: Wealth | None = None
    tradition: Tradition = Tradition.INNATE
    spells: Annotated[tuple[Spell, ...], _FEW] = ()
    magicite: Annotated[tuple[Magicite, ...], _FEW] = ()
    services: dict[Name, Rating] = Field(default_factory=dict)
    themes: tuple[Name, ...] = ()
    energy: Amount = 0
    energy_control: Annotated[int, Field(ge=0, le=10)] = 0
    runes: Annotated[tuple[KnownRune, ...], _FEW] = ()
    maneuver: Modifier = 0
    crew: bool = False

    @cached_property
    def ratings(self) -> dict[Attribute, int]:
        """Every attribute, with those left off the sheet filled in."""
        ratings = {each: self.attributes.get(each, _UNWRITTEN.get(each, _AVERAGE)) for each in Attribute}
        if self.is_dreadnought and Attribute.REACTION not in self.attributes:
            ratings[Attribute.REACTION] = ratings[Attribute.INTUITION]
        return ratings

    @cached_property
    def is_craft(self) -> bool:
        return self.kind is SheetKind.VEHICLE

    @cached_property
    def is_dreadnought(self) -> bool:
        return self.system is System.DREADNOUGHT and not self.is_craft

    @cached_property
    def can_fly(self) -> bool:
        return self.is_craft or self.skills.get("flying", 0) > 0

    @cached_property
    def arms(self) -> tuple[Weapon, ...]:
        """Its weapons, led by the natural one that a monster's bare `damage` stands for."""
        if self.damage is None:
            return self.weapons
        mount = Mount.MOUNTED if self.is_craft else Mount.NATURAL
        return (Weapon(name="Natural Weapon", damage=self.damage, mount=mount), *self.weapons)

    @cached_property
    def body_armor(self) -> Armor | None:
        """Only the best counts."""
        pieces = (piece for piece in self.armor if piece.kind not in (ArmorKind.SHIELD, ArmorKind.EXTRA))
        return max(pieces, key=lambda piece: piece.ballistic + piece.impact, default=None)

    @cached_property
    def triggers(self) -> dict[Trigger, list[Ability]]:
        found: dict[Trigger, list[Ability]] = {}
        for ability in self.abilities:
            if ability.when:
                found.setdefault(ability.when, []).append(ability)
        return found

    @cached_property
    def reads_health(self) -> bool:
        """Whether the damage of something that it carries follows its empty boxes."""
        formulas = [each.damage for each in self.arms] + [
            each.damage for each in self.abilities if each.damage
        ]
        return any("curhp" in formula.parse(each).variables for each in formulas)

    def has_trait(self, trait: str) -> bool:
        return trait in self.traits or trait == self.kind
