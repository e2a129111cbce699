"""Which running runes need the game master's eye."""

from typing import NamedTuple

from rules.record import Choice
from rules.runes.heat import outlook
from rules.state.combatant import Combatant
from rules.state.state import State


class Danger(Choice):
    IGNITES = "ignites"
    RUNS_DRY = "runs dry"
    OVERHEATS = "overheats"


class Risk(NamedTuple):
    who: Combatant
    rune: str
    danger: Danger
    rounds: int


def risks(state: State) -> list[Risk]:
    """The next danger of each running rune, the most pressing first."""
    found = []
    for who in state.present.values():
        for name, rune in who.runes.items():
            if rune.running:
                ahead = outlook(who, rune)
                dangers = {
                    Danger.IGNITES: ahead.ignites,
                    Danger.RUNS_DRY: ahead.runs_dry or ahead.ignites,
                    Danger.OVERHEATS: ahead.overheats,
                }
                danger = min(dangers, key=dangers.__getitem__)
                found.append(Risk(who, name, danger, dangers[danger]))
    return sorted(found, key=lambda risk: (risk.rounds, list(Danger).index(risk.danger)))
