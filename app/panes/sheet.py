"""The selected combatant's sheet, with its pools as they stand after wounds and conditions."""

import re
from collections.abc import Iterator

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import SIDE_INKS, Ink, Line, Span, flow, wrap
from app.panes.view import View
from app.reports import items
from app.reports.recap import time_left
from rules.actions import advancement, arms, casting, drain, espers, keying, strike
from rules.actions.defence import defence_pool
from rules.campaign import learning
from rules.dice.dice import Dice
from rules.dice.pool import Pool, RollName, total
from rules.games import armor, parts
from rules.library.library import Library
from rules.roster import roster
from rules.scene.scene import Scene
from rules.sheets.items import ArmorRating, Use
from rules.sheets.sheet import Sheet
from rules.sheets.values import DREADNOUGHT_NAMES, Attribute
from rules.state.combatant import Combatant
from rules.state.ladder import carrier, craft_flown_by, flying_pool, helm
from rules.state.state import State, new_campaign

_drawn = Memo[list[Line]]()


def _size(pool: Pool | parts.Parts | None) -> str:
    return "-" if pool is None else str(pool.size if isinstance(pool, Pool) else max(0, total(pool)))


def _attributes(who: Combatant) -> Iterator[Span]:
    shown = (Attribute.BODY,) if who.sheet.is_craft and not who.sheet.crew else Attribute
    for each in shown:
        rating, written = who.attribute(each), who.sheet.ratings[each]
        if each is not Attribute.EDGE and (rating or written):
            name = DREADNOUGHT_NAMES.get(each, each) if who.sheet.is_dreadnought else each
            yield (f"{name[:3].capitalize()} {rating}", Ink.PLAIN if rating == written else Ink.WARM)


def _defences(state: State, who: Combatant) -> Iterator[Span]:
    melee, ranged = (_size(defence_pool(state, who, melee=close)) for close in (True, False))
    yield (f"Defend {melee}" + f" ({ranged} ranged)" * (ranged != melee), Ink.STRONG)
    ballistic, impact = (armor.resistance(who, rating) for rating in ArmorRating)
    yield (f"Armour {ballistic[1]}/{impact[1]}", Ink.PLAIN)
    yield (f"Resist {ballistic[0].size}/{impact[0].size}", Ink.STRONG)
    if who.sheet.can_fly or craft_flown_by(state, who):
        yield (f"Climb {flying_pool(state, carrier(state, who), RollName.HITS, 0).size}", Ink.STRONG)


def _weapons(state: State, who: Combatant, width: int) -> Iterator[Line]:
    wielder = (helm(state, who) if who.sheet.is_craft else None) or who
    carried = arms.at_hand(state, who)
    # Bare hands come last, and are worth a line only when they are all there is.
    carried = carried if who.sheet.is_craft else carried[:-1] or carried
    for weapon in {each.name: each for each in carried}.values():
        thrown, count = (
            weapon.use in (Use.THROWN, Use.VOLLEY),
            sum(each.name == weapon.name for each in carried),
        )
        dice = _size(arms.weapon_dice(wielder, weapon, thrown=thrown))
        pieces = [(weapon.name + f" ×{count}" * (count > 1), Ink.PLAIN), (f"{dice} dice", Ink.STRONG)]
        pieces.append((str(arms.weapon_damage(wielder, weapon)), Ink.PLAIN))
        yield from flow(
            [*pieces, *((each, Ink.FAINT) for each in items.weapon_traits(weapon))], width, "  ", 2
        )
    if who.seat.thrown:
        yield from wrap(f"Thrown: {', '.join(who.seat.thrown)}", width, Ink.WARM, 2)


