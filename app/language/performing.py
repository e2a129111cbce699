"""Calling a verb's function: once, or once for each of several actors."""

from typing import Any

from app.language import names
from app.language.context import Context
from app.language.outcomes import Again, Outcome
from app.language.parsing import Command, read
from rules.refusal import Refusal, Ruling
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind
from rules.time.consequences import settle


def perform(context: Context, command: Command) -> Outcome | Again | None:
    actors = names.many(context.state.present.values(), command.actors) if command.actors else []
    context.named = actors[0] if actors else None
    arguments, options = read(context, command)
    if len(actors) > 1:
        _perform_each(context, command, actors, arguments, options)
        return None
    outcome: Outcome | Again | None = command.verb.handler(context, *arguments, **options)
    return outcome


def _perform_each(
    context: Context, command: Command, actors: list[Combatant], arguments: list[Any], options: dict[str, Any]
) -> None:
    """One whom a rule stops before any die is rolled is passed over, and the log says why."""
    if not command.verb.each:
        raise Refusal(f"{command.verb.name} takes one actor, not {len(actors)}")
    scene, stopped = context.scene, []
    for scene.slot, context.named in enumerate(actors):
        latest = [scene.state.here(each.id) if isinstance(each, Combatant) else each for each in arguments]
        if context.named.id not in scene.state.present or any(each is None for each in latest):
            continue
        if any(isinstance(each, Combatant) and each.status is Status.DEAD for each in latest) and scene.rolls:
            break
        state, told, rolled = scene.state, len(scene.events), scene.rolled.total()
        try:
            command.verb.handler(context, *latest, **options)
        except Ruling as ruling:
            if scene.rolled.total() != rolled:
                raise
            scene.state, scene.events[told:] = state, []
            stopped.append(ruling)
            if context.actor.is_up:
                scene.tell(Kind.REMARK, context.actor, what=f"holds back: {ruling.reason}")
        settle(scene)
    if len(stopped) == len(actors):
        raise stopped[0]
