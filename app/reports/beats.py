"""Events gathered into beats, each of which is told in one sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules.sheets.values import Damage, DamageType
from rules.state.events import Event, Kind, Role

# What is aimed at someone, and so has blows.
DEEDS = frozenset({Kind.ATTACKED, Kind.CAST, Kind.STRUCK, Kind.USED, Kind.TRIGGERED, Kind.REFLECTED})
GLITCHES = frozenset({Kind.GLITCH, Kind.CRITICAL_GLITCH, Kind.BOTCH})
SPOKEN = frozenset({Kind.NOTE, Kind.SAID})
_RESULTS = frozenset({Kind.HURT, Kind.UNHARMED, Kind.HEALED})
_FAILURES = frozenset({Kind.MISSED, Kind.FAILED})
_OF_A_BLOW = _RESULTS | _FAILURES | {Kind.HIT, Kind.RESISTED}
# These are recorded once their dice have fallen, and so after any glitch in them.
_AFTER_THEIR_ROLL = frozenset(
    {
        Kind.CLIMBED,
        Kind.STRUCK,
        Kind.ROLLED,
        Kind.SUMMONED,
        Kind.NO_ANSWER,
        Kind.KEYED,
        Kind.KEY_FAILED,
        Kind.ASSISTED,
    }
)
# Nothing is summed across one of these.
_BREAKS = frozenset({Kind.TURN, Kind.PASS, Kind.ROUND, Kind.CRASHED, Kind.PULLED_UP, Kind.CLIMBED})
# These are told once of all whom they befall alike.
_SHARED = GLITCHES | {
    *(Kind.LEFT, Kind.FLED, Kind.RETURNED, Kind.HIDDEN, Kind.REVEALED, Kind.SET, Kind.REFRESHED),
    *(Kind.EXTRA_ACTION, Kind.FROZEN, Kind.RESTORED, Kind.DRAINED, Kind.UNHARMED, Kind.STATUS),
    *(Kind.STABILISED, Kind.GAINED, Kind.LOST, Kind.WIELDED, Kind.EDGE, Kind.BOARDED, Kind.UNBOARDED),
    *(Kind.TOOK_OFF, Kind.LANDED, Kind.DEPARTED, Kind.OVERRULED, Kind.IDLED, Kind.REGAINED, Kind.RECEIVED),
}


@dataclass
class Blow:
    """What a deed did to one target."""

    deed: Event
    steps: list[Event] = field(default_factory=list)

    @property
    def missed(self) -> bool:
        if self.deed.kind is Kind.STRUCK and not self.steps:
            return True  # As older entries record a strike that missed.
        return any(step.kind in _FAILURES for step in self.steps)

    @property
    def is_over(self) -> bool:
        return any(step.kind in _FAILURES or step.kind in _RESULTS for step in self.steps)


@dataclass
class Beat:
    events: list[Event]  # All of one kind.
    blows: list[Blow] = field(default_factory=list)
    move: Event | None = None  # Where a climb ended.
    returning: bool = False  # Whether it returns fire.
    impact: list[Event] = field(default_factory=list)  # What a crash did to a lone flyer.

    @property
    def kind(self) -> Kind:
        return self.events[0].kind


def summed(events: Iterable[Event]) -> list[Damage]:
    amounts = Counter[DamageType]()
    for event in events:
        if event.damage:
            amounts[event.damage.type] += event.damage.amount
    return [Damage(amount, kind) for kind, amount in amounts.items()]


class _Gathering:
    def __init__(self, roles: Mapping[int, Role], *, each_blow: bool) -> None:
        self.roles, self.each_blow = roles, each_blow
        self.beats: list[Beat] = []
        self.deed: Beat | None = None
        self.open: dict[object, Beat] = {}
        self.returning: int | None = None

    def add(self, event: Event) -> None:
        if event.kind is Kind.RETURNED_FIRE:
            self.returning = event.who
        elif event.kind in DEEDS:
            self._add_deed(event)
        elif blow := self._blow_awaiting(event):
            blow.steps.append(event)
        elif climb := self._climb_awaiting(event):
            climb.move = event
        else:
            if event.kind in _BREAKS or (event.kind is Kind.RESISTED and self.each_blow):
                self.open = {}
            if event.kind in _BREAKS and not self._blows_to_come():
                self.deed = None
            self._add_alike(event)

    def _begin(self, event: Event) -> Beat:
        place = len(self.beats)
        while event.kind in _AFTER_THEIR_ROLL and place and self.beats[place - 1].kind in GLITCHES:
            place -= 1
        self.beats.insert(place, Beat([event]))
        return self.beats[place]

    def _add_deed(self, event: Event) -> None:
        if self.deed and self._continues(self.deed, event):
            self.deed.events.append(event)
        else:
            self.deed, self.open = self._begin(event), {}
            self.deed.returning = self.returning == event.who
        self.deed.blows.append(Blow(event))
        self.returning = None

    def _continues(self, deed: Beat, event: Event) -> bool:
        last = deed.events[-1]
        if event.kind is not last.kind or (event.kind is not Kind.ATTACKED and event.what != last.what):
            return False
        another_target = event.who == last.who and not any(blow.steps for blow in deed.blows)
        return another_target or not self.each_blow

    def _blows_to_come(self) -> bool:
        return self.deed is not None and not self.deed.blows[-1].steps

    def _blow_awaiting(self, event: Event) -> Blow | None:
        if self.deed is None or event.kind not in _OF_A_BLOW:
            return None
        if event.what not in ("", self.deed.events[-1].what) and event.kind is not Kind.UNHARMED:
            return None  # It has a cause of its own.
        blows = reversed(self.deed.blows)
        return next((blow for blow in blows if blow.deed.other == event.who and not blow.is_over), None)

    def _climb_awaiting(self, event: Event) -> Beat | None:
        if event.kind is not Kind.POSITION or event.what:
            return None
        last = next((beat for beat in reversed(self.beats) if beat.kind not in GLITCHES), None)
        if last and last.kind is Kind.CLIMBED and last.events[0].who == event.who and not last.move:
            return last
        return None

    def _likeness(self, event: Event) -> object:
        """Events that agree in this are told as one. None stands alone."""
        if event.kind is Kind.JOINED and event.who is not None:
            return self.roles[event.who].side, self.roles[event.who].hidden, event.what
        if event.kind in (Kind.HURT, Kind.HEALED):
            return event.kind, event.what, event.damage is None, event.repair
        if event.kind is Kind.ROLLED and event.who is not None and not self.each_blow:
            return event.kind, event.what, event.against
        if event.kind is Kind.POSITION:
            return event.kind, event.what, event.who, event.why
        if event.kind is Kind.DRAINED and event.damage:
            return event.kind, event.what, event.who
        if event.kind in (Kind.BOARDED, Kind.UNBOARDED, Kind.ASSISTED, Kind.EXPOSED):
            return event.kind, event.other
        return (event.kind, event.what, event.amount) if event.kind in _SHARED else None

    def _add_alike(self, event: Event) -> None:
        if event.kind is Kind.STATUS:
            self._forget_status(event.who)
        likeness = self._likeness(event)
        if likeness in self.open and self.open[likeness].events:
            self.open[likeness].events.append(event)
            return
        beat = self._begin(event)
        if likeness:
            self.open[likeness] = beat

    def _forget_status(self, who: int | None) -> None:
        """One who goes down and then dies under one volley is only said to die."""
        for beat in self.open.values():
            beat.events = [each for each in beat.events if each.kind is not Kind.STATUS or each.who != who]
        self.beats = [beat for beat in self.beats if beat.events]


def _ending(beat: Beat) -> object:
    """Once they are whole, neighbouring beats that agree in this are one. None stands alone."""
    first, last = beat.events[0], beat.events[-1]
    if beat.kind is Kind.POSITION:
        return first.what, first.why, first.against, last.amount
    return {event.who for event in beat.events} if beat.kind is Kind.RECEIVED else None


def _crash_behind(harm: Beat, earlier: list[Beat]) -> Beat | None:
    """The crash that this harm came of, if it befell the flyer alone."""
    before = (
        beat for beat in reversed(earlier) if beat.kind not in GLITCHES and beat.kind is not Kind.RESISTED
    )
    crash = next(before, None)
    if crash is None or crash.kind is not Kind.CRASHED or crash.impact:
        return None
    # The players are told neither the size of a foe's wound nor its cause.
    of_it = (
        each.who == crash.events[0].who and (each.what == "the crash" or not each.damage)
        for each in harm.events
    )
    return crash if all(of_it) else None


def beats(events: Iterable[Event], roles: Mapping[int, Role], *, each_blow: bool = False) -> list[Beat]:
    """Like deeds in a row are one beat, unless `each_blow` keeps them apart."""
    gathering = _Gathering(roles, each_blow=each_blow)
    for event in events:
        gathering.add(event)
    found: list[Beat] = []
    for beat in gathering.beats:
        if found and _ending(beat) and _ending(beat) == _ending(found[-1]):
            found[-1].events += beat.events
        elif beat.kind is Kind.HURT and not each_blow and (crash := _crash_behind(beat, found)):
            crash.impact = beat.events
        else:
            found.append(beat)
    return found
