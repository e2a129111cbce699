"""Who acts, and in what order. These only read the state."""

from collections.abc import Iterable
from operator import itemgetter

from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.ladder import helm
from rules.state.state import State

SIMPLE_ACTIONS = 2  # In a turn. A Complex action takes them both.

_Place = tuple[int, int, tuple[int, ...]]
_place = itemgetter(0)


def _group_wounds(among: Iterable[Combatant]) -> dict[int | None, int]:
    """A group's initiative takes the wounds of its least wounded member who is up."""
    least: dict[int | None, int] = {}
    for who in among:
        group = who.seat.group
        if group is not None and who.is_up:
            least[group] = min(who.wound_penalty, least.get(group, who.wound_penalty))
    return least


def slowed_by(state: State, who: Combatant) -> int:
    """The wounds that come off its initiative."""
    if who.seat.group is None:
        return who.wound_penalty
    return _group_wounds(group_of(state, who)).get(who.seat.group, who.wound_penalty)


def initiative(state: State, who: Combatant) -> int | None:
    """The score as it stands: wounds come off it at once."""
    score = state.initiative.scores.get(who.id)
    return None if score is None else score - slowed_by(state, who)


def takes_turns(who: Combatant) -> bool:
    return who.sheet.crew or not who.sheet.is_craft


def passes(state: State, who: Combatant) -> int:
    return who.passes + (who.id in state.turn.extra_pass)


def _has_a_pass(state: State, who: Combatant) -> bool:
    pass_number = state.turn.pass_number
    return (
        who.can_act
        and (pass_number <= 1 or passes(state, who) >= pass_number)
        and (not who.sheet.is_craft or helm(state, who) is who)
    )


def is_able(state: State, who: Combatant) -> bool:
    """Whether they have a turn in this pass."""
    return _has_a_pass(state, who) and (initiative(state, who) or 0) > 0


def sits_out(state: State, who: Combatant) -> bool:
    """Whether their turn of this pass has come already, or they have no such pass."""
    return who.id in state.turn.acted or passes(state, who) < state.turn.pass_number


def tie_break(state: State, who: Combatant) -> tuple[int, ...]:
    return state.initiative.ties.get(who.id) or who.tie_break


def in_order(state: State, combatants: Iterable[Combatant]) -> list[Combatant]:
    scores, ties, first = state.initiative.scores, state.initiative.ties, state.turn.going_first
    groups = _group_wounds(state.present.values())

    def place(who: Combatant) -> _Place:
        score = scores.get(who.id)
        if score is None:
            return (2, 0, (who.seat.number,))
        wounds = groups.get(who.seat.group, who.wound_penalty)
        return (who.id not in first, wounds - score, ties.get(who.id) or who.tie_break)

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


def _waiting(state: State) -> list[tuple[_Place, Combatant]]:
    acted, scores, ties = state.turn.acted, state.initiative.scores, state.initiative.ties
    due = [who for who in state.present.values() if who.can_act and who.id not in acted]
    if state.turn.pass_number > 1:
        due = [who for who in due if passes(state, who) >= state.turn.pass_number]
    groups, first = None, state.turn.going_first
    waiting: dict[int, tuple[_Place, Combatant]] = {}
    for who in due:
        group, wounds = who.seat.group, who.wound_penalty
        if group:
            groups = groups or _group_wounds(state.present.values())
            wounds = groups[group]
        score = scores.get(who.id, 0) - wounds
        if (
            score > 0
            and (group or who.id) not in waiting
            and (not who.sheet.is_craft or helm(state, who) is who)
        ):
            waiting[group or who.id] = ((who.id not in first, -score, ties.get(who.id) or who.tie_break), who)
    return list(waiting.values())


def yet_to_act(state: State) -> list[Combatant]:
    """Those with a turn still to come in this pass, soonest first. A group stands as its leader."""
    return [who for _, who in sorted(_waiting(state), key=_place)]


def next_to_act(state: State) -> Combatant | None:
    waiting = _waiting(state)
    return min(waiting, key=_place)[1] if waiting else None


def has_finished_the_round(state: State, who: Combatant) -> bool:
    """Whether its last turn of this round is behind it, taken or lost."""
    turn, actor = state.turn, state.actor
    if not turn.round or not takes_turns(who) or turn.pass_number < passes(state, who):
        return False
    if has_the_turn(state, who) or who.id in turn.delaying or who.id in turn.interrupted:
        return False
    if who.id in turn.acted or turn.pass_number > passes(state, who):
        return True
    return not is_able(state, who) and actor is not None and in_order(state, [actor, who])[0] is who


def sides_standing(state: State) -> set[Side]:
    """Neutrals do not count, and neither does a craft without a built-in crew."""
    sides = {who.side for who in state.present.values() if who.is_up and takes_turns(who)}
    return sides - {Side.NEUTRAL}


def is_decided(state: State) -> bool:
    found = None
    for who in state.present.values():
        if who.side is not found and who.is_up and who.side is not Side.NEUTRAL and takes_turns(who):
            if found:
                return False
            found = who.side
    return state.turn.round > 0


def winner(state: State) -> Side | None:
    """None while the fight is open, and if nobody at all is left standing."""
    return next(iter(sides_standing(state)), None) if is_decided(state) else None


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
