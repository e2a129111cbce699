"""A rune from warm-up to cooling: upkeep, grace, heat, ignition and running dry."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rules.dice.pool import Die, Part, Pool, RollName
from rules.effects import conditions, tracks
from rules.library.library import Library
from rules.scene.rolling import roll
from rules.scene.scene import Scene
from rules.sheets.items import Condition, Rune
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant, RuneState, Status
from rules.state.events import Kind


class Outlook(NamedTuple):
    """Rounds that count until each thing happens. 1 is the end of this round."""

    overheats: int
    ignites: int
    runs_dry: int | None


def grace_period(who: Combatant) -> int:
    return max(who.sheet.level, who.rules.runes.grace_period)


def ignition_heat(who: Combatant) -> int:
    return max(1, who.sheet.ratings[Attribute.BODY])


def outlook(who: Combatant, rune: RuneState) -> Outlook:
    grace_left = max(0, grace_period(who) - rune.rounds_used)
    upkeep = who.rules.runes.upkeep * sum(each.running for each in who.runes.values())
    runs_dry = max(1, ceil(who.energy / upkeep)) if upkeep else None
    return Outlook(grace_left + 1, grace_left + max(1, ignition_heat(who) - rune.heat), runs_dry)


def cooling_period(who: Combatant, rune: RuneState) -> int:
    return who.rules.runes.ignited_cooling_seconds if rune.ignited else who.rules.runes.cooling_seconds


def spend_energy(scene: Scene, who: Combatant, energy: int) -> Combatant:
    who = scene.now(who)
    return scene.change(who, energy_spent=who.energy_spent + min(energy, who.energy))


def granted(library: Library, who: Combatant, rune: Rune) -> Condition:
    """The condition that a rune grants, which grows with the level learned."""
    levels = [who.rune_level(known) for known in who.sheet.runes if known.rune.name == rune.name]
    return _granted(library, rune, max([1, *levels]))


@lru_cache(maxsize=256)
def _granted(library: Library, rune: Rune, level: int) -> Condition:
    condition = library.get(Condition, rune.condition or "").but(rounds=None, seconds=None)
    return condition.raised({key: each * (level - 1) for key, each in rune.per_level.items()})


def begin_running(scene: Scene, who: Combatant, rune: Rune) -> None:
    scene.tell(Kind.RUNNING, who, what=rune.name)
    if rune.condition:
        conditions.apply(scene, [who], granted(scene.library, scene.now(who), rune), rune=rune.name)


def stop(scene: Scene, who: Combatant, name: str) -> None:
    """Stop a rune. A round in which it struck still counts."""
    if scene.now(who).rune(name).struck:
        _count_round(scene, who, name)
    if scene.now(who).rune(name).on:
        scene.tell(Kind.STOPPED, who, what=name)
        _shut_off(scene, who, name)


def stop_all(scene: Scene, who: Combatant) -> None:
    for name, rune in who.runes.items():
        if rune.on:
            stop(scene, who, name)


def stop_unattended(scene: Scene, who: Combatant) -> None:
    """Runes stop when their bearer falls, or when they leave the sheet."""
    carried = {known.rune.name for known in who.sheet.runes}
    for name, rune in who.runes.items():
        if rune.on and not (who.is_up and name in carried):
            stop(scene, who, name)


def lock(scene: Scene, who: Combatant, name: str, seconds: int) -> None:
    stop(scene, who, name)
    seconds = max(seconds, scene.now(who).rune(name).locked)
    scene.tell(Kind.LOCKED, who, what=name, amount=seconds)
    scene.change_rune(who, name, locked=seconds)


def _shut_off(scene: Scene, who: Combatant, name: str) -> None:
    rune = scene.now(who).rune(name)
    cooling = rune.heat * cooling_period(who, rune)
    scene.change_rune(
        who, name, on=False, warm_up=0, fresh=False, struck=False, stalled=False, cooling=cooling
    )
    conditions.end(scene, who, lambda active: active.rune == name)


def _count_round(scene: Scene, who: Combatant, name: str) -> None:
    who = spend_energy(scene, who, scene.rules.runes.upkeep)
    rune = who.rune(name)
    who = scene.change_rune(who, name, rounds_used=rune.rounds_used + 1, struck=False)
    if rune.rounds_used < grace_period(who):
        return
    level = Damage(1, DamageType.LETHAL if rune.ignited else DamageType.BASHING)
    tracks.wound(scene, who, level, cause=name, kind=Kind.OVERHEATED)
    who = scene.change_rune(who, name, heat=rune.heat + 1)
    if rune.heat + 1 < ignition_heat(who):
        return
    if not rune.ignited:
        burnt, lethal = tracks.in_own_units(who, Damage(rune.heat + 1, DamageType.LETHAL))
        burnt = min(who.stun, burnt)
        scene.tell(Kind.IGNITED, who, what=name, damage=Damage(burnt, lethal))
        scene.change(who, stun=who.stun - burnt, physical=who.physical + burnt)
        scene.change_rune(who, name, ignited=True)
    _shut_off(scene, who, name)


def round_ends(scene: Scene) -> None:
    for who in [each for each in scene.state.present.values() if each.runes]:
        stop_unattended(scene, who)
        who = scene.now(who)
        counted = [name for name, rune in who.runes.items() if rune.running]
        for name in counted:
            _count_round(scene, who, name)
        for name in counted:
            if scene.now(who).rune(name).on and scene.rules.runes.upkeep and not scene.now(who).energy:
                _run_dry(scene, who, name)
        for known in who.sheet.runes:
            rune = scene.now(who).rune(known.rune.name)
            if rune.on:
                warm_up = max(0, rune.warm_up - 1)
                scene.change_rune(who, known.rune.name, warm_up=warm_up, fresh=False, stalled=False)
                if rune.warm_up == 1:
                    begin_running(scene, who, known.rune)


def _run_dry(scene: Scene, who: Combatant, name: str) -> None:
    chart = scene.rules.runes
    face = roll(scene, Pool(RollName.DRY, who.id, (Part("die", 1),), Die.FACE)).hits
    scene.tell(Kind.RAN_DRY, who, what=name, amount=face)
    _shut_off(scene, who, name)
    if face <= chart.dry_burnout_up_to:
        lock(scene, who, name, chart.dry_burnout_seconds)
    elif face <= chart.dry_surge_up_to:
        tracks.wound(scene, who, Damage(1, DamageType.BASHING), cause="a surge")
        lock(scene, who, name, chart.dry_surge_seconds)


def elapse(scene: Scene, who: Combatant, seconds: int, *, past_midnight: bool) -> None:
    """Locks run out, and heat damage heals a level at a time as the rune cools."""
    for name, rune in who.runes.items():
        if rune.locked or (past_midnight and rune.keyings):
            keyings = 0 if past_midnight else rune.keyings
            scene.change_rune(who, name, locked=max(0, rune.locked - seconds), keyings=keyings)
        if rune.cooling:
            cooling = max(0, rune.cooling - seconds)
            heat = min(rune.heat, ceil(cooling / cooling_period(who, rune)))
            if heat < rune.heat and scene.now(who).status is not Status.DEAD:
                kind = DamageType.LETHAL if rune.ignited else DamageType.BASHING
                tracks.erase(scene, who, Damage(rune.heat - heat, kind), cause="cooling")
            scene.change_rune(who, name, cooling=cooling, heat=heat)
            if not cooling:
                scene.tell(Kind.COOLED, who, what=name)
                scene.change_rune(who, name, ignited=False, rounds_used=0)
