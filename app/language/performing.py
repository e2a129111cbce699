"""Calling a verb's function, and taking the action that it names through the door of the rules."""

from app.language import names, roll_options
from app.language.context import Context
from app.language.outcomes import Again, Outcome
from app.language.parsing import Command, read
from rules import play
from rules.actions.action import Action, Happening
from rules.refusal import Refusal


def perform(context: Context, command: Command) -> Outcome | Again | None:
    verb, scene = command.verb, context.scene
    context.actors = names.many(context.state.present.values(), command.actors) if command.actors else []
    context.named = context.actors[0] if context.actors else None
    arguments, options = read(context, command)
    if len(context.actors) > 1 and not verb.each:
        raise Refusal(f"{verb.name} takes one actor, not {len(context.actors)}")
    outcome: Outcome | Again | Action | Happening | None = verb.handler(context, *arguments, **options)
    if not isinstance(outcome, Action | Happening):
        scene.possible_rolls.update(verb.rolls)
        return outcome
    context.action = outcome
    actors = context.actors or ([context.actor] if isinstance(outcome, Action) else [])
    scene.spare_from = {name: roll_options.room(context, outcome, name) for name in scene.dice.calls}
    if scene.previewing and (forecast := play.foresee(scene, outcome, actors)).pools:
        return forecast
    play.play(scene, outcome, actors)
    return None
