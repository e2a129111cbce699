"""The state in its public JSON form."""

import json
from typing import Any

from app.campaign.entry import Entry
from rules.state.combatant import Combatant
from rules.state.ladder import position
from rules.state.order import initiative, winner
from rules.state.state import State


def _combatant(state: State, who: Combatant) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "number": who.seat.number,
        "side": who.side,
        "hidden": who.hidden,
        "state": who.status,
        "initiative": initiative(state, who),
        "passes": who.passes,
        "wound_penalty": who.wound_penalty,
        "position": position(state, who),
        "edge": who.edge,
        "conditions": [effect.name for effect in who.effects],
        "purchased": who.purchased,
        "items": who.items,
        "gil": who.gil,
        "xp": who.xp,
    }
    in_levels = who.unhurt.health.in_levels
    if in_levels:
        aggravated = min(who.aggravated, who.physical_max)
        lethal = min(who.physical, max(0, who.physical_max - who.stun)) - aggravated
        fields |= {"bashing": who.stun, "lethal": max(0, lethal), "aggravated": aggravated}
    else:
        fields |= {track: getattr(who, track) for track in ("physical", "physical_max", "stun", "stun_max")}
    if craft := state.here(who.seat.aboard):
        fields["aboard"] = craft.name
    if who.summoner is not None:
        fields["services"] = who.services
    if who.sheet.runes or in_levels:
        fields |= {"pain": who.pain, "energy": who.energy, "willpower": who.willpower, "runes": {}}
        for known in who.sheet.runes:
            rune = who.rune(known.rune.name)
            counts = ("rounds_used", "keyings", "experience", "warm_up", "heat", "cooling", "locked")
            fields["runes"][known.rune.name] = {"state": rune.phase, "level": who.rune_level(known)} | {
                count: getattr(rune, count) for count in counts
            }
    return fields


def rolls(entry: Entry | None) -> list[dict[str, Any]]:
    return [
        {"name": roll.name, "who": entry.name(roll.who) or None, "pool": roll.pool}
        | {"difficulty": roll.difficulty, "result": roll.result, "glitch": roll.glitch, "typed": roll.typed}
        for roll in (entry.rolls if entry else ())
        if entry
    ]


def as_json(state: State, entry: Entry | None) -> str:
    document = {
        "fight": None if state.between_fights else state.fight.name,
        "entry": entry.number if entry else 0,
        "clock": state.world.clock,
        "round": state.turn.round,
        "pass": state.turn.pass_number,
        "actor": state.actor.name if state.actor else None,
        "winner": winner(state),
        "combatants": {who.name: _combatant(state, who) for who in state.present.values()},
        "rolls": rolls(entry),
    }
    return json.dumps(document, indent=2, ensure_ascii=False)
