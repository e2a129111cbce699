"""An entry in few words, for the screen. Its details are a key away."""

from collections import Counter

from app.campaign.entry import Entry
from app.reports.sentences import listed, sentence
from rules.sheets.values import Damage, DamageType
from rules.state.events import Event, Kind

_STEPS = (Kind.HIT, Kind.MISSED, Kind.RESISTED, Kind.GLITCH)
_FEW = 3


def _volley(entry: Entry, actions: list[Event], blows: list[Event]) -> str:
    dealt = Counter[DamageType]()
    for event in blows:
        if event.kind is Kind.HURT and event.damage:
            dealt[event.damage.type] += event.damage.amount
    harm = " and ".join(str(Damage(amount, kind)) for kind, amount in dealt.items()) or "no damage"
    hits = sum(event.kind is Kind.HIT for event in blows)
    actors, targets = (
        list(dict.fromkeys(entry.name(getattr(each, role)) for each in actions)) for role in ("who", "other")
    )
    does = (
        "attack"
        if actions[0].kind is Kind.ATTACKED
        else f"cast{'s' * (len(actors) == 1)} {actions[0].what} on"
    )
    return f"{listed(actors)} {does} {listed(targets)}: {hits} of {len(actions)} hit, {harm} in all."


def summary(entry: Entry) -> str:
    """Several blows lose their rolls, and many are summed up in one."""
    kinds = Counter(event.kind for event in entry.events)
    if max(kinds[Kind.HIT] + kinds[Kind.MISSED], kinds[Kind.RESISTED]) < 2:
        return sentence(entry)
    actions = [event for event in entry.events if event.kind in (Kind.ATTACKED, Kind.CAST)]
    if not actions or (actions[0].kind is Kind.CAST and len(actions) <= _FEW):
        return sentence(entry.but(events=[event for event in entry.events if event.kind not in _STEPS]))
    targets = {event.other for event in actions}
    blows = [
        each
        for each in entry.events
        if each.who in targets and each.kind in (*_STEPS, Kind.HURT, Kind.UNHARMED)
    ]
    told = {id(event) for event in (*actions, *blows)}
    rest = [
        event
        for event in entry.events
        if id(event) not in told and event.kind not in (Kind.GLITCH, Kind.AMENDED)
    ]
    # The caster's own drain leads, and like things stand together so that they are told as one.
    rest.sort(key=lambda event: (event.kind is not Kind.DRAINED, event.kind is not Kind.STATUS, event.kind))
    amends = sentence(entry.but(events=entry.events[:1], rolls=())) if entry.has(Kind.AMENDED) else ""
    return f"{amends} {_volley(entry, actions, blows)} {sentence(entry.but(events=rest, line=''))}".strip()


def told(entry: Entry | None, remark: str) -> str:
    """What a command came to."""
    if entry is None:
        return remark
    return f"{remark} {entry.number}: {summary(entry)}" if remark else summary(entry)
