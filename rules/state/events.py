"""What happened, as data. It is put into words only for display."""

from enum import auto
from typing import NamedTuple

from rules.record import Choice, Record
from rules.sheets.values import Damage, Side


class Kind(Choice):
    JOINED = auto()
    LEFT = auto()
    FLED = auto()
    RETURNED = auto()
    HIDDEN = auto()
    REVEALED = auto()
    SET = auto()
    REFRESHED = auto()
    OVERRULED = auto()
    RULES_CHANGED = auto()
    NOTE = auto()
    SAID = auto()
    ROLLED = auto()
    REMARK = auto()

    FIGHT_OPENED = auto()
    FIGHT_RESUMED = auto()
    FIGHT_STARTED = auto()
    FIGHT_ENDED = auto()
    AIRBORNE = auto()
    AMBUSH = auto()
    ROUND = auto()
    PASS = auto()
    TURN = auto()
    DELAYED = auto()
    STEPPED_IN = auto()
    EXTRA_ACTION = auto()
    WAITED = auto()
    RESTED = auto()
    FROZEN = auto()
    RESTORED = auto()

    ATTACKED = auto()
    CAST = auto()
    STRUCK = auto()
    HIT = auto()
    MISSED = auto()
    RESISTED = auto()
    HURT = auto()
    DRAINED = auto()
    UNHARMED = auto()
    HEALED = auto()
    STATUS = auto()
    STABILISED = auto()
    GAINED = auto()
    LOST = auto()
    RECOVERED = auto()
    WIELDED = auto()
    EDGE = auto()
    GLITCH = auto()
    CRITICAL_GLITCH = auto()
    BOTCH = auto()

    BOARDED = auto()
    TOOK_HELM = auto()
    UNBOARDED = auto()
    TOOK_OFF = auto()
    LANDED = auto()
    CLIMBED = auto()
    POSITION = auto()
    PULLED_UP = auto()
    CRASHED = auto()

    SUMMONED = auto()
    NO_ANSWER = auto()
    SERVICES = auto()
    DEPARTED = auto()
    LEARNED = auto()
    BOUGHT = auto()

    KEYED = auto()
    KEY_FAILED = auto()
    WARMING = auto()
    RUNNING = auto()
    STALLED = auto()
    STOPPED = auto()
    OVERHEATED = auto()
    IGNITED = auto()
    COOLED = auto()
    RAN_DRY = auto()
    LOCKED = auto()
    ENERGY_LOST = auto()
    WILLPOWER_LOST = auto()
    ADVANCED = auto()
    NOT_ADVANCED = auto()

    AMENDED = auto()
    RETRACTED = auto()
    REVERSED = auto()
    IRREVERSIBLE = auto()
    REWOUND = auto()


class Event(Record):
    kind: Kind
    who: int | None = None
    other: int | None = None
    what: str = ""
    amount: int | None = None
    against: int | None = None
    damage: Damage | None = None


class Role(NamedTuple):
    """Who an id stood for when something happened."""

    name: str
    side: Side
    hidden: bool
