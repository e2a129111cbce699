"""Resting: Stun by the hour, then Physical by the day, and a night's refreshment."""

from rules.calendar import HOUR
from rules.dice.pool import Pool
from rules.effects import conditions, recurring, tracks
from rules.scene.rolling import roll
from rules.scene.scene import Scene
from rules.sheets.items import Ending
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind
from rules.time.clock import next_due, pass_time, stand_down, unfrozen
from rules.time.consequences import settle

_SPENT = ("edge_spent", "energy_spent", "willpower_spent")


def rest(scene: Scene, seconds: int) -> None:
    scene.tell(Kind.RESTED, amount=seconds)
    stand_down(scene)
    for who in scene.state.party:
        if scene.state.is_frozen(who):
            scene.tell(Kind.FROZEN, who, what=scene.state.fights[who.fight].name)
    sleeps = scene.state.world.rested + seconds >= scene.rules.damage.night_hours * HOUR
    for who in unfrozen(scene.state):
        conditions.end_by(scene, who, Ending.REST)
        if sleeps:
            conditions.end(scene, who, lambda active: active.holds)
        if who.seat.used and not scene.state.turn.round:
            scene.change_seat(who, used={})
    settle(scene)
    while seconds:
        step = min(seconds, _to_next_healing(scene) or seconds)
        pass_time(scene, step, resting=True)
        settle(scene)
        for who in unfrozen(scene.state) if scene.state.world.rested % HOUR == 0 else ():
            if _needs_rest(who):
                _rest_an_hour(scene, who)
        seconds -= step


def _to_next_healing(scene: Scene) -> int | None:
    """Seconds to the next hour at which anyone could heal, or None if nobody ever will."""
    resting = [who for who in unfrozen(scene.state) if _can_rest(who)]
    if any(map(_needs_rest, resting)):
        return HOUR - scene.state.world.rested % HOUR
    return min((each for who in resting for each in next_due(who)), default=None)


def _can_rest(who: Combatant) -> bool:
    return not who.sheet.is_craft and who.status is not Status.DEAD


def _has_spent(who: Combatant) -> bool:
    return max(who.edge_spent, who.energy_spent, who.willpower_spent) > 0


def _can_heal(who: Combatant) -> bool:
    """Nobody heals by rest while a condition is still hurting them."""
    return bool((who.physical or who.stun) and who.attribute(Attribute.BODY)) and not recurring.is_suffering(
        who
    )


def _needs_rest(who: Combatant) -> bool:
    return _can_rest(who) and (_can_heal(who) or _has_spent(who))


def _rest_an_hour(scene: Scene, who: Combatant) -> None:
    if _can_heal(who):
        _heal_for_an_hour(scene, who)
    if _has_spent(who) and scene.state.world.rested % (scene.rules.damage.night_hours * HOUR) == 0:
        scene.tell(Kind.RESTORED, who)
        scene.change(who, **{field: min(0, getattr(who, field)) for field in _SPENT})


def _heal_for_an_hour(scene: Scene, who: Combatant) -> None:
    chart = scene.rules.damage
    if tracks.healable(who, DamageType.STUN):
        _recover(scene, who, DamageType.STUN)
    physical = tracks.healable(who, DamageType.PHYSICAL)
    if not physical and not who.aggravated:
        return
    who = scene.change(who, mending=who.mending + 1)
    if tracks.healable(who, DamageType.STUN):
        return
    if physical and who.mending >= chart.mending_hours:
        _recover(scene, scene.change(who, mending=0), DamageType.PHYSICAL)
    elif not physical and who.mending >= chart.aggravated_hours:
        tracks.mend(scene, scene.change(who, mending=0), Damage(1, DamageType.AGGRAVATED), cause="rest")


def _recover(scene: Scene, who: Combatant, kind: DamageType) -> None:
    healed = who.stats.game.recovery(who.roller(), kind.stuns)
    if isinstance(healed, Pool):
        healed = Damage(roll(scene, healed).hits, kind)
    if healed.amount:
        tracks.mend(scene, who, healed, cause="rest")
