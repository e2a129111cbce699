"""What is running out, in words."""

from app.reports.english import counted
from rules.runes.warnings import Risk
from rules.state.combatant import ActiveCondition
from rules.state.state import State


def warning(risk: Risk) -> str:
    when = "as this round ends" if risk.rounds == 1 else f"in {risk.rounds} rounds"
    return f"{risk.who.name}'s {risk.rune} {risk.danger} {when}"


def time_left(state: State, active: ActiveCondition) -> str:
    """When a condition ends, or nothing if it lasts until removed."""
    if anchor := state.here(active.until):
        return f"{'through' if active.through else 'until'} {anchor.name}'s turn"
    if active.seconds:
        return counted(-(-active.seconds // state.rules.turns.round_seconds), "round")
    sustainer = state.here(active.by)
    return f"sustained by {sustainer.name}" if sustainer else ""
