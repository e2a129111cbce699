"""Resting: Stun by the hour, then Physical by the day, and a night's refreshment."""

from rules.calendar import HOUR
from rules.dice.pool import Pool, RollName
from rules.effects import tracks
from rules.games import parts
from rules.scene.rolling import roll
from rules.scene.scene import Scene
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind
from rules.time.clock import pass_time, stop_runes, unfrozen
from rules.time.consequences import settle


def rest(scene: Scene, seconds: int) -> None:
    scene.tell(Kind.RESTED, amount=seconds)
    stop_runes(scene)
    for who in scene.state.party:
        if scene.state.is_frozen(who):
            scene.tell(Kind.FROZEN, who, what=scene.state.fights[who.fight].name)
    while seconds:
        to_the_hour = HOUR - scene.state.world.rested % HOUR
        busy = any(_needs_rest(who) or _has_lingering(who) for who in unfrozen(scene.state))
        step = min(seconds, to_the_hour) if busy else seconds
        pass_time(scene, step, resting=True)
        settle(scene)
        for who in unfrozen(scene.state) if step == to_the_hour else ():
            if _needs_rest(who):
                _rest_an_hour(scene, who)
        seconds -= step


def _has_lingering(who: Combatant) -> bool:
    return _can_rest(who) and any(effect.each_round for effect in who.effects)


def _can_rest(who: Combatant) -> bool:
    return not who.sheet.is_craft and who.status is not Status.DEAD


def _has_spent(who: Combatant) -> bool:
    return max(who.edge_spent, who.energy_spent, who.willpower_spent) > 0


def _needs_rest(who: Combatant) -> bool:
    wounded = (who.physical or who.stun) and who.attribute(Attribute.BODY)
    return _can_rest(who) and bool(wounded or _has_spent(who))


def _rest_an_hour(scene: Scene, who: Combatant) -> None:
    chart, body = scene.rules.damage, parts.attribute(who, Attribute.BODY)
    if tracks.healable(who, stun=True):
        _mend(scene, who, body + parts.attribute(who, Attribute.WILLPOWER), stun=True)
    if tracks.healable(who, stun=False):
        who = scene.change(who, mending=who.mending + 1)
        if who.mending >= chart.mending_hours and not tracks.healable(who, stun=True):
            _mend(scene, scene.change(who, mending=0), body + body, stun=False)
    if _has_spent(who) and scene.state.world.rested % (chart.night_hours * HOUR) == 0:
        scene.tell(Kind.RESTORED, who)
        spent = ("edge_spent", "energy_spent", "willpower_spent")
        scene.change(who, **{field: min(0, getattr(who, field)) for field in spent})


def _mend(scene: Scene, who: Combatant, dice: parts.Parts, *, stun: bool) -> None:
    if who.sheet.is_dreadnought:
        healed = Damage(1, DamageType.BASHING if stun else DamageType.LETHAL)
    else:
        hits = roll(scene, Pool(RollName.MEND, who.id, dice)).result
        healed = Damage(hits, DamageType.STUN if stun else DamageType.PHYSICAL)
    if healed.amount:
        tracks.mend(scene, who, healed, cause="rest")
