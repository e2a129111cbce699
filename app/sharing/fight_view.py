"""The fight as every phone sees it. It is built from what `Players` allows, and holds no ids."""

from collections.abc import Container, Iterator

from app.panes import heat
from app.reports.players import Seen, Showing
from rules.runes.heat import grace_period, ignition_heat
from rules.state.combatant import Combatant, Phase

Json = dict[str, object]


def fight(shown: Showing, awaited: Container[int | None]) -> Json:
    return {
        "title": shown.title,
        "round": shown.round,
        "top": shown.state.rules.air.top if shown.state else 0,
        "order": [_row(seen, awaited) for seen in shown.combatants()],
    }


def _row(seen: Seen, awaited: Container[int | None]) -> Json:
    row: Json = {"name": seen.name, "side": seen.side, "health": seen.health, "position": seen.position}
    marks = {"down": not seen.up, "acting": seen.acting, "next": seen.next, "exposed": seen.exposed}
    row |= {mark: True for mark, holds in marks.items() if holds}
    if seen.aboard:
        row |= {"aboard": seen.aboard, "helm": seen.at_helm}
    if seen.own:
        row |= vitals(seen.own) | {"rolling": seen.id in awaited}
    return row


def vitals(who: Combatant) -> Json:
    """For the party only."""
    return {
        "tracks": list(_tracks(who)),
        "penalty": who.wound_penalty,
        "pain": who.pain,
        "conditions": [effect.name for effect in who.effects],
        "heat": list(_heat(who)),
    }


def _tracks(who: Combatant) -> Iterator[Json]:
    if who.unhurt.health.in_levels:
        names, levels = who.rules.damage.level_names, who.physical + who.stun
        marks = {"aggravated": who.aggravated, "lethal": who.physical - who.aggravated, "bashing": who.stun}
        name = names[min(levels, len(names)) - 1] if levels else "Health"
        yield {"name": name, "boxes": who.physical_max, "marks": marks}
    elif who.sheet.is_craft:
        yield {"name": "Hull", "boxes": who.physical_max, "marks": {"physical": who.physical}}
    else:
        yield {"name": "Physical", "boxes": who.physical_max, "marks": {"physical": who.physical}}
        yield {"name": "Stun", "boxes": who.stun_max, "marks": {"stun": who.stun}}


def _heat(who: Combatant) -> Iterator[Json]:
    for known in who.sheet.runes:
        rune = who.rune(known.rune.name)
        if rune.phase is not Phase.IDLE:
            yield {
                "rune": known.rune.name,
                "grace": [rune.rounds_used if rune.on else 0, grace_period(who)],
                "heat": [rune.heat, ignition_heat(who)],
                "timers": [[text, ink.name.lower()] for text, ink in heat.timers(who, rune)],
            }
