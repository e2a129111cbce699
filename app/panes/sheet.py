"""The selected combatant's sheet, with its pools as they stand after wounds and conditions."""

import re
from collections.abc import Iterator

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import SIDE_INKS, Ink, Line, Span, flow, wrap
from app.panes.view import View
from app.reports import items
from app.reports.timers import time_left
from rules.actions.arms import damage_in
from rules.actions.strike import range_metres
from rules.campaign import learning
from rules.dice.dice import Dice
from rules.dice.pool import Die, Pool
from rules.games import parts
from rules.library.library import Library
from rules.profile import Profile, profile
from rules.roster import roster
from rules.scene.scene import Scene
from rules.sheets.items import Ability
from rules.sheets.sheet import Sheet
from rules.sheets.values import Attribute
from rules.state.combatant import ActiveCondition, Combatant
from rules.state.ladder import carrier, most_assistance
from rules.state.order import takes_turns
from rules.state.state import State, new_campaign

_drawn = Memo[list[Line]]()


def _size(pool: Pool | None) -> str:
    if pool is None:
        return "-"
    return f"{pool.size}d10" if pool.die is Die.D10 else str(pool.size)


def _dice(pool: Pool) -> str:
    return _size(pool) if pool.die is Die.D10 else f"{pool.size} dice"


def _head(state: State, who: Combatant) -> Iterator[Span]:
    sheet = who.sheet
    yield (sheet.side, SIDE_INKS[who.side])
    if sheet.is_craft:
        yield (f"Maneuver {sheet.maneuver:+}", Ink.PLAIN)
    elif who.stats.game.has_edge:
        yield (f"Edge {who.edge}/{sheet.ratings[Attribute.EDGE]}", Ink.STRONG)
    if sheet.energy:
        yield (f"Energy {who.energy}/{sheet.energy}", Ink.STRONG)
    if who.passes > 1:
        yield (f"{who.passes} passes", Ink.PLAIN)
    if sheet.real_dice or who.side in state.world.real_dice:
        yield ("real dice", Ink.ACCENT)
    for part in parts.hindrances(who.stats):
        yield (f"{part.reason} {part.amount:+}", Ink.HOT if part.amount < 0 else Ink.GOOD)


def _attributes(who: Combatant) -> Iterator[Span]:
    shown = (Attribute.BODY,) if who.sheet.is_craft and not who.sheet.crew else Attribute
    for each in shown:
        rating, written = who.attribute(each), who.sheet.ratings[each]
        if each is not Attribute.EDGE and (rating or written):
            name = who.stats.game.attribute_names.get(each, each)
            yield (f"{name[:3].capitalize()} {rating}", Ink.PLAIN if rating == written else Ink.WARM)


def _defences(state: State, who: Combatant, pools: Profile) -> Iterator[Span]:
    melee, ranged = _size(pools.defend_melee), _size(pools.defend_ranged)
    resists = "/".join(str(pool.size) for pool in pools.resist.values())
    dodges = who.stats.game.offers_dodge
    yield (
        f"{'Dodge' if dodges else 'Defend'} {melee}" + ("" if ranged == melee else f" ({ranged} ranged)"),
        Ink.STRONG,
    )
    yield (f"Armour {pools.armor[0]}/{pools.armor[1]}", Ink.PLAIN)
    yield (f"Soak {resists}d10" if dodges else f"Resist {resists}", Ink.STRONG)
    if pools.climb:
        yield (f"Climb {_size(pools.climb)}", Ink.STRONG)
    if pools.assist:
        yield (f"Assist {_size(pools.assist)}", Ink.STRONG)
    craft = carrier(state, who)
    if craft.seat.assisted:
        yield (f"helm assisted {craft.seat.assisted}/{most_assistance(state, craft)}", Ink.GOOD)
    if who.seat.exposed_to:
        yield ("exposed", Ink.WARM)


def _weapons(who: Combatant, pools: Profile, width: int) -> Iterator[Line]:
    for weapon, carried, pool, damage in pools.weapons:
        name = f"{weapon.name} ×{carried}" if carried > 1 else weapon.name
        pieces = [(name, Ink.PLAIN), (_dice(pool), Ink.STRONG), (damage, Ink.PLAIN)]
        yield from flow(
            [*pieces, *((each, Ink.FAINT) for each in items.weapon_traits(weapon))], width, "  ", 2
        )
    if who.seat.thrown:
        yield from wrap(f"Thrown: {', '.join(who.seat.thrown)}", width, Ink.WARM, 2)


