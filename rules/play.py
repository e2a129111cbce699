"""The one door into the rules: open a scene, play or foresee a typed action in it, and close it."""

from collections.abc import Iterator, Sequence

from rules.actions import approach, toll
from rules.actions.action import Action, Aimed, AimedAtOne, Happening, Plan
from rules.campaign import house_rules
from rules.dice.dice import Dice
from rules.dice.pool import RollName
from rules.effects import conditions, tracks
from rules.effects.crashing import felling_risk
from rules.library.library import Library
from rules.refusal import Refusal, Ruling
from rules.roster import espers, secrecy
from rules.scene import budget
from rules.scene.forecast import Figure, Forecast, Measure
from rules.scene.listeners import Log
from rules.scene.rolling import adjusted
from rules.scene.scene import Scene
from rules.sheets.items import Ending
from rules.state import order
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind
from rules.state.ladder import carrier
from rules.state.state import State
from rules.time import flow
from rules.time.consequences import settle

_HARMS = (Measure.DAMAGE, Measure.LEVELS)


def open_scene(
    state: State,
    library: Library,
    dice: Dice,
    log: Log | None = None,
    *,
    overruled: bool = False,
    previewing: bool = False,
) -> Scene:
    """Begin a command, under the library's house rules."""
    scene = Scene(state, library, dice, log, overruled=overruled, previewing=previewing)
    house_rules.adopt(scene)
    return scene


def close(scene: Scene) -> State:
    """End a command, with all that follows from it."""
    flow.carry_on(scene)
    began, state = scene.began, scene.state
    was_open = began.turn.round and began.world.fight == state.world.fight and not order.is_decided(began)
    if was_open and (side := order.winner(state)):
        scene.tell(Kind.DECIDED, what=side)
    secrecy.remember(scene)
    return scene.state


def play(scene: Scene, action: Action | Happening, actors: Sequence[Combatant] = ()) -> None:
    """Have each actor take the action in turn. One of several whom a rule stops is passed over."""
    if isinstance(action, Happening):
        planned = action.plan(scene)
        scene.possible_rolls.update(planned.rolls)
        planned.resolve()
        settle(scene)
    elif len(actors) == 1:
        _take(scene, *_plan(scene, action, scene.now(actors[0])))
        scene.slot, scene.target_slot = scene.slot + 1, scene.target_slot + action.width
    else:
        for planned, owed in _plans(scene, action, actors):
            _take(scene, planned, owed)


def foresee(scene: Scene, action: Action | Happening, actors: Sequence[Combatant] = ()) -> Forecast:
    """The odds of what `play` would do. It refuses what `play` would refuse, and changes no state."""
    if isinstance(action, Happening):
        return _forecast(scene, action.plan(scene), None)
    if len(actors) == 1:
        return _forecast(scene, *_plan(scene, action, scene.now(actors[0])))
    state, forecasts = scene.state, []
    for planned, owed in _plans(scene, action, actors):
        forecasts.append(_forecast(scene, planned, owed))
        _count_defences(scene, forecasts[-1])
    scene.state = state
    damage = tuple(each for forecast in forecasts for each in forecast.figures if each.measure in _HARMS)
    allies = tuple(dict.fromkeys(each for forecast in forecasts for each in forecast.allies))
    return forecasts[0]._replace(actors=len(forecasts), estimated=damage, allies=allies)


def check(scene: Scene, action: Action, who: Combatant) -> None:
    """Refuse what `play` would refuse before any die is rolled."""
    _plan(scene, action, who)


def _plan(scene: Scene, action: Action, who: Combatant) -> tuple[Plan, toll.Toll | None]:
    planned = action.plan(scene, who)
    scene.possible_rolls.update(planned.rolls)
    return planned, toll.owed_for(scene, planned.who or who, planned.approach)


