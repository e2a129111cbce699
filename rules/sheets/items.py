"""Weapons, armour, spells, runes and conditions, as content files define them."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules import limits
from rules.record import Choice, Origin, Record
from rules.refusal import Refusal
from rules.sheets.formula import SpellFormula, WeaponFormula
from rules.sheets.values import (
    Amount,
    Attribute,
    DamageType,
    Key,
    Level,
    Modifier,
    Name,
    Positive,
    Prose,
    Rating,
    WrittenDamage,
)

Penetration = int | Literal["half"]


def penetration(value: object) -> Penetration:
    text = str(value).strip().lower()
    if text in ("half", "-half"):
        return "half"
    if text in ("-", "--"):
        return 0
    if not text.removeprefix("-" if text.startswith("-") else "+").isdecimal() or len(text) > 3:
        raise Refusal(f"AP is a number from -{limits.RATING} to +{limits.RATING} or -half, not '{value}'")
    return int(text)


class Item(Record):
    name: Name
    origin: Origin = Origin.HOUSE
    notes: Prose = ""


class ArmorRating(Choice):
    BALLISTIC = "ballistic"
    IMPACT = "impact"


class Use(Choice):
    MELEE = "melee"
    THROWABLE = "throwable"
    THROWN = "thrown"
    VOLLEY = "volley"  # Only ever thrown, from a supply that does not run out.
    RANGED = "ranged"


class Mount(Choice):
    PERSONAL = "personal"
    NATURAL = "natural"
    MOUNTED = "mounted"


class Stone(Record):
    spell: Name
    force: Positive


class Weapon(Item):
    damage: WeaponFormula
    skill: Key = "unarmed"
    use: Use = Use.MELEE
    mount: Mount = Mount.PERSONAL
    reach: Rating = 0
    ap: Annotated[Penetration, BeforeValidator(penetration)] = 0
    hands: Annotated[int, Field(ge=1, le=2)] = 1
    cost: int | None = None
    least_damage: Rating = 0
    meets: ArmorRating | None = None
    attack_dice: Modifier = 0
    parry: Modifier = 0
    element: Key | None = None
    bane: dict[Key, Modifier] = Field(default_factory=dict)
    returning: bool = False
    thrown_damage: Modifier = 0
    heals: Annotated[float, Field(ge=0, le=1)] = 0
    bursts: bool = False
    magicite: Stone | None = None

    @property
    def in_melee(self) -> bool:
        return self.use not in (Use.VOLLEY, Use.RANGED)

    @property
    def can_be_thrown(self) -> bool:
        return self.use in (Use.THROWABLE, Use.THROWN, Use.VOLLEY) or self.returning


class ArmorKind(Choice):
    HEAVY = "heavy"
    LIGHT = "light"
    ROBE = "robe"
    PLAIN = "plain"  # Hide or hull: body armour that no skill improves.
    SHIELD = "shield"
    EXTRA = "extra"  # A helmet or an implant, which adds to whatever is worn.


class Armor(Item):
    kind: ArmorKind = ArmorKind.PLAIN
    ballistic: Rating = 0
    impact: Rating = 0
    cost: int | None = None
    strength: Rating = 0
    attack_dice: Modifier = 0
    own_arm_only: bool = False
    casting_dice: Modifier = 0
    resists: dict[Key, Modifier] = Field(default_factory=dict)


class SpellKind(Choice):
    DIRECT = "direct"
    INDIRECT = "indirect"
    AILMENT = "ailment"
    HEAL = "heal"
    SUPPORT = "support"

    @property
    def hostile(self) -> bool:
        return self not in (SpellKind.HEAL, SpellKind.SUPPORT)


class Spell(Item):
    drain: SpellFormula
    kind: SpellKind = SpellKind.INDIRECT
    level: Level = 1
    force: Positive | None = None
    variable: bool = False
    damage: SpellFormula = "F"
    mana: bool = False
    area: bool = False
    element: Key | None = None
    bonus: Rating = 0
    condition: Name | None = None
    rounds: Positive | None = None
    sustained: bool = False
    cures: tuple[Name, ...] = ()
    revives: bool = False

    @model_validator(mode="after")
    def _one_force(self) -> Self:
        if self.variable == (self.force is not None):
            raise Refusal("a spell needs either a force or variable = true")
        return self


class Rune(Item):
    power: Annotated[int, Field(ge=1, le=4)] = 1
    series: Key | None = None
    damage: Literal[DamageType.BASHING, DamageType.LETHAL] | None = None
    condition: Name | None = None


class Ending(Choice):
    NEVER = "never"
    FIGHT = "fight"
    PASS = "pass"
    OWN_TURN = "own_turn"
    DAMAGE = "damage"


class Condition(Item):
    dice: Modifier = 0
    attack_dice: Modifier = 0
    defend_dice: Modifier = 0
    spell_resist_dice: Modifier = 0
    passes: Modifier = 0
    armor: Modifier = 0
    attributes: dict[Attribute, Modifier] = Field(default_factory=dict)
    each_round: WrittenDamage | None = None
    rounds: Amount | None = None
    ends: Ending = Ending.NEVER
    stacks: bool = False
    no_turn: bool = False
    no_defence: bool = False
    no_casting: bool = False
    full_defence: bool = False
    counterspell: bool = False


class Encounter(Item):
    """A line-up, as the commands that set it out."""

    commands: Annotated[tuple[Prose, ...], Field(min_length=1, max_length=limits.COMBATANTS * 4)]
