"""The heroes that a phone may pick, and the sheet that their player sees."""

from collections.abc import Iterator

from app.reports import items
from app.reports.english import counted
from app.reports.players import Showing
from app.sharing.fight_view import Json, vitals
from rules.dice.pool import Die, Pool
from rules.library.library import Library
from rules.profile import Profile, profile
from rules.refusal import Refusal
from rules.sheets.items import BagItem
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.state import State

Figure = tuple[str, int | str]


def heroes(state: State) -> list[Combatant]:
    return sorted((who for who in state.party if not who.sheet.is_craft), key=lambda who: who.id)


def _name(shown: Showing, hero: Combatant) -> str:
    return shown.players.name(hero.fight, hero.id, hero.name)


def offered(shown: Showing) -> dict[str, Combatant]:
    known = filter(shown.players.may_see, heroes(shown.state)) if shown.state else ()
    return {_name(shown, hero): hero for hero in known}


def sheet(shown: Showing, hero: Combatant, library: Library) -> Json:
    """A sheet's notes stay behind, as the game master may have written them."""
    state = shown.state if shown.state and shown.state.find(hero.id) else shown.players.state
    who = state.find(hero.id) or hero
    # A hidden craft would lend its guns and its dice to the pools.
    in_view = {each.id: each for each in state.present.values() if each is who or shown.players.may_see(each)}
    pools = profile(state._replace(present=in_view), who)
    parts = {
        "Conditions": [_row(each.name, "", *items.condition_effects(each)) for each in who.effects],
        "Runes": list(_runes(pools)),
        "Weapons": list(_weapons(pools)),
        "Spells": list(_spells(who, pools)),
        "Espers": [_row(name, counted(count, "service")) for name, count in who.purchased.items()],
        "Abilities": list(_abilities(pools)),
        "Bag": list(_bag(who, library)),
        "Skills": [
            _row(name.replace("_", " ").capitalize(), rating) for name, rating in who.sheet.skills.items()
        ],
    }
    return {
        "name": _name(shown, who),
        "standing": "" if who.is_up else who.standing,
        **vitals(who),
        "reserves": list(_reserves(who)),
        "pools": list(_pools(who, pools)),
        "parts": [{"title": title, "rows": rows} for title, rows in parts.items() if rows],
        "attributes": list(_attributes(who)),
    }


def _row(name: str, value: object, *notes: str | None) -> Json:
    return {"name": name, "value": str(value), "note": " · ".join(filter(None, notes))}


def _size(pool: Pool) -> str:
    return str(pool.size) if pool.die is Die.D6 else f"{pool.size}d10"


def _dice(pool: Pool) -> str:
    return counted(pool.size, "die", "dice") if pool.die is Die.D6 else f"{_size(pool)} at {pool.difficulty}"


def _reserves(who: Combatant) -> Iterator[Figure]:
    ratings, has_edge = who.sheet.ratings, who.stats.game.has_edge
    if has_edge:
        yield ("Edge", f"{who.edge}/{ratings[Attribute.EDGE]}")
    if who.sheet.runes or not has_edge:
        yield ("Willpower", f"{who.willpower}/{ratings[Attribute.WILLPOWER]}")
    if who.sheet.energy:
        yield ("Energy", f"{who.energy}/{who.sheet.energy}")
    if who.gil is not None:
        yield ("Gil", f"{who.gil:,}")
    if who.xp is not None:
        yield ("Experience", f"{who.xp:,}")


def _pools(who: Combatant, pools: Profile) -> Iterator[Figure]:
    defend, resist = ("Dodge", "Soak") if who.stats.game.offers_dodge else ("Defend", "Resist")
    melee, ranged = (_size(pool) if pool else "0" for pool in (pools.defend_melee, pools.defend_ranged))
    yield from (
        [(defend, melee)] if melee == ranged else [(f"{defend} melee", melee), (f"{defend} ranged", ranged)]
    )
    named = {
        **{f"{resist} {against}": pool for against, pool in pools.resist.items()},
        "Cast": pools.cast,
        "Drain": pools.drain,
        "Summon": pools.summon,
        "Strike": pools.strike,
        "Climb": pools.climb,
        "Assist": pools.assist,
    }
    yield from ((name, _size(pool)) for name, pool in named.items() if pool)
    yield ("Armour", "{}/{}".format(*pools.armor))


def _weapons(pools: Profile) -> Iterator[Json]:
    for weapon, carried, pool, damage in pools.weapons:
        name = f"{weapon.name} ×{carried}" if carried > 1 else weapon.name
        yield _row(name, _dice(pool), damage, *items.weapon_traits(weapon))


def _spells(who: Combatant, pools: Profile) -> Iterator[Json]:
    for spell, force, drain in pools.spells:
        yield _row(spell.name, f"drain {drain}", f"Force {force}", spell.kind, spell.element, spell.condition)
    for stone in who.sheet.magicite:
        yield _row(stone.spell.name, "magicite", f"Force {stone.force}")


def _runes(pools: Profile) -> Iterator[Json]:
    for rune, level, keying, earned, needed in pools.runes:
        progress = "mastered" if needed is None else f"experience {earned}/{needed}"
        yield _row(rune.name, _dice(keying), f"level {level}", rune.damage or rune.condition, progress)


def _abilities(pools: Profile) -> Iterator[Json]:
    for ability, pool, _, readiness in pools.abilities:
        yield _row(ability.name, readiness, _dice(pool) if pool else "", *items.effects(ability))


def _bag(who: Combatant, library: Library) -> Iterator[Json]:
    for name, count in who.items.items():
        try:
            effects = list(items.effects(library.get(BagItem, name)))
        except Refusal:
            effects = []  # Its content file has gone, but the hero still carries it.
        yield _row(name, f"×{count}", *effects)


def _attributes(who: Combatant) -> Iterator[Figure]:
    for each in Attribute:
        if each is not Attribute.EDGE and (who.attribute(each) or who.sheet.ratings[each]):
            yield (who.stats.game.attribute_names.get(each, each).capitalize(), who.attribute(each))
