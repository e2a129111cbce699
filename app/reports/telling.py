"""An entry as phrases in tagged parts. Every wording of the history comes from here."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from app.campaign.entry import Entry
from app.campaign.figures import SUFFERED
from app.reports import wordings
from app.reports.beats import DEEDS, Beat, Blow, beats, summed
from app.reports.english import and_joined, counted, ranges, separators
from app.reports.older import explained
from app.reports.phrase import Part, Phrase, Tag, Tone
from app.reports.template import Value, fill, joined
from rules.calendar import duration
from rules.dice.pool import Die, RollName
from rules.naming import split_copy
from rules.sheets.values import Side
from rules.state.events import Event, Kind, Why

_SIDES = {Side.PARTY: "the party", Side.FOES: "the foes", Side.NEUTRAL: "as neutral"}
_AGREEING = {"s": ("s", ""), "es": ("es", ""), "is": ("is", "are"), "has": ("has", "have")}
_FEW = 3  # More blows than this are summed up.
_FEW_SHARES = 6


def _amount(events: Iterable[Event]) -> str:
    return " and ".join(map(str, summed(events)))


def _of(kind: Kind, blows: Iterable[Blow]) -> list[Event]:
    return [step for blow in blows for step in blow.steps if step.kind is kind]


def _result(text: str) -> Part:
    return Part(text, Tag.RESULT)


def _thing(what: str, amount: int | None) -> Part:
    if what in ("gil", "xp"):
        return _result(what if amount is None else f"{amount:,} {what}")
    return Part(what if amount in (None, 1) else f"{what} ×{amount}", Tag.ACTION)


def _and_joined(things: list[Part]) -> list[Part]:
    gaps = separators(len(things))
    return [part for gap, thing in zip(gaps, things, strict=True) for part in (Part(gap), thing)]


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
        return Phrase(joined(parts), self._tone() if self.beat.blows else wording.tone, self.beat.kind)

    def _field(self, name: str) -> Value:
        if name in _AGREEING:
            return _AGREEING[name][len(set(self.subjects)) > 1]
        if name in wordings.ARITHMETIC and not self.arithmetic:
            return None
        value: Value = getattr(self, name)()
        return value or None

    def _case(self) -> str:
        event, blows = self.event, self.beat.blows
        if event.kind in DEEDS:
            if len(blows) > 1 or self.arithmetic:
                return ""
            return "miss" if blows[0].missed else "hit"
        if event.kind is Kind.ROLLED:
            return "together" if len(self.beat.events) > 1 else ""
        if event.kind is Kind.HEALED:
            return (
                "" if any(not each.damage or each.damage.amount for each in self.beat.events) else "nothing"
            )
        if event.kind is Kind.CRASHED:
            return "tested" if event.why in wordings.PLUNGES or event.against else event.why or ""
        return self._case_of_a_move() if event.kind in (Kind.CLIMBED, Kind.POSITION) else event.what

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

    def _tone(self) -> Tone:
        blows = self.beat.blows
        if _of(Kind.HURT, blows):
            return Tone.HARM
        if _of(Kind.HEALED, blows):
            return Tone.HEAL
        return Tone.MISS if all(blow.is_over or blow.missed for blow in blows) else Tone.PLAIN

    def _names(self, ids: Iterable[int | None], tag: Tag) -> list[Part]:
        roles = [self.entry.roles[who] for who in dict.fromkeys(ids) if who is not None]
        if len(roles) == 1:
            return [Part(roles[0].name, tag, roles[0].side)]
        stems = list(dict.fromkeys(split_copy(role.name)[0] for role in roles))
        roles.sort(key=lambda role: (stems.index(split_copy(role.name)[0]), split_copy(role.name)[1] or 0))
        names = [
            Part(name, tag, side)
            for side, run in groupby(roles, lambda role: role.side)
            for name in ranges((role.name for role in run), short=True)
        ]
        return _and_joined(names)

    def _shares(self) -> list[tuple[str, list[int | None]]]:
        """Each amount of harm or healing, with those who got that much. Too many are told in sum."""
        own: dict[int | None, list[Event]] = {}
        for event in self.beat.events:
            own.setdefault(event.who, []).append(event)
        shares: dict[str, list[int | None]] = {}
        for who, events in own.items():
            shares.setdefault(_amount(events), []).append(who)
        if len(shares) > _FEW_SHARES and not self.arithmetic:
            return [(f"{_amount(self.beat.events)} in all", list(own))]
        return list(shares.items())

    def _move(self) -> tuple[int | None, int | None]:
        if self.beat.move:
            return self.beat.move.against, self.beat.move.amount
        if self.event.kind is Kind.POSITION:
            return self.event.against, self.beat.events[-1].amount
        return None, None

    def _count(self, noun: str, plural: str = "") -> str:
        return "" if self.event.amount is None else counted(self.event.amount, noun, plural)

    def who(self) -> Value:
        return self._names(self.subjects, Tag.TARGET if self.beat.kind in SUFFERED else Tag.ACTOR)

    def other(self) -> Value:
        targets = [each.other for each in self.beat.events]
        on_themselves = all(each.other == each.who for each in self.beat.events)
        if self._is_listed() or (on_themselves and self.beat.kind is not Kind.ATTACKED):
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

    def hits(self) -> str:
        if any(roll.die is Die.D10 and roll.name is RollName.HITS for roll in self.entry.rolls):
            return self._count("success", "successes")
        return self._count("hit")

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
            parts += [Part(", "), *name, Part(" gets "), _result(str(event.amount)), short]
        return parts[1:]

    def score(self) -> Value:
        return self.hits() and f"{self.hits()} to {self.event.against}"

    def test(self) -> Value:
        return self.hits() and f"{self.hits()} against {self.event.against}"

    def sums(self) -> Value:
        return f"DV {self.event.damage}, resists {self.event.against}"

    def spared(self) -> Value:
        return "resists the drain"

    def damage(self) -> Value:
        return self.shares[0][0] if self.shares else _amount(self.beat.events)

    def more(self) -> Value:
        parts: list[Part] = []
        for gap, (amount, takers) in zip(separators(len(self.shares))[1:], self.shares[1:], strict=True):
            parts += [Part(gap), *self._names(takers, Tag.TARGET), Part(" "), _result(amount)]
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
            _thing(*each) for each in dict.fromkeys((each.what, each.amount) for each in self.beat.events)
        ]
        return _and_joined(things)

    def _is_listed(self) -> bool:
        """Whether a few blows, each at its own target, are told one by one."""
        blows = self.beat.blows
        apart = len({blow.deed.other for blow in blows}) == len(blows)
        few = apart and (len(blows) <= _FEW or self.arithmetic)
        differ = any(blow.is_over and (self.arithmetic or not blow.missed) for blow in blows)
        return few and len(blows) > 1 and differ

    def outcome(self) -> Value:
        blows = self.beat.blows
        if self._is_listed():
            gap = "; " if self.arithmetic else ", "
            return [part for blow in blows for part in (Part(gap), *self._listed_blow(blow))][1:]
        if len(blows) == 1:
            return self._blow(blows[0])
        return self._volley(blows)

    def _listed_blow(self, blow: Blow) -> list[Part]:
        target, result = self._names([blow.deed.other], Tag.TARGET), self._blow(blow)
        if self.arithmetic:
            return [*target, Part(", "), *result] if result else target
        if blow.missed or not result:
            landed = "a hit" if blow.steps else "success"
            return [*(result or [_result(landed)]), Part(" on "), *target]
        return [*result, Part(" on " if _of(Kind.HEALED, [blow]) else " to "), *target]

    def _blow(self, blow: Blow) -> list[Part]:
        sums = [Part(f"{each}, ") for each in self._arithmetic_of(blow)] if self.arithmetic else []
        last = blow.steps[-1] if blow.is_over else None
        if blow.missed:
            return [*sums, _result("a failure" if _of(Kind.FAILED, [blow]) else "a miss")]
        if last and last.kind is Kind.UNHARMED:
            return [*sums, _result(f"no effect ({last.what})" if last.what else "no damage")]
        if last and last.kind is Kind.HEALED:
            return [*sums, _result(f"heals {last.damage}" if last.damage else "heals")]
        if last and last.damage:
            return [*sums, Part("takes " if sums else ""), _result(str(last.damage))]
        if last and self.beat.kind not in (Kind.ATTACKED, Kind.STRUCK):
            return [_result("a wound")]
        return [*sums[:-1], Part(sums[-1].text.removesuffix(", "))] if sums else []

    def _arithmetic_of(self, blow: Blow) -> Iterator[str]:
        if blow.deed.kind is Kind.STRUCK and blow.deed.amount:
            yield counted(blow.deed.amount, "success", "successes")
        for step in blow.steps:
            telling = _Telling(self.entry, Beat([step]), arithmetic=True)
            if step.kind is Kind.RESISTED:
                yield str(telling.sums())
            elif step.kind in (Kind.HIT, Kind.MISSED) and step.amount is not None:
                yield str(telling.score())
            elif step.kind is Kind.FAILED and step.amount is not None:
                yield str(telling.test())

    def _volley(self, blows: list[Blow]) -> list[Part]:
        if healed := _of(Kind.HEALED, blows):
            return [_result(f"heals {_amount(healed)} in all" if _amount(healed) else "heals")]
        if not any(blow.steps or blow.missed for blow in blows):
            return []
        hits, hurts = sum(not blow.missed for blow in blows), _of(Kind.HURT, blows)
        if _of(Kind.FAILED, blows):
            return [_result("a failure")]
        if not hits:
            return [_result(counted(len(blows), "miss", "misses"))]
        tally = f"{hits} of {len(blows)} hit"
        if hurts and all(hurt.damage for hurt in hurts):
            return [Part(f"{tally}, "), _result(_amount(hurts)), Part(" in all" if len(hurts) > 1 else "")]
        if not hurts and _of(Kind.UNHARMED, blows):
            return [Part(f"{tally}, "), _result("no damage")]
        return [_result(tally)]


def phrases(entry: Entry, *, arithmetic: bool = False) -> list[Phrase]:
    """What happened. Without the arithmetic of the dice, like blows are summed."""
    gathered = beats(explained(entry), entry.roles, each_blow=arithmetic)
    told = (_Telling(entry, beat, arithmetic=arithmetic).phrase() for beat in gathered)
    return [phrase for phrase in told if phrase]