def _magic(who: Combatant, pools: Profile, width: int) -> Iterator[Line]:
    sheet = who.sheet
    if pools.cast:
        head = [(f"Cast {_size(pools.cast)}", Ink.STRONG), (f"Drain {_size(pools.drain)}", Ink.STRONG)]
        yield from flow([*head, (sheet.tradition, Ink.FAINT)], width, "  ")
        spells = (
            (f"{spell.name} F{force} {drain}", Ink.PLAIN if drain.type.stuns else Ink.WARM)
            for spell, force, drain in pools.spells
        )
        yield from flow(spells, width, "  ")
        if who.is_hero and (note := learning.spell_note(sheet)):
            yield from wrap(f"Note: {note}", width, Ink.FAINT)
    if stones := [(f"{each.spell.name} F{each.force}", Ink.PLAIN) for each in sheet.magicite]:
        yield from flow([("Magicite", Ink.STRONG), *stones], width, "  ", 2)
    if pools.summon:
        bought = (
            (f"{name} {count}", Ink.PLAIN if count else Ink.FAINT) for name, count in who.purchased.items()
        )
        yield from flow([(f"Summon {_size(pools.summon)}", Ink.STRONG), *bought], width, "  ", 2)


def _runes(who: Combatant, pools: Profile, width: int) -> Iterator[Line]:
    if pools.strike:
        aim = [(f"Strike {_size(pools.strike)}", Ink.STRONG), (f"range {range_metres(who)} m", Ink.FAINT)]
        yield from flow(aim, width, "  ")
    for rune, level, keying, earned, needed in pools.runes:
        pieces = [
            (f"{rune.name} {level}", Ink.PLAIN),
            (f"{_size(keying)} at {keying.difficulty}", Ink.STRONG),
        ]
        pieces.append((rune.damage or rune.condition or "", Ink.FAINT))
        if needed is not None:
            pieces.append(
                ("can advance", Ink.GOOD) if earned >= needed else (f"{earned}/{needed}", Ink.FAINT)
            )
        yield from flow(pieces, width, "  ", 2)


def _details(who: Combatant, ability: Ability) -> list[str]:
    """Its pool has a place of its own, and a formula for its damage is worked out."""
    details = [each for each in items.effects(ability) if not each.startswith("rolls ")]
    if formula := ability.damage:
        return [each.replace(formula, str(damage_in(who.stats, formula))) for each in details]
    return details


def _kit(who: Combatant, pools: Profile, width: int) -> Iterator[Line]:
    for ability, pool, is_ready, words in pools.abilities:
        pieces = [(ability.name, Ink.PLAIN), (words, Ink.GOOD if is_ready else Ink.WARM)]
        if pool:
            pieces.append((_dice(pool), Ink.STRONG))
        yield from flow([*pieces, *((each, Ink.FAINT) for each in _details(who, ability))], width, "  ", 2)
    bag = [(f"{name} ×{count}", Ink.PLAIN) for name, count in who.items.items()]
    bag += [
        (f"{count} {name}", Ink.PLAIN)
        for name, count in (("gil", who.gil), ("xp", who.xp))
        if count is not None
    ]
    if bag:
        yield from flow([("Bag", Ink.STRONG), *bag], width, "  ", 2)


def _conditions(state: State, who: Combatant, width: int) -> Iterator[Line]:
    """Each is listed once, with the timer of every copy."""
    copies: dict[str, list[ActiveCondition]] = {}
    for active in who.conditions:
        copies.setdefault(active.condition.key, []).append(active)
    for condition in who.effects:
        timers = (time_left(state, each) for each in copies[condition.key])
        details = filter(None, (*items.condition_effects(condition), *dict.fromkeys(timers)))
        yield from flow(
            [(condition.name, Ink.WARM), *((each, Ink.FAINT) for each in details)], width, "  ", 2
        )


def lines(state: State, who: Combatant, width: int) -> Iterator[Line]:
    pools = profile(state, who)
    for pieces in (_head(state, who), _attributes(who), _defences(state, who, pools)):
        yield from flow(pieces, width, "  ")
    for section in (_weapons, _magic, _runes, _kit):
        yield from section(who, pools, width)
    yield from _conditions(state, who, width)
    for label, text in items.sheet_facts(who.sheet):
        yield from flow(
            [(piece, Ink.FAINT) for piece in re.split(r"(?<=,) ", f"{label}: {text}")], width, indent=2
        )


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    state, who = view.state, view.subject
    if who is None:
        return Drawing("Sheet", [])
    craft = carrier(state, who)
    shapes = (who, craft, state.here(craft.seat.pilot))
    drawn = _drawn.get(
        shapes,
        (width, state.world.real_dice, state.turn.round if who.seat.used else 0),
        lambda: list(lines(state, who, width)),
    )
    return scroll.text(f"Sheet: {who.name}", drawn, height)


def of_sheet(library: Library, sheet: Sheet, width: int) -> list[Line]:
    """A sheet as it would fight, unhurt and alone."""
    scene = Scene(new_campaign(library.rules), library, Dice(""))
    who = roster.seat(scene, roster.create(scene, sheet, sheet.name))
    base, roll = profile(scene.state, who).initiative
    sizes = zip(who.unhurt.health.labels, (who.physical_max, who.stun_max), strict=True)
    tracks = (
        [f"{who.physical_max} levels"] if who.unhurt.health.in_levels else [f"{k} {n}" for k, n in sizes if n]
    )
    if takes_turns(who):
        tracks.append(f"Initiative {base} + {'1d10' if roll.die is Die.FACE else _dice(roll)}")
    return [*flow([(each, Ink.STRONG) for each in tracks], width, "  "), *lines(scene.state, who, width)]
