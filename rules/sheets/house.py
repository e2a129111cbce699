"""The shape of the `[rules]` table. Its values are in content/rules.toml.

A default here only lets a campaign open that was stored before the number existed.
"""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.record import Record
from rules.refusal import Refusal
from rules.sheets.formula import WeaponFormula
from rules.sheets.items import ArmorRating, Mount
from rules.sheets.sheet import PainTolerance, Tradition
from rules.sheets.values import Amount, Attribute, Key, Modifier, Name, Positive, Rating

Seconds = Annotated[int, Field(ge=1, le=10**8)]


class TurnRules(Record):
    round_seconds: Seconds
    most_passes: Positive
    ambush_condition: Name


class DamageRules(Record):
    physical_track: Positive
    stun_track: Positive
    craft_track: Positive
    wound_step: dict[PainTolerance, Positive]
    health_levels: Annotated[tuple[Rating, ...], Field(min_length=1, max_length=20)]
    level_names: Annotated[tuple[Name, ...], Field(min_length=1)]
    boxes_per_level: Positive
    night_hours: Positive
    mending_hours: Positive
    aggravated_hours: Seconds = 168


class Element(Record):
    attribute: Attribute = Attribute.BODY
    armor: ArmorRating = ArmorRating.IMPACT
    halved: bool = False
    spells_inflict: Name | None = None


class Band(Record):
    ground_dice: Modifier = 0
    air_dice: Modifier = 0
    difficulty: Modifier = 0
    cost: Modifier = 0


class Burst(Record):
    cost: Modifier = 0
    damage: Modifier = 0


class WeaponRules(Record):
    unskilled_dice: Modifier
    bare_hands: WeaponFormula
    thrown_in_melee_dice: Modifier
    repeated_defence_dice: Modifier
    too_weak_dice: Modifier
    linked_dice: Modifier
    vulnerable_damage: Modifier
    full_defence_condition: Name
    defence_dice_per_difficulty: Positive = 2
    ground_range: Key
    air_range: Key


class MagicRules(Record):
    overcast_limit: Positive
    magicite_dice_per_force: Positive
    drain_attribute: dict[Tradition, Attribute]
    sustaining_condition: Name
    esper_force_per_level: Positive
    summoning_drain_per_hit: Rating
    least_summoning_drain: Rating


class AirRules(Record):
    top: Positive
    start: Rating
    initiative_step: Positive
    ambush_bonus: Rating
    latecomer: Rating
    takeoff: Rating
    weapon_cost: dict[Mount, Rating]
    spell_cost: Rating
    rune_cost: Rating
    least_cost: Rating
    climb_step: Positive
    failed_climb: Rating
    glitched_climb: Rating
    boxes_per_position: Positive
    adrift: Rating
    crash_threshold: Rating
    crash_damage: Amount
    crash_damage_per_shortfall: Rating
    positions_per_die: Positive
    grounded_deck_dice: Modifier = -2
    positions_per_fall_damage: Positive = 2


class RuneRules(Record):
    class_difficulty: Rating
    other_difficulty: Rating
    energy_per_power: Rating
    upkeep: Rating
    safe_keyings: Amount
    great_power: Positive
    overuse_difficulty: Rating
    great_overuse_difficulty: Rating
    burnout_seconds: Seconds
    backlash_share: Annotated[float, Field(ge=0, le=1)]
    backlash_seconds: Seconds
    series_burnout_seconds: Seconds
    warm_difficulty: Rating
    warm_up: Annotated[tuple[Rating, ...], Field(min_length=1)]
    grace_period: Amount
    cooling_seconds: Seconds
    ignited_cooling_seconds: Seconds
    pain: Rating
    ignited_pain: Rating
    dry_burnout_up_to: Rating
    dry_surge_up_to: Rating
    dry_burnout_seconds: Seconds
    dry_surge_seconds: Seconds
    difficulty: Positive
    point_blank_difficulty: Positive
    far_difficulty: Positive
    point_blank_metres: Amount
    range_metres: Annotated[tuple[Amount, ...], Field(min_length=10, max_length=10)]
    damage_per_level: Rating
    experience: Annotated[tuple[Amount, ...], Field(min_length=5, max_length=5)]
    advance_difficulty: Rating


class Prices(Record):
    spell_xp_per_level: Amount = 5
    service_xp_per_level: Amount = 2
    selling_share: Annotated[float, Field(ge=0, le=1)] = 0.5


class TacticsRules(Record):
    party: Name = "heroic"
    others: Name = "fair"
    most_rounds: Annotated[int, Field(ge=1, le=1000)] = 100
    verdicts: dict[Name, Annotated[float, Field(ge=0, le=1)]] = Field(default_factory=dict)


class Rules(Record):
    skills: tuple[Key, ...]
    extra_skills: tuple[Key, ...]
    aliases: dict[Key, Key]
    turns: TurnRules
    damage: DamageRules
    weapons: WeaponRules
    elements: dict[Key, Element]
    ranges: dict[Key, Band]
    bursts: dict[Key, Burst]
    magic: MagicRules
    air: AirRules
    runes: RuneRules
    prices: Prices = Field(default_factory=Prices)
    tactics: TacticsRules = Field(default_factory=TacticsRules)

    @model_validator(mode="after")
    def _default_ranges_exist(self) -> Self:
        for band in (self.weapons.ground_range, self.weapons.air_range):
            if band not in self.ranges:
                raise Refusal(f"the default range '{band}' is not in [rules.ranges]")
        return self

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal rules, and far quicker to compare than they are."""
        return self.model_dump_json()

    @property
    def every_skill(self) -> tuple[str, ...]:
        return self.skills + self.extra_skills
