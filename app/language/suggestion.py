"""The tactics' best move, as the command that it would be."""

from typing import NamedTuple

from app.language import names, tokens
from rules import play
from rules.actions import arms, using
from rules.actions.action import Action, Aimed
from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.keying import Drop, Key
from rules.actions.moving import Flee, TakeHelm, TakeOff
from rules.actions.strike import Strike
from rules.actions.summoning import Summon
from rules.actions.using import Use
from rules.dice.dice import Dice
from rules.library.library import Library
from rules.scene.forecast import Forecast
from rules.state.combatant import Combatant
from rules.state.ladder import carrier
from rules.state.state import State
from rules.tactics import auto


class Suggestion(NamedTuple):
    line: str
    forecast: Forecast
    others: int  # Members of its group who would act after it.


def _attack_options(state: State, who: Combatant, attack: Attack) -> list[str]:
    in_hand = attack.weapon == arms.at_hand(state, who)[0].name
    options = {
        f"weapon={tokens.typed(attack.weapon or '')}": attack.weapon and not in_hand,
        "thrown": attack.thrown,
        "melee": attack.melee,
        f"range={attack.range}": attack.range,
        f"burst={attack.burst}": attack.burst,
        f"linked={attack.linked}": attack.linked > 1,
    }
    return [option for option, given in options.items() if given]


def _words(state: State, library: Library, who: Combatant, action: Action) -> list[str]:
    aimed_at = [state.present[each] for each in action.targets] if isinstance(action, Aimed) else []
    targets, flyer = [names.spell(aimed_at)] if aimed_at else [], tokens.typed(carrier(state, who).name)
    match action:
        case Attack():
            return [*targets, *_attack_options(state, who, action)]
        case Cast(spell=spell, force=force, magicite=magicite):
            options = {f"force={force}": force, "magicite": magicite}
            return [tokens.typed(spell), *targets, *(each for each, given in options.items() if given)]
        case Use(thing=thing):
            by_default = using.recipients(state, who, using.things(library, who)[thing])
            return [tokens.typed(thing), *([] if aimed_at == by_default else targets)]
        case Strike(rune=rune) | Key(rune=rune) | Drop(rune=rune):
            return [tokens.typed(rune), *targets]
        case Summon(esper=esper, spend=spend):
            return [tokens.typed(esper), *([f"spend={spend}"] if spend else [])]
        case TakeHelm():
            return [tokens.typed(who.name), flyer, "pilot"]
        case TakeOff() | Flee():
            return [flyer]
    return targets


def _command(state: State, library: Library, who: Combatant, action: Action) -> str:
    named = [] if who.id == state.turn.actor else [f"{tokens.typed(who.name)}:"]
    return " ".join([*named, action.verb, *_words(state, library, who, action)])


def suggest(state: State, library: Library) -> Suggestion | None:
    """None when there is no turn, or nothing is worth doing with what is left of it."""
    scene = play.open_scene(state, library, Dice(""))
    found = auto.suggestion(scene.state, library)
    if found is None:
        return None
    who, action = found
    others = [each for each in auto.acting(scene.state) if each.seat.number > who.seat.number]
    return Suggestion(
        _command(scene.state, library, who, action), play.foresee(scene, action, [who]), len(others)
    )
