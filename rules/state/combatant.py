"""One combatant: its wounds, what it has spent, and its seat in the fight."""

from operator import attrgetter
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, PlainSerializer

from rules.games.choosing import unhurt_stats
from rules.games.game import Roller, Tracks
from rules.games.stats import Stats
from rules.naming import split_copy
from rules.record import SHARED, Choice, StateRecord, cached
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


class Seat(StateRecord):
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


class ActiveCondition(StateRecord):
    """A bearer's own copy of a condition."""

    id: int
    condition: Annotated[Condition, PlainSerializer(attrgetter("written"), dict[str, Any], when_used="json")]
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


class RuneState(StateRecord):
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


_IDLE = RuneState.model_construct()  # Checking it would build a schema at every start.
_OPPOSED = {Side.PARTY: Side.FOES, Side.FOES: Side.PARTY}
# A copy keeps what was worked out of the original, as far as its changes allow.
_FROM_TRACKS = ("status", "is_up", "can_act", "wound_penalty", "room", "spent_share", "stats")
_FROM_ANYTHING = (
    *_FROM_TRACKS,
    "effects",
    "unhurt",
    "pain",
    "anchors",
    "is_linked",
    "side",
    "fights_for",
    "tie_break",
)
_SHAPING = frozenset(("sheet", "rules", "conditions", "runes"))


class Combatant(StateRecord):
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

    def but(self, **changes: Any) -> Self:
        values = self.__dict__ | changes
        for name in _FROM_TRACKS if _SHAPING.isdisjoint(changes) else _FROM_ANYTHING:
            if name in values:
                del values[name]
        return self.holding(values)

    def __getstate__(self) -> dict[Any, Any]:
        """Another process works out its own stats."""
        fields = {name: value for name, value in self.__dict__.items() if name not in _FROM_ANYTHING}
        return super().__getstate__() | {"__dict__": fields}

    def seated(self, **changes: Any) -> Self:
        """A copy with a changed seat."""
        seat = self.seat.but(**changes)
        if "thrown" in changes:
            return self.but(seat=seat)
        return self.holding(self.__dict__ | {"seat": seat})

    @cached
    def side(self) -> Side:
        return self.sheet.side

    @cached
    def fights_for(self) -> Side:
        return _OPPOSED.get(self.side, self.side) if self.unhurt.changed_side else self.side

    @cached
    def effects(self) -> tuple[Condition, ...]:
        """The conditions in force: the strongest copy of each, or every copy of one that stacks."""
        strongest: dict[object, Condition] = {}
        for active in self.conditions:
            condition = active.condition
            if not (active.rune and self.rune(active.rune).stalled):
                key = active.id if condition.stacks else condition.key
                if key not in strongest or condition.strength >= strongest[key].strength:
                    strongest[key] = condition
        return tuple(strongest.values())

    @cached
    def anchors(self) -> frozenset[int]:
        """Those on whose turns its conditions wait."""
        return frozenset([active.until for active in self.conditions if active.until is not None])

    @cached
    def is_linked(self) -> bool:
        """Whether it sustains a condition, or bears a sustained one."""
        return any(active.holds or active.by for active in self.conditions)

    @cached
    def unhurt(self) -> Stats:
        return unhurt_stats(self.sheet, self.rules, self.effects)

    @cached
    def stats(self) -> Stats:
        unhurt, empty_boxes = self.unhurt, 0
        if self.sheet.reads_health:
            empty_boxes = max(0, unhurt.physical_max - self.physical) * unhurt.health.unit(self.rules)
        return unhurt.after(self.wound_penalty, self.pain, self.seat.thrown, empty_boxes)

    def roller(self, slot: int | None = None) -> Roller:
        return Roller(self.stats, self.id, slot)

    def attribute(self, attribute: Attribute) -> int:
        return self.unhurt.ratings[attribute]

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

    @property
    def tracks(self) -> Tracks:
        return Tracks(self.physical, self.stun, self.aggravated)

    @property
    def physical_max(self) -> int:
        return self.unhurt.physical_max

    @property
    def stun_max(self) -> int:
        return self.unhurt.stun_max

    @cached
    def status(self) -> Status:
        return Status.DEAD if self.dead else self.unhurt.health.status(self.unhurt, self.physical, self.stun)

    @property
    def standing(self) -> str:
        """Its status in a word, with the stable told apart from the dying."""
        return "stable" if self.stable and self.status is Status.DYING else self.status.value

    @cached
    def is_up(self) -> bool:
        return self.status is Status.UP

    @cached
    def wound_penalty(self) -> int:
        return self.unhurt.health.wound_penalty(self.unhurt, self.physical, self.stun)

    @property
    def wound_step(self) -> int | None:
        """Boxes for each lost die. Health levels have a chart instead."""
        return self.unhurt.health.wound_step(self.unhurt)

    @cached
    def room(self) -> tuple[int, int]:
        """The physical damage, and the stun damage, that would bring it down."""
        return self.unhurt.health.room(self.unhurt, self.physical, self.stun)

    @cached
    def spent_share(self) -> float:
        """How full its fullest track is."""
        physical, stun = self.room
        physical_max, stun_max = self.unhurt.physical_max, self.unhurt.stun_max or 1
        return max((physical_max - physical) / physical_max, (stun_max - stun) / stun_max)

    @cached
    def pain(self) -> int:
        runes = self.rules.runes
        hot = [
            runes.ignited_pain if rune.ignited else runes.pain for rune in self.runes.values() if rune.heat
        ]
        return max(hot, default=0)

    @property
    def passes(self) -> int:
        return self.unhurt.passes

    @cached
    def can_act(self) -> bool:
        return self.is_up and self.unhurt.has_turns

    @cached
    def tie_break(self) -> tuple[int, ...]:
        return (*self.unhurt.tie_break, self.id)

    @property
    def fights_against(self) -> Side | None:
        """Neutrals are nobody's enemies."""
        return _OPPOSED.get(self.fights_for)

    @property
    def is_hero(self) -> bool:
        """A lasting member of the party, which an esper is not."""
        return self.side is Side.PARTY and self.summoner is None

    @property
    def held_weapons(self) -> tuple[Weapon, ...]:
        """Its weapons, less those it has thrown."""
        return self.stats.weapons

    def rune(self, name: str) -> RuneState:
        return self.runes.get(name) or _IDLE

    def rune_level(self, known: KnownRune) -> int:
        return max(known.level, self.rune(known.rune.name).learned)

    def own_sheet(self) -> Sheet:
        """Its sheet as it stands, with the name, rune levels, services and wealth that play has given it."""
        stem, copy = split_copy(self.name)
        runes = [known.but(level=self.rune_level(known)) for known in self.sheet.runes]
        name = stem if copy and stem == self.sheet.name else self.name
        wealth = {"items": self.items, "gil": self.gil, "xp": self.xp}
        return self.sheet.but(name=name, services=self.purchased, runes=runes, **wealth)
