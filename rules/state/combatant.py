"""One combatant: its wounds, what it has spent, and its seat in the fight."""

from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.naming import split_copy
from rules.record import SHARED, Choice, Record
from rules.sheets.house import Rules
from rules.sheets.items import Condition, Weapon
from rules.sheets.sheet import KnownRune, Sheet
from rules.sheets.values import Attribute, Side
from rules.sheets.values import Status as Status

GROUND = 0  # Stands for the ground where a craft's id stands for its deck.


class Place(Choice):
    HERE = "here"
    AWAY = "away"
    FLED = "fled"


class Usage(NamedTuple):
    """How often an ability has been used in this fight, and the round in which it is ready again."""

    times: int = 0
    ready_in_round: int = 0


class Seat(Record):
    """All that belongs to one fight only."""

    number: int
    position: int | None = None
    crashed: bool = False
    aboard: int | None = None
    pilot: int | None = None
    group: int | None = None
    defended: int = 0
    owes_action: bool = False
    thrown: tuple[str, ...] = ()
    attacked: int = 0  # How often it has been attacked since its last turn.
    has_attacked: bool = False  # Until then, the tactics do not know of a hidden combatant.
    exposed_to: dict[int, bool] = Field(default_factory=dict)  # Each deck, and whether it closed to melee.
    assisted: int = 0  # Dice for a craft's next climb or crash test.
    position_at_turn: int | None = None  # Its Position as its last turn began.
    used: dict[str, Usage] = Field(default_factory=dict)


class ActiveCondition(Record):
    """A bearer's own copy of a condition."""

    id: int
    condition: Condition
    seconds: int | None = None
    until: int | None = None
    through: bool = False  # It ends as that turn ends, and not as it starts.
    turn_begun: bool = False
    by: int | None = None
    held_by: int | None = None  # The id of the sustainer's own condition.
    holds: bool = False
    rune: str | None = None
    spared: bool = False  # It came after the bearer's last turn, so this round deals nothing.
    dealt: int = 0  # Boxes that it has dealt so far, which are summed before they become levels.


class Phase(Choice):
    IDLE = "idle"
    WARMING = "warming"
    RUNNING = "running"
    OVERHEATING = "overheating"
    COOLING = "cooling"
    LOCKED = "locked"


class RuneState(Record):
    on: bool = False
    warm_up: int = 0
    rounds_used: int = 0
    heat: int = 0
    ignited: bool = False
    cooling: int = 0
    locked: int = 0
    keyings: int = 0
    experience: int = 0
    learned: int = 0
    fresh: bool = False
    struck: bool = False
    stalled: bool = False

    @property
    def running(self) -> bool:
        return self.on and not self.warm_up

    @property
    def phase(self) -> Phase:
        if self.on:
            return Phase.WARMING if self.warm_up else Phase.OVERHEATING if self.heat else Phase.RUNNING
        return Phase.LOCKED if self.locked else Phase.COOLING if self.cooling else Phase.IDLE


