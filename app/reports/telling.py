"""An entry as phrases in tagged parts. Every wording of the history comes from here."""

from collections.abc import Iterable

from app.campaign.entry import Entry
from app.campaign.figures import SUFFERED
from app.reports import blows, fragments, wordings
from app.reports.beats import DEEDS, Beat, beats
from app.reports.english import and_joined, counted, separators
from app.reports.older import explained
from app.reports.phrase import Part, Phrase, Tag
from app.reports.template import Value, fill, joined
from app.reports.trimming import trimmed
from rules.calendar import duration
from rules.dice.pool import RollName
from rules.sheets.values import Side
from rules.state.events import Event, Kind, Why

_SIDES = {Side.PARTY: "the party", Side.FOES: "the foes", Side.NEUTRAL: "as neutral"}
_AGREEING = {"s": ("s", ""), "es": ("es", ""), "is": ("is", "are"), "has": ("has", "have")}
_FEW_SHARES = 6


class _Telling:
    """One beat. Each field of a wording is the method of that name."""

    def __init__(self, entry: Entry, beat: Beat, *, arithmetic: bool) -> None:
        self.entry, self.beat, self.arithmetic = entry, beat, arithmetic
        self.event = beat.events[0]
        self.shares = self._shares() if beat.kind in (Kind.HURT, Kind.HEALED) else []
        self.subjects = self.shares[0][1] if self.shares else [each.who for each in beat.events]

    def phrase(self) -> Phrase | None:
        wording = wordings.CASES.get((self.beat.kind, self._case()), wordings.WORDINGS[self.beat.kind])
        if not (parts := fill(wording.templates, self._field)):
            return None
        if not parts[-1].text.endswith((".", "!", "?", "”")):
            parts.append(Part("."))
        return Phrase(
            joined(parts), blows.tone(self.beat.blows) if self.beat.blows else wording.tone, self.beat.kind
        )

    def _field(self, name: str) -> Value:
        if name in _AGREEING:
            return _AGREEING[name][len(set(self.subjects)) > 1]
        if name in wordings.ARITHMETIC and not self.arithmetic:
            return None
        value: Value = getattr(self, name)()
        return value or None

    def _case(self) -> str:
        event = self.event
        if event.kind in DEEDS:
            if len(self.beat.blows) > 1 or self.arithmetic:
                return ""
            return "miss" if self.beat.blows[0].missed else "hit"
        if event.kind is Kind.ROLLED:
            return "together" if len(self.beat.events) > 1 else ""
        if event.kind is Kind.HEALED:
            return self._case_of_healing()
        if event.kind is Kind.CRASHED:
            return "tested" if event.why in wordings.PLUNGES or event.against else event.why or ""
        return self._case_of_a_move() if event.kind in (Kind.CLIMBED, Kind.POSITION) else event.what

    def _case_of_healing(self) -> str:
        worked = any(not each.damage or each.damage.amount for each in self.beat.events)
        if self.event.repair:
            return "repaired" if worked else "sound"
        return "" if worked else "nothing"

    def _case_of_a_move(self) -> str:
        event, (start, end) = self.event, self._move()
        fell = start is not None and end is not None and end < start
        if event.kind is Kind.POSITION:
            if event.what or not fell:
                return event.what
            return event.why if event.why in (Why.ATTACKING, Why.ADRIFT) else "down"
        if event.amount is None or event.against is None:
            return "failed" if fell else ""
        if event.amount < event.against:
            return "failed"
        return "slipped" if fell else ""

    def _names(self, ids: Iterable[int | None], tag: Tag) -> list[Part]:
        return fragments.names(self.entry, ids, tag)

    def _shares(self) -> list[tuple[str, list[int | None]]]:
        """Each amount of harm or healing, with those who got that much. Too many are told in sum."""
        own: dict[int | None, list[Event]] = {}
        for event in self.beat.events:
            own.setdefault(event.who, []).append(event)
        shares: dict[str, list[int | None]] = {}
        for who, events in own.items():
            shares.setdefault(fragments.damage(events), []).append(who)
        if len(shares) > _FEW_SHARES and not self.arithmetic:
            return [(f"{fragments.damage(self.beat.events)} in all", list(own))]
        return list(shares.items())

    def _move(self) -> tuple[int | None, int | None]:
        if self.beat.move:
            return self.beat.move.against, self.beat.move.amount
        if self.event.kind is Kind.POSITION:
            return self.event.against, self.beat.events[-1].amount
        return None, None

    def _count(self, noun: str) -> str:
        return "" if self.event.amount is None else counted(self.event.amount, noun)

    def who(self) -> Value:
        return self._names(self.subjects, Tag.TARGET if self.beat.kind in SUFFERED else Tag.ACTOR)

    def other(self) -> Value:
        targets = [each.other for each in self.beat.events]
        on_themselves = all(each.other == each.who for each in self.beat.events)
        is_listed = blows.are_listed(self.beat.blows, arithmetic=self.arithmetic)
        if is_listed or (on_themselves and self.beat.kind is not Kind.ATTACKED):
            return None
        return self._names(targets, Tag.TARGET)

    def what(self) -> Value:
        things = list(dict.fromkeys(each.what for each in self.beat.events if each.what))
        return [Part(and_joined(things), Tag.ACTION)] if things else None

    def text(self) -> Value:
        return self.event.what

    def state(self) -> Value:
        return wordings.state_of(self.event.what)

    def during(self) -> Value:
        if self.event.who is None and self.event.what == RollName.DEFEND:
            return "in the opposing roll"  # As an esper's is, before it has come.
        return wordings.DURING.get(self.event.what)

    def purpose(self) -> Value:
        return wordings.EDGE_PURPOSES.get(self.event.what, self.event.what and f"({self.event.what})")

    def side(self) -> Value:
        role = self.entry.roles[self.event.who or 0]
        return f"{_SIDES[role.side]}, hidden" if role.hidden else _SIDES[role.side]

    def amount(self) -> Value:
        last = self.beat.events[-1]
        return None if last.amount is None else str(last.amount)

    force = face = amount

    def against(self) -> Value:
        return None if self.event.against is None else str(self.event.against)

    def hits(self) -> Value:
        return fragments.hits(self.entry, self.event)

    def rounds(self) -> Value:
        return self._count("round")

    def services(self) -> Value:
        return self._count("service")

    def time(self) -> Value:
        return None if self.event.amount is None else duration(self.event.amount)

    def verdict(self) -> Value:
        return "success" if (self.event.amount or 0) >= (self.event.against or 0) else "failure"

    def results(self) -> Value:
        parts: list[Part] = []
        for event in self.beat.events:
            short = Part(" (fails)" if (event.amount or 0) < (event.against or 0) else "")
            name = self._names([event.who], Tag.ACTOR)
            parts += [Part(", "), *name, Part(" gets "), fragments.result(str(event.amount)), short]
        return parts[1:]

    def sums(self) -> Value:
        return fragments.sums(self.entry, self.event)

    def spared(self) -> Value:
        return "resists the drain"

    def damage(self) -> Value:
        return self.shares[0][0] if self.shares else fragments.damage(self.beat.events)

    def more(self) -> Value:
        parts: list[Part] = []
        for gap, (amount, takers) in zip(separators(len(self.shares))[1:], self.shares[1:], strict=True):
            parts += [Part(gap), *self._names(takers, Tag.TARGET), Part(" "), fragments.result(amount)]
        return parts

    def move(self) -> Value:
        start, end = self._move()
        return None if start is None else f"{start} → {end}"

    def plunges(self) -> Value:
        return wordings.PLUNGES[self.event.why] if self.event.why else "falls"

    def shortfall(self) -> Value:
        return str(self.event.shortfall or "")

    def height(self) -> Value:
        return f"Position {self.event.height}" if self.event.height else None

    def impact(self) -> Value:
        return fragments.damage(self.beat.impact)

    def helm(self) -> Value:
        if pilot := self._names([self.event.other], Tag.TARGET):
            return [Part("with its pilot "), *pilot, Part(" down")]
        tests = (roll for roll in self.entry.rolls if roll.name is RollName.CRASH)
        empty = any(roll.who == self.event.who and not roll.parts for roll in tests)
        return "with nobody at the helm" if empty else None

    def bonus(self) -> Value:
        last = self.beat.events[-1]
        if last.against is None:
            return None
        if not any(each.amount for each in self.beat.events):
            return "no help"
        return f"{counted(last.against, 'die', 'dice')} in hand"

    def exposed(self) -> Value:
        return "exposed"

    def returning(self) -> Value:
        return f"return{self._field('s')} fire and " if self.beat.returning else None

    def trigger(self) -> Value:
        return wordings.TRIGGERS[self.event.trigger] if self.event.trigger else None

    def price(self) -> Value:
        return None if self.event.price is None else f"{self.event.price:,}"

    def each(self) -> Value:
        return "each" if len(set(self.subjects)) > 1 else None

    def thing(self) -> Value:
        things = [
            fragments.thing(*each)
            for each in dict.fromkeys((each.what, each.amount) for each in self.beat.events)
        ]
        return fragments.in_a_row(things)

    def outcome(self) -> Value:
        return blows.outcome(self.entry, self.beat.blows, arithmetic=self.arithmetic)


def phrases(entry: Entry, *, arithmetic: bool = False) -> list[Phrase]:
    """What happened. Without the arithmetic of the dice, like blows are summed."""
    events = list(explained(entry))
    gathered = beats(events if arithmetic else trimmed(events), entry.roles, each_blow=arithmetic)
    told = (_Telling(entry, beat, arithmetic=arithmetic).phrase() for beat in gathered)
    return [phrase for phrase in told if phrase]
