"""A combatant's pools as they stand, each from the function that its action plans with."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rules.actions import arms, casting, drain, keying, strike, using
from rules.actions.advancement import experience_needed
from rules.actions.attack import Attack
from rules.actions.climb import assisting_pool
from rules.actions.defence import opposition
from rules.actions.summoning import summoning_pool
from rules.dice.pool import Pool, RollName
from rules.games import armor
from rules.games.dreadnought import d10s
from rules.games.game import Force
from rules.sheets.house import Rules
from rules.sheets.items import Ability, ArmorRating, Rune, Spell, Weapon
from rules.sheets.sheet import Sheet
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant, Seat
from rules.state.ladder import carrier, craft_flown_by, flying_pool, is_passenger, steering
from rules.state.state import State
from rules.time.initiative import initiative_pool


class Armament(NamedTuple):
    """A weapon's plain attack on someone unarmed, on the ground and at short range."""

    weapon: Weapon
    carried: int
    pool: Pool
    damage: str


class Spellcraft(NamedTuple):
    spell: Spell
    force: int
    drain: Damage


class Runecraft(NamedTuple):
    rune: Rune
    level: int
    keying: Pool
    experience: int
    needed: int | None  # To advance. None once it is mastered.


class Readiness(NamedTuple):
    ability: Ability
    pool: Pool | None
    is_ready: bool
    state: str  # Such as "ready", "2 left", "recharging until round 4" or "spent".


class Profile(NamedTuple):
    initiative: tuple[int, Pool]
    defend_melee: Pool | None
    defend_ranged: Pool | None
    armor: tuple[int, int]  # Ballistic and Impact.
    resist: dict[str, Pool]  # By what it resists.
    climb: Pool | None
    assist: Pool | None
    weapons: list[Armament]
    cast: Pool | None
    drain: Pool | None
    spells: list[Spellcraft]
    summon: Pool | None
    strike: Pool | None
    runes: list[Runecraft]
    abilities: list[Readiness]


@lru_cache(maxsize=4)
def _nobody(rules: Rules) -> Combatant:
    return Combatant(
        id=0, name="Target", sheet=Sheet(name="Target"), rules=rules, seat=Seat(number=0), fight=0
    )


def _weapons(state: State, who: Combatant) -> list[Armament]:
    wielder, target, attack = steering(state, who) or who, _nobody(state.rules), Attack()
    carried = arms.at_hand(state, who)
    # Bare hands come last, and are worth a line only when they are all there is.
    carried = carried if who.sheet.is_craft else carried[:-1] or carried
    counts, found = Counter(weapon.name for weapon in carried), []
    for weapon in {each.name: each for each in carried}.values():
        pool = attack.pool(wielder.roller(), weapon, target.stats)
        blow = attack.blow(wielder.roller(), weapon, target.roller())
        damage = f"{blow.rolled.size}d10 {blow.damage.type}" if blow.rolled else str(blow.damage)
        found.append(Armament(weapon, counts[weapon.name], pool, damage))
    return found


def _resistances(who: Combatant) -> dict[str, Pool]:
    if who.stats.game.offers_dodge:
        forces = {kind.value: Force(Damage(0, kind)) for kind in (DamageType.BASHING, DamageType.LETHAL)}
    else:
        forces = {each.value: Force(Damage(0), each) for each in ArmorRating}
    blows = {name: who.stats.game.hazard(who.roller(), force) for name, force in forces.items()}
    return {name: blow.resist for name, blow in blows.items() if blow.resist}


def _spells(who: Combatant) -> list[Spellcraft]:
    forces = ((spell, spell.force or max(1, who.attribute(Attribute.MAGIC))) for spell in who.sheet.spells)
    return [Spellcraft(spell, force, casting.drain_value(who, spell, force)) for spell, force in forces]


def _runes(who: Combatant) -> list[Runecraft]:
    return [
        Runecraft(
            known.rune,
            who.rune_level(known),
            keying.will_pool(who, known),
            who.rune(known.rune.name).experience,
            experience_needed(who, known),
        )
        for known in who.sheet.runes
    ]


def _readiness(state: State, who: Combatant, ability: Ability) -> Readiness:
    unready = using.unready(state, who, ability)
    ready = f"{ability.uses - using.times_used(who, ability)} left" if ability.uses else "ready"
    pool = using.pool_for(who, ability, _nobody(state.rules) if ability.damage else None)
    return Readiness(ability, pool, not unready, unready or ready)


def profile(state: State, who: Combatant) -> Profile:
    sheet, game = who.sheet, who.stats.game
    flies = sheet.can_fly or craft_flown_by(state, who)
    casts = sheet.spells or sheet.magicite
    return Profile(
        initiative=initiative_pool(state, who),
        defend_melee=opposition(state, game, who, melee=True).pool,
        defend_ranged=opposition(state, game, who, melee=False).pool,
        armor=(armor.rating(who.stats, ArmorRating.BALLISTIC), armor.rating(who.stats, ArmorRating.IMPACT)),
        resist=_resistances(who),
        climb=flying_pool(state, carrier(state, who), RollName.HITS, 0) if flies else None,
        assist=assisting_pool(who) if is_passenger(state, who) else None,
        weapons=_weapons(state, who),
        cast=Pool(RollName.HITS, who.id, casting.casting_dice(who.stats)) if sheet.spells else None,
        drain=drain.drain_pool(who) if casts else None,
        spells=_spells(who),
        summon=summoning_pool(who) if who.purchased else None,
        strike=d10s(RollName.HITS, who.roller(), strike.striking_dice(who)) if sheet.runes else None,
        runes=_runes(who),
        abilities=[_readiness(state, who, each) for each in sheet.abilities],
    )
