"""What happened, as data. It is put into words only for display."""

from enum import auto
from typing import NamedTuple

from rules.record import Choice, Record
from rules.sheets.items import Trigger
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
    SUMMED = auto()  # Ordinary dice. what: the sum as typed, with the faces; amount: its total
    REMARK = auto()

    FIGHT_OPENED = auto()
    FIGHT_RESUMED = auto()
    FIGHT_STARTED = auto()
    FIGHT_ENDED = auto()
    FIGHT_RENAMED = auto()  # what: the new name
    FIGHT_DELETED = auto()  # what: its name
    DECIDED = auto()  # what: the side that has won
    AIRBORNE = auto()
    AMBUSH = auto()
    ROUND = auto()
    PASS = auto()
    TURN = auto()
    DELAYED = auto()
    STEPPED_IN = auto()
    IDLED = auto()  # An automatic turn found nothing worth doing.
    EXTRA_ACTION = auto()
    WAITED = auto()
    RESTED = auto()
    FROZEN = auto()
    RESTORED = auto()

    ATTACKED = auto()
    CAST = auto()
    STRUCK = auto()
    USED = auto()  # what: an item or ability; other: one target, with an event for each
    TRIGGERED = auto()  # The same for an ability that fires by itself; trigger: what set it off
    REMINDED = auto()  # what: an ability and its notes, for the game master alone
    REFLECTED = auto()  # who: the target that turned the spell; other: its caster; what: the spell
    RETURNED_FIRE = auto()  # It comes before the attack. other: the exposed flyer
    FAILED = auto()  # An unopposed use. amount: hits; against: the threshold
    HIT = auto()
    MISSED = auto()
    RESISTED = auto()
    HURT = auto()
    DRAINED = auto()
    UNHARMED = auto()
    HEALED = auto()
    STATUS = auto()
    STABILISED = auto()
    REGAINED = auto()  # what: energy or Edge; amount: points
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
    ASSISTED = auto()  # other: the craft; amount: hits; against: its dice from assisting, in all
    EXPOSED = auto()  # other: the craft that may return fire, or nobody for the ground
    POSITION = auto()
    PULLED_UP = auto()  # amount: hits; against: the threshold; shortfall
    CRASHED = auto()  # why; after a test, as PULLED_UP; after a fall, height; other: a pilot who is not up

    SUMMONED = auto()
    NO_ANSWER = auto()
    SERVICES = auto()
    DEPARTED = auto()
    LEARNED = auto()
    BOUGHT = auto()

    PURCHASED = auto()  # what: the thing; amount: how many; price: in gil, if they keep count
    SOLD = auto()  # The same.
    PAID_XP = auto()  # price: experience. It follows LEARNED or BOUGHT.
    GAVE = auto()  # other: who gets it; what: a thing, or gil; amount: how many
    RECEIVED = auto()  # what: a thing, gil or xp; amount: how many
    LOOTED = auto()  # It comes before each share's RECEIVED.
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


class Why(Choice):
    """What brought a flyer down the ladder, or out of the sky."""

    ATTACKING = auto()
    HIT = auto()
    FAILED_CLIMB = auto()
    ADRIFT = auto()
    KNOCKED_OUT = auto()
    LEFT_THE_DECK = auto()


class Event(Record):
    kind: Kind
    who: int | None = None
    other: int | None = None
    what: str = ""
    amount: int | None = None
    against: int | None = None
    damage: Damage | None = None
    why: Why | None = None
    shortfall: int | None = None  # How far below Position 0.
    height: int | None = None  # The Position fallen from.
    price: int | None = None
    repair: bool = False  # Whether what was healed is a craft.
    trigger: Trigger | None = None


class Role(NamedTuple):
    """Who an id stood for when something happened."""

    name: str
    side: Side
    hidden: bool