def _magic(who: Combatant, width: int) -> Iterator[Line]:
    sheet = who.sheet
    if sheet.spells:
        pools = [f"Cast {_size(casting.casting_dice(who))}", f"Drain {drain.drain_pool(who).size}"]
        yield from flow([*((each, Ink.STRONG) for each in pools), (sheet.tradition, Ink.FAINT)], width, "  ")
        spells = []
        for spell in sheet.spells:
            force = spell.force or max(1, who.attribute(Attribute.MAGIC))
            price = casting.drain_value(who, spell, force)
            spells.append((f"{spell.name} F{force} {price}", Ink.PLAIN if price.type.stuns else Ink.WARM))
        yield from flow(spells, width, "  ")
        if note := learning.spell_note(sheet):
            yield from wrap(f"Note: {note}", width, Ink.FAINT)
    stones = [(f"{each.spell.name} F{each.force}", Ink.PLAIN) for each in sheet.magicite]
    if stones:
        yield from flow([("Magicite", Ink.STRONG), *stones], width, "  ", 2)
    if who.purchased:
        bought = (
            (f"{name} {count}", Ink.PLAIN if count else Ink.FAINT) for name, count in who.purchased.items()
        )
        yield from flow(
            [(f"Summon {_size(espers.summoning_dice(who))}", Ink.STRONG), *bought], width, "  ", 2
        )


def _runes(who: Combatant, width: int) -> Iterator[Line]:
    if who.sheet.runes:
        aim = [
            (f"Strike {_size(strike.strike_dice(who))}d10", Ink.STRONG),
            (f"range {strike.range_metres(who)} m", Ink.FAINT),
        ]
        yield from flow(aim, width, "  ")
    for known in who.sheet.runes:
        will, needed = keying.will_pool(who, known), advancement.experience_needed(who, known)
        earned = who.rune(known.rune.name).experience
        pieces = [
            (f"{known.rune.name} {who.rune_level(known)}", Ink.PLAIN),
            (f"{will.size}d10 at {will.difficulty}", Ink.STRONG),
        ]
        pieces.append((known.rune.damage or known.rune.condition or "", Ink.FAINT))
        if needed is not None:
            pieces.append(
                ("can advance", Ink.GOOD) if earned >= needed else (f"{earned}/{needed}", Ink.FAINT)
            )
        yield from flow(pieces, width, "  ", 2)


def lines(state: State, who: Combatant, width: int) -> Iterator[Line]:
    sheet = who.sheet
    head: list[Span] = [(sheet.side, SIDE_INKS[who.side])]
    head.append(
        (f"Maneuver {sheet.maneuver:+}", Ink.PLAIN)
        if sheet.is_craft
        else (f"Edge {who.edge}/{sheet.ratings[Attribute.EDGE]}", Ink.STRONG)
    )
    head += [(f"{who.passes} passes", Ink.PLAIN)] * (who.passes > 1)
    head += [("real dice", Ink.ACCENT)] * (sheet.real_dice or who.side in state.world.real_dice)
    head += [
        (f"{part.reason} {part.amount:+}", Ink.HOT if part.amount < 0 else Ink.GOOD)
        for part in parts.hindrances(who)
    ]
    yield from flow(head, width, "  ")
    yield from flow(_attributes(who), width, "  ")
    yield from flow(_defences(state, who), width, "  ")
    yield from _weapons(state, who, width)
    yield from _magic(who, width)
    yield from _runes(who, width)
    for active in who.conditions:
        details = [*items.condition_effects(active.condition), time_left(state, active)]
        yield from flow(
            [(active.condition.name, Ink.WARM), *((each, Ink.FAINT) for each in details if each)],
            width,
            "  ",
            2,
        )
    for label, text in items.sheet_facts(sheet):
        pieces = re.split(r"(?<=,) ", f"{label}: {text}")
        yield from flow([(piece, Ink.FAINT) for piece in pieces], width, indent=2)


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    state, who = view.state, view.subject
    if who is None:
        return Drawing("Sheet", [])
    craft = carrier(state, who)
    shapes = (who, craft, state.here(craft.seat.pilot))
    drawn = _drawn.get(shapes, (width, state.world.real_dice), lambda: list(lines(state, who, width)))
    return scroll.text(f"Sheet: {who.name}", drawn, height)


def of_sheet(library: Library, sheet: Sheet, width: int) -> list[Line]:
    """A sheet as it would fight, unhurt and alone."""
    scene = Scene(new_campaign(library.rules), library, Dice(""))
    who = roster.seat(scene, roster.create(scene, sheet, sheet.name))
    return list(lines(scene.state, who, width))
