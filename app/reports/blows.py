"""What a deed came to, in words: one blow, a few blows each in turn, or many in sum."""

from collections.abc import Iterable

from app.campaign.entry import Entry
from app.reports import fragments
from app.reports.beats import Blow
from app.reports.english import counted
from app.reports.fragments import result
from app.reports.phrase import Part, Tag, Tone
from rules.state.events import Event, Kind

_FEW = 3
_WEAPON_BLOWS = (Kind.ATTACKED, Kind.STRUCK)


def _of(kind: Kind, blows: Iterable[Blow]) -> list[Event]:
    return [step for blow in blows for step in blow.steps if step.kind is kind]


def tone(blows: list[Blow]) -> Tone:
    if _of(Kind.HURT, blows):
        return Tone.HARM
    if _of(Kind.HEALED, blows):
        return Tone.HEAL
    return Tone.MISS if all(blow.is_over or blow.missed for blow in blows) else Tone.PLAIN


def are_listed(blows: list[Blow], *, arithmetic: bool) -> bool:
    """Whether several blows, each at its own target, are told one by one."""
    if len(blows) < 2 or len({blow.deed.other for blow in blows}) < len(blows):
        return False
    if arithmetic:
        return any(blow.is_over for blow in blows)
    return len(blows) <= _FEW and any(blow.is_over and not blow.missed for blow in blows)


def _healing(events: list[Event], ending: str = "") -> str:
    verb = "repairs" if all(event.repair for event in events) else "heals"
    if not any(event.damage for event in events):
        return verb
    effective = [event for event in events if event.damage and event.damage.amount]
    return f"{verb} {fragments.damage(effective)}{ending}" if effective else f"{verb} nothing"


def _ending(blow: Blow) -> str:
    """Nothing, where "hits" or a later sentence says it all."""
    if blow.missed:
        return "a failure" if _of(Kind.FAILED, [blow]) else "a miss"
    if not blow.is_over:
        return ""
    last = blow.steps[-1]
    if last.kind is Kind.UNHARMED:
        return f"no effect ({last.what})" if last.what else "no damage"
    if last.kind is Kind.HEALED:
        return _healing([last])
    if last.damage:
        return str(last.damage)
    return "" if blow.deed.kind in _WEAPON_BLOWS else "a wound"


def _worked_out(entry: Entry, blow: Blow) -> list[Part]:
    # Older entries hold a strike's successes in the strike itself.
    rolls = [blow.deed, *blow.steps] if blow.deed.kind is Kind.STRUCK else blow.steps
    steps, ending = ", ".join(filter(None, (fragments.sums(entry, each) for each in rolls))), _ending(blow)
    if steps and ending:
        return [Part(f"{steps}, takes " if _of(Kind.HURT, [blow]) else f"{steps}, "), result(ending)]
    return [Part(steps) if steps else result(ending)] if steps or ending else []


def _listed(entry: Entry, blow: Blow, *, arithmetic: bool) -> list[Part]:
    target = fragments.names(entry, [blow.deed.other], Tag.TARGET)
    if arithmetic:
        worked_out = _worked_out(entry, blow)
        return [Part("; "), *target, Part(", " if worked_out else ""), *worked_out]
    ending = _ending(blow)
    harms = ending and not blow.missed and not _of(Kind.HEALED, [blow])
    landed = "a hit" if blow.steps else "success"
    return [Part(", "), result(ending or landed), Part(" to " if harms else " on "), *target]


def _volley(blows: list[Blow]) -> list[Part]:
    if healed := _of(Kind.HEALED, blows):
        return [result(_healing(healed, " in all"))]
    if not any(blow.steps or blow.missed for blow in blows):
        return []
    hits, hurts = sum(not blow.missed for blow in blows), _of(Kind.HURT, blows)
    if not hits:
        return [result("a failure" if _of(Kind.FAILED, blows) else counted(len(blows), "miss", "misses"))]
    if _of(Kind.FAILED, blows):
        return [result(f"it works on {hits} of {len(blows)}")]
    tally = f"{hits} of {len(blows)} hit"
    if hurts and all(hurt.damage for hurt in hurts):
        return [
            Part(f"{tally}, "),
            result(fragments.damage(hurts)),
            Part(" in all" if len(hurts) > 1 else ""),
        ]
    if not hurts and _of(Kind.UNHARMED, blows):
        return [Part(f"{tally}, "), result("no damage")]
    return [result(tally)]


def outcome(entry: Entry, blows: list[Blow], *, arithmetic: bool) -> list[Part]:
    if are_listed(blows, arithmetic=arithmetic):
        return [part for blow in blows for part in _listed(entry, blow, arithmetic=arithmetic)][1:]
    if len(blows) > 1:
        return _volley(blows)
    if arithmetic:
        return _worked_out(entry, blows[0])
    return [result(ending)] if (ending := _ending(blows[0])) else []
