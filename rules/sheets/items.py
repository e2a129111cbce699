"""Weapons, armour, spells, items, abilities, runes and conditions, as content files define them."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules import limits
from rules.calendar import parse_duration
from rules.naming import as_key
from rules.record import Choice, Origin, Record
from rules.refusal import Refusal
from rules.sheets.formula import SpellFormula, WeaponFormula
from rules.sheets.values import (
    Amount,
    Attribute,
    Damage,
    DamageType,
    Key,
    Level,
    Modifier,
    Name,
    Positive,
    Prose,
    Rating,
    SignedDamage,
    Wealth,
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

    def __hash__(self) -> int:
        """By name, so that an item can be the key of a cache."""
        return hash(self.name)


class Effects(Item):
    """What a weapon, a spell, an item or an ability does to those it reaches, besides damage."""

    element: Key | None = None
    condition: Name | None = None
    rounds: Positive | None = None
    sustained: bool = False
    cures: tuple[Name, ...] = ()
    heal: WrittenDamage | None = None
    heal_stun: Amount = 0  # Boxes of Stun, beside what `heal` mends.
    repair: Amount = 0
    revives: bool = False
    stabilises: bool = False
    energy: Amount = 0
    edge: Rating = 0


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


class Weapon(Effects):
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
    bane: dict[Key, Modifier] = Field(default_factory=dict)
    returning: bool = False
    thrown_damage: Modifier = 0
    heals: Annotated[float, Field(ge=0, le=1)] = 0
    bursts: bool = False
    magicite: Stone | None = None
    ammo: Name | None = None
    abilities: tuple[Name, ...] = ()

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


class Spell(Effects):
    drain: SpellFormula
    kind: SpellKind = SpellKind.INDIRECT
    level: Level = 1
    force: Positive | None = None
    variable: bool = False
    damage: SpellFormula = "F"
    mana: bool = False
    area: bool = False
    bonus: Rating = 0

    @model_validator(mode="after")
    def _one_force(self) -> Self:
        if self.variable == (self.force is not None):
            raise Refusal("a spell needs either a force or variable = true")
        return self


class Takes(Choice):
    """The share of a turn that something takes."""

    FREE = "free"
    SIMPLE = "simple"
    COMPLEX = "complex"


class Recipients(Choice):
    SELF = "self"
    ATTACKER = "attacker"
    ENEMIES = "enemies"
    ALLIES = "allies"
    EVERYONE = "everyone"  # But its bearer.


class Usable(Effects):
    """What `use` takes."""

    damage: WeaponFormula | None = None
    ap: Annotated[Penetration, BeforeValidator(penetration)] = 0
    area: bool = False
    action: Takes = Takes.COMPLEX
    pool: Name | None = None  # Attributes, skills and numbers, joined by plus signs.
    threshold: Positive = 1  # Hits needed, where nobody opposes it.
    melee: bool = False
    on: Recipients | None = None  # Whom it reaches when no target is named.
    during: Name | None = None  # A condition that its user must bear, as in a boss's second phase.
    needs: Name | None = None  # A condition that the target must bear.
    unless: Name | None = None  # One that it must not.
    from_skill: dict[Key, Key] = Field(default_factory=dict)  # A skill for a number of its condition.
    automatic: bool = True  # Whether the tactics may choose it.

    @property
    def reaches_a_side(self) -> bool:
        return self.on in (Recipients.ALLIES, Recipients.ENEMIES, Recipients.EVERYONE)

    @property
    def takes_several(self) -> bool:
        return self.area or self.reaches_a_side

    @property
    def does_something(self) -> bool:
        harms_or_heals = (
            self.damage or self.heal or self.heal_stun or self.repair or self.revives or self.stabilises
        )
        return bool(harms_or_heals or self.condition or self.cures or self.energy or self.edge)


class BagItem(Usable):
    """It is used up. One that does nothing is a counter, such as an arrow."""

    cost: Wealth | None = None


class Trigger(Choice):
    START = "start"
    ROUND = "round"
    HALF = "half"
    HIT = "hit"
    DOWN = "down"


class Ability(Usable):
    uses: Positive | None = None
    recharge: Positive | None = None
    when: Trigger | None = None
    maneuver: bool = False  # Everyone has it.


class Rune(Item):
    power: Annotated[int, Field(ge=1, le=4)] = 1
    series: Key | None = None
    damage: Literal[DamageType.BASHING, DamageType.LETHAL, DamageType.AGGRAVATED] | None = None
    condition: Name | None = None
    per_level: dict[Key, Modifier] = Field(default_factory=dict)  # Added for each level after the first.


class Ending(Choice):
    NEVER = "never"
    FIGHT = "fight"
    PASS = "pass"
    OWN_TURN = "own_turn"
    DAMAGE = "damage"
    ATTACK = "attack"
    REST = "rest"


def _seconds(value: object) -> object:
    return parse_duration(value) if isinstance(value, str) else value


MODIFIERS = (
    "dice",
    "attack_dice",
    "melee_dice",
    "damage_bonus",
    "defend_dice",
    "spell_resist_dice",
    "passes",
    "armor",
)


class Condition(Item):
    dice: Modifier = 0
    attack_dice: Modifier = 0
    melee_dice: Modifier = 0
    damage_bonus: Modifier = 0
    defend_dice: Modifier = 0
    spell_resist_dice: Modifier = 0
    passes: Modifier = 0
    armor: Modifier = 0
    attributes: dict[Attribute, Modifier] = Field(default_factory=dict)
    each_round: SignedDamage | None = None
    rounds: Amount | None = None
    seconds: Annotated[int, Field(ge=1, le=10**9), BeforeValidator(_seconds)] | None = None
    ends: Ending = Ending.NEVER
    stacks: bool = False
    no_turn: bool = False
    no_defence: bool = False
    no_casting: bool = False
    full_defence: bool = False
    counterspell: bool = False
    cover: bool = False  # Its defence dice count against ranged attacks and all spells, and not in melee.
    reflects: bool = False
    changes_side: bool = False
    held: bool = False

    @cached_property
    def key(self) -> str:
        return as_key(self.name)

    @cached_property
    def recurring(self) -> Damage | None:
        return Damage.parse_signed(self.each_round) if self.each_round else None

    @cached_property
    def _numbers(self) -> list[int]:
        """Each as it helps the bearer."""
        recurring = -self.recurring.amount if self.recurring else 0
        return [*(getattr(self, field) for field in MODIFIERS), *self.attributes.values(), recurring]

    @cached_property
    def strength(self) -> int:
        """Of several copies, the strongest applies."""
        return sum(map(abs, self._numbers)) + sum(
            getattr(self, field) is True for field in type(self).model_fields
        )

    @cached_property
    def harmful(self) -> bool:
        disables = self.no_turn or self.no_defence or self.no_casting or self.changes_side or self.held
        return disables or sum(self._numbers) < 0

    @cached_property
    def written(self) -> dict[str, Any]:
        """As it is stored. Many bearers share one condition, and each is stored again every round."""
        return self.model_dump(mode="json", exclude_defaults=True)

    @cached_property
    def signature(self) -> str:
        """Equal for copies that differ only in how long they last."""
        return self.model_dump_json(exclude={"rounds", "seconds"}, exclude_defaults=True)

    @cached_property
    def is_inert(self) -> bool:
        """Whether it changes no roll, as burning and poison do not."""
        return self.written.keys() <= {
            *Item.model_fields,
            "each_round",
            "rounds",
            "seconds",
            "ends",
            "stacks",
        }

    def raised(self, numbers: dict[str, int]) -> Self:
        """With these added to its modifiers and attributes."""
        changes = {key: getattr(self, key) + each for key, each in numbers.items() if key in MODIFIERS}
        attributes = dict(self.attributes)
        for key in numbers.keys() - changes.keys():
            attributes[Attribute(key)] = attributes.get(Attribute(key), 0) + numbers[key]
        return self.but(**changes, attributes=attributes)


class Preference(Choice):
    SPREAD = "spread"  # Whoever has been attacked least.
    BEST = "best"  # Wherever the blow does most.
    WOUNDED = "wounded"
    STRONGEST = "strongest"
    CASTERS = "casters"
    CRAFT = "craft"
    CREW = "crew"


Weight = Annotated[float, Field(ge=0, le=100)]


class Temperament(Item):
    """How the tactics play a sheet. A weight of 1 is worth as much as filling one enemy's track."""

    prefers: Preference
    boldness: Annotated[float, Field(ge=0.1, le=10)]
    flees_at: Annotated[float, Field(gt=0, le=1)] | None = None
    weights: dict[Key, Weight]


class Encounter(Item):
    """A line-up, as the commands that set it out."""

    commands: Annotated[tuple[Prose, ...], Field(min_length=1, max_length=limits.COMBATANTS * 4)]
    air: bool = False
    names_fight: bool = False  # Loading it renames a fight that has not started or been named.
    rehearsed: Prose = ""  # How it goes for a named party.
