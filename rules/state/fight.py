"""A fight, its turn and its initiative."""

from typing import NamedTuple

from pydantic import Field

from rules.record import Choice, Record, StateRecord
from rules.sheets.values import Side
from rules.state.combatant import Seat

CAMP = 0  # The id of the time between fights, where the party is seated as in a fight.


class Payment(NamedTuple):
    """What a craft has paid this pass: the Position it lost, and its dearest attack."""

    dropped: int = 0
    dearest: int = 0


class Turn(StateRecord):
    """The order is who has acted this pass, never an index."""

    round: int = 0
    pass_number: int = 0
    actor: int | None = None
    acted: frozenset[int] = frozenset()
    delaying: frozenset[int] = frozenset()
    interrupted: tuple[int, ...] = ()
    going_first: frozenset[int] = frozenset()
    extra_pass: frozenset[int] = frozenset()
    served: frozenset[int] = frozenset()
    willed: frozenset[int] = frozenset()
    actions: dict[int, int] = Field(default_factory=dict)
    paid: dict[int, Payment] = Field(default_factory=dict)
    fired: dict[int, tuple[str, ...]] = Field(default_factory=dict)  # Mounted weapons, this pass.
    last_seen: int | None = None  # The latest actor of this round who was not hidden.


class Initiative(StateRecord):
    scores: dict[int, int] = Field(default_factory=dict)
    pinned: frozenset[int] = frozenset()
    ties: dict[int, tuple[int, ...]] = Field(default_factory=dict)


class Parked(Record):
    """A paused fight, exactly as it stood."""

    turn: Turn
    initiative: Initiative
    seats: dict[int, Seat]


class Stage(Choice):
    PLANNED = "planned"
    RUNNING = "running"
    ENDED = "ended"


class Spoils(Record):
    """What the beaten carried, and the experience that they are worth."""

    gil: int = 0
    xp: int = 0
    items: dict[str, int] = Field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.gil or self.xp or self.items)


class Fight(StateRecord):
    id: int
    name: str
    stage: Stage = Stage.PLANNED
    air: bool = False
    numbered: int = 0  # The highest number in it.
    counted: int = 0  # The highest given to anyone but a hero.
    copies: dict[str, int] = Field(default_factory=dict)
    joined: dict[int, str] = Field(default_factory=dict)  # Everyone who has been in it, as first named.
    secrets: frozenset[int] = frozenset()  # Those hidden now, or when they left.
    # What the players call each name in `joined`. For them, copies are numbered without the hidden.
    known_as: dict[int, str] = Field(default_factory=dict)
    parked: Parked | None = None
    ended_at: int | None = None  # Its place in the order in which fights ended.
    rounds: int = 0
    survivors: tuple[str, ...] = ()
    winner: Side | None = None  # As it ended.
    spoils: Spoils = Field(default_factory=Spoils)  # Of those who have left it, until it is shared out.
    deleted: bool = False  # It counts as ended, and is listed nowhere.


class World(StateRecord):
    fight: int = 1
    clock: int = 8 * 3600
    rested: int = 0
    last_id: int = 0
    real_dice: frozenset[Side] = frozenset()
    retracted: frozenset[int] = frozenset()