def _plans(
    scene: Scene, action: Action, actors: Sequence[Combatant]
) -> Iterator[tuple[Plan, toll.Toll | None]]:
    """Each actor's plan, made as its moment comes."""
    stopped, acted, first_slot, first_target_slot = list[Ruling](), 0, scene.slot, scene.target_slot
    for place, actor in enumerate(actors):
        who, rulings = scene.state.here(actor.id), []
        scene.slot, scene.target_slot = first_slot + place, first_target_slot + place * action.width
        for aimed in _ways_to_aim(scene.state, action, acted) if who else ():
            try:
                planned = _plan(scene, aimed, scene.now(actor))
            except Ruling as ruling:
                rulings.append(ruling)
                continue
            acted, rulings = acted + 1, []
            yield planned
            break
        stopped += rulings[:1]
        if rulings and who and who.is_up:
            scene.tell(Kind.REMARK, who, what=f"holds back: {rulings[0].reason}")
    if not acted:
        raise stopped[0] if stopped else Refusal("nobody is there to act")


def _ways_to_aim(state: State, action: Action, acted: int) -> list[Action]:
    """Several attackers take the targets in turn, passing over the fallen, and stop once all are dead."""
    if not isinstance(action, Aimed) or not action.targets:
        return [action]
    targets = [state.present[each] for each in action.targets if each in state.present]
    if not isinstance(action, AimedAtOne) or not targets:
        return [action.at(targets)] if targets else []
    start = acted % len(targets)
    living = [
        each for each in targets[start:] + targets[:start] if each.status is not Status.DEAD or not acted
    ]
    return [action.at([each]) for each in [each for each in living if each.is_up] or living]


def _take(scene: Scene, planned: Plan, owed: toll.Toll | None) -> None:
    before, who, way = scene.state, planned.who, planned.approach
    if who and way and way.returns_fire:
        scene.tell(Kind.RETURNED_FIRE, who, carrier(before, way.targets[0]))
    planned.resolve()
    if who and who.id in scene.state.present:
        if way:
            scene.attackers.add(who.id)
            approach.expose(scene, before, who, way)
            if who.conditions and planned.is_aimed:
                conditions.end_by(scene, who, Ending.ATTACK)
        if way or planned.overt:
            _give_away(scene, who)
        if owed:
            toll.pay(scene, owed)
        budget.spend(scene, who, planned.takes)
        espers.serve(scene, who)
    settle(scene)


def _give_away(scene: Scene, who: Combatant) -> None:
    for each in (who, carrier(scene.state, who)):
        if each.hidden and not each.seat.has_attacked:
            scene.change_seat(each, has_attacked=True)


def _count_defences(scene: Scene, forecast: Forecast) -> None:
    """For foreseeing a mob: each blow costs its defender a die against the next."""
    for pool in forecast.pools:
        defender = scene.state.here(pool.who)
        if (
            pool.name is RollName.DEFEND
            and pool.difficulty is None
            and defender
            and not scene.state.between_fights
        ):
            scene.change_seat(defender, defended=defender.seat.defended + 1)


def _forecast(scene: Scene, planned: Plan, owed: toll.Toll | None) -> Forecast:
    scene.possible_rolls.update(planned.rolls)
    who, way = planned.who, planned.approach
    figures = list(_with_their_results(scene.state, who, list(planned.figures())))
    if owed:
        figures += toll.figures(scene, owed)
    if way and way.returns_fire:
        figures.append(Figure(Measure.RETURN_FIRE, 0))
    allies = [each.id for each in way.targets if each.fights_for is who.fights_for] if who and way else []
    return Forecast(
        [adjusted(scene, pool) for pool in planned.pools() if pool], figures, allies=tuple(allies)
    )


def _with_their_results(state: State, who: Combatant | None, figures: list[Figure]) -> Iterator[Figure]:
    """A plan's figures leave out how hurt anyone is. This adds what the damage would do to them now."""
    burden = 0
    for figure in figures:
        harm, target = figure.harm, state.here(figure.about)
        if harm and target and figure.measure is Measure.HEALING:
            yield figure._replace(value=harm.within(tracks.healing_room(target)))
            continue
        yield figure
        if harm and target:
            yield Figure(Measure.DROP, harm.fills(target.room) if target.is_up else 0.0, target.id)
            if risk := felling_risk(state, target, harm):
                yield Figure(Measure.FELLS, risk, target.id)
        elif harm and who and figure.measure is Measure.BURDEN:
            burden = round(harm.mean)
        elif harm and who:
            room = who.unhurt.health.room(who.unhurt, who.physical, who.stun + burden)
            yield Figure(Measure.SELF_DROP, harm.fills(room) if min(room) > 0 else 1.0, detail=who.name)