class Combatant(Record):
    """A Dreadnought keeps its bashing levels in `stun` and its lethal ones in `physical`."""

    id: int
    name: str
    sheet: Annotated[Sheet, SHARED] = Field(exclude=True, repr=False)
    rules: Annotated[Rules, SHARED] = Field(exclude=True, repr=False)
    seat: Seat
    fight: int
    place: Place = Place.HERE
    hidden: bool = False
    physical: int = 0
    stun: int = 0
    aggravated: int = 0  # The part of `physical` that is aggravated levels.
    dead: bool = False  # Set once the dead are changed in any way, so that no change raises them.
    bleeding: int = 0
    stable: bool = False
    mending: int = 0
    edge_spent: int = 0
    energy_spent: int = 0
    willpower_spent: int = 0
    conditions: tuple[ActiveCondition, ...] = ()
    runes: dict[str, RuneState] = Field(default_factory=dict)
    purchased: dict[str, int] = Field(default_factory=dict)
    learned: tuple[str, ...] = ()
    items: dict[str, int] = Field(default_factory=dict)
    gil: int | None = None
    xp: int | None = None
    summoner: int | None = None
    services: int = 0

    @property
    def side(self) -> Side:
        return self.sheet.side

    @cached_property
    def effects(self) -> tuple[Condition, ...]:
        return tuple([active.condition for active in self.conditions])

    def attribute(self, attribute: Attribute) -> int:
        rating = self.sheet.ratings[attribute]
        for effect in self.effects:
            rating += effect.attributes.get(attribute, 0)
        return max(0, rating)

    def skill(self, name: str) -> int:
        return self.sheet.skills.get(name, 0)

    @property
    def edge(self) -> int:
        return max(0, self.sheet.ratings[Attribute.EDGE] - self.edge_spent)

    @property
    def energy(self) -> int:
        return max(0, self.sheet.energy - self.energy_spent)

    @property
    def willpower(self) -> int:
        return max(0, self.sheet.ratings[Attribute.WILLPOWER] - self.willpower_spent)

    @cached_property
    def physical_max(self) -> int:
        tracks = self.rules.damage
        if self.sheet.is_dreadnought:
            return len(tracks.health_levels) + 1
        base = tracks.craft_track if self.sheet.is_craft else tracks.physical_track
        return base + self.attribute(Attribute.BODY)

    @cached_property
    def stun_max(self) -> int:
        if self.sheet.is_dreadnought:
            return self.physical_max
        if self.sheet.is_craft:
            return 0
        return self.rules.damage.stun_track + self.attribute(Attribute.WILLPOWER)

    def status_with(self, physical: int, stun: int) -> Status:
        if self.sheet.is_craft:
            return Status.DOWN if physical >= self.physical_max else Status.UP
        if self.sheet.is_dreadnought:
            overflow = physical + stun - self.physical_max
            return Status.UP if overflow < 0 else Status.DEAD if overflow else Status.DOWN
        overflow = physical - self.physical_max
        if overflow > 0:
            return Status.DEAD if overflow > self.attribute(Attribute.BODY) else Status.DYING
        return Status.DOWN if overflow == 0 or stun >= self.stun_max else Status.UP

    @cached_property
    def status(self) -> Status:
        return self.status_with(self.physical, self.stun)

    @property
    def standing(self) -> str:
        """Its status in a word, with the stable told apart from the dying."""
        return "stable" if self.stable and self.status is Status.DYING else self.status.value

    @cached_property
    def is_up(self) -> bool:
        return self.status is Status.UP

    @cached_property
    def wound_penalty(self) -> int:
        tracks = self.rules.damage
        if self.sheet.is_dreadnought:
            return (0, *tracks.health_levels)[min(self.physical + self.stun, len(tracks.health_levels))]
        step = tracks.wound_step.get(self.sheet.pain_tolerance, self.physical_max)
        return min(self.physical, self.physical_max) // step + self.stun // step

    @property
    def wound_step(self) -> int | None:
        """Boxes for each lost die. Health levels have a chart instead."""
        return (
            None if self.sheet.is_dreadnought else self.rules.damage.wound_step.get(self.sheet.pain_tolerance)
        )

    @property
    def spent_share(self) -> float:
        """How full its fullest track is."""
        if self.sheet.is_dreadnought:
            return (self.physical + self.stun) / self.physical_max
        return max(self.physical / self.physical_max, self.stun / (self.stun_max or 1))

    @cached_property
    def pain(self) -> int:
        runes = self.rules.runes
        hot = [rune for rune in self.runes.values() if rune.heat]
        return max((runes.ignited_pain if rune.ignited else runes.pain for rune in hot), default=0)

    @cached_property
    def passes(self) -> int:
        passes = self.sheet.passes + sum([effect.passes for effect in self.effects])
        return max(1, min(self.rules.turns.most_passes, passes))

    @cached_property
    def can_act(self) -> bool:
        return self.is_up and not any(effect.no_turn for effect in self.effects)

    @cached_property
    def tie_break(self) -> tuple[int, ...]:
        reaction = self.attribute(Attribute.REACTION)
        edge, intuition = self.attribute(Attribute.EDGE), self.attribute(Attribute.INTUITION)
        return (-edge, -reaction - intuition, -reaction, self.seat.number)

    @property
    def held_weapons(self) -> list[Weapon]:
        """Its weapons, less those it has thrown."""
        held = list(self.sheet.arms)
        for name in self.seat.thrown:
            gone = next((weapon for weapon in held if weapon.name == name), None)
            if gone:
                held.remove(gone)
        return held

    def rune(self, name: str) -> RuneState:
        return self.runes.get(name) or RuneState()

    def rune_level(self, known: KnownRune) -> int:
        return max(known.level, self.rune(known.rune.name).learned)

    def own_sheet(self) -> Sheet:
        """Its sheet as it stands, with the name, rune levels and services that play has given it."""
        stem, copy = split_copy(self.name)
        runes = [known.but(level=self.rune_level(known)) for known in self.sheet.runes]
        name = stem if copy and stem == self.sheet.name else self.name
        return self.sheet.but(name=name, services=self.purchased, runes=runes)
