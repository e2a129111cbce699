"""Who acts, and in what order. These only read the state."""

from collections.abc import Iterable

from rules.state.combatant import Combatant
from rules.state.ladder import helm
from rules.state.state import State

SIMPLE_ACTIONS = 2  # In a turn. A Complex action takes them both.


def initiative(state: State, who: Combatant) -> int | None:
    """The score as it stands: wounds come off it at once."""
    score = state.initiative.scores.get(who.id)
    return None if score is None else score - who.wound_penalty


def takes_turns(who: Combatant) -> bool:
    return who.sheet.crew or not who.sheet.is_craft


def passes(state: State, who: Combatant) -> int:
    return who.passes + (who.id in state.turn.extra_pass)


def is_able(state: State, who: Combatant) -> bool:
    """Whether they have a turn in this pass."""
    return (
        who.can_act
        and state.initiative.scores.get(who.id, 0) > who.wound_penalty
        and (state.turn.pass_number <= 1 or passes(state, who) >= state.turn.pass_number)
        and (not who.sheet.is_craft or helm(state, who) is who)
    )


def tie_break(state: State, who: Combatant) -> tuple[int, ...]:
    return state.initiative.ties.get(who.id) or who.tie_break


def in_order(state: State, combatants: Iterable[Combatant]) -> list[Combatant]:
    scores, ties, first = state.initiative.scores, state.initiative.ties, state.turn.going_first

    def place(who: Combatant) -> tuple[int, int, tuple[int, ...]]:
        score = scores.get(who.id)
        if score is None:
            return (2, 0, (who.seat.number,))
        return (who.id not in first, who.wound_penalty - score, ties.get(who.id) or who.tie_break)

    return sorted(combatants, key=place)


def group_of(state: State, who: Combatant) -> list[Combatant]:
    group = who.seat.group
    return [who] if group is None else [each for each in state.present.values() if each.seat.group == group]


def sharing_turn(state: State, who: Combatant) -> frozenset[int]:
    """The ids of its group. Members who have fled count, so that returning brings no second turn."""
    group = who.seat.group
    if group is None:
        return frozenset([who.id])
    everyone = (*state.present.values(), *state.absent.values())
    return frozenset([each.id for each in everyone if each.seat.group == group])


def leader(members: list[Combatant]) -> Combatant:
    return next((each for each in members if each.is_up), members[0])


def yet_to_act(state: State) -> list[Combatant]:
    """Those with a turn still to come in this pass, soonest first. A group stands as its leader."""
    acted = state.turn.acted
    waiting: dict[int, Combatant] = {}
    for who in state.present.values():
        if who.id not in acted and is_able(state, who):
            waiting.setdefault(who.seat.group or who.id, who)
    return in_order(state, waiting.values())


def leaders(state: State) -> list[Combatant]:
    """Everyone in the order, with each group once."""
    alone, groups = [], dict[int, list[Combatant]]()
    for who in state.present.values():
        if who.seat.group is None:
            alone.append(who)
        else:
            groups.setdefault(who.seat.group, []).append(who)
    return in_order(state, [*alone, *map(leader, groups.values())])


def actions_left(state: State, who: Combatant) -> int:
    """In Simple actions; negative for an excess."""
    return SIMPLE_ACTIONS - state.turn.actions.get(who.id, 0)


def has_the_turn(state: State, who: Combatant) -> bool:
    actor = state.actor
    return actor is not None and (actor.seat.group or actor.id) == (who.seat.group or who.id)
