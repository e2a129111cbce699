"""The game master's last word: any value, set by hand."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules import limits
from rules.actions import bag
from rules.actions.keying import carried
from rules.calendar import parse_duration
from rules.effects import conditions
from rules.games.choosing import unhurt_stats
from rules.games.stats import Stats
from rules.library.editing import Assignment, Operator, edit
from rules.library.library import Library
from rules.naming import combatant_name, fold, pick
from rules.refusal import Refusal
from rules.roster import flight, roster
from rules.runes import heat
from rules.scene.scene import Scene
from rules.sheets.checking import FieldFault
from rules.sheets.items import BagItem
from rules.sheets.sheet import Sheet
from rules.sheets.values import ATTRIBUTE_NAMES
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import aboard, position
from rules.time import initiative

_TRACKS = {"physical": "physical", "lethal": "physical", "stun": "stun", "bashing": "stun"}
_RUNE_FIELDS = ("level", "keyings", "experience", "rounds_used", "warm_up", "heat", "locked", "cooling")
FIELDS = (
    *_TRACKS,
    *(
        "aggravated",
        "edge_max",
        "energy_max",
        "willpower_max",
        "position",
        "initiative",
        "hidden",
        "defended",
    ),
)


def _adjusts_a_track(change: Assignment) -> bool:
    return change.key in ("physical_max", "stun_max") and change.operator is not Operator.SET


def _outright(change: Assignment, stats: Stats) -> Assignment:
    """A track's length is adjusted from where it stands, which the sheet may leave to an attribute."""
    return Assignment(change.field, Operator.SET, str(change.number(getattr(stats, change.key))))


def new_sheet(library: Library, sheet: Sheet, changes: Sequence[Assignment]) -> Sheet:
    sheet = edit(library, sheet, [each for each in changes if not _adjusts_a_track(each)])
    for change in filter(_adjusts_a_track, changes):
        sheet = edit(library, sheet, [_outright(change, unhurt_stats(sheet, library.rules, ()))])
    return sheet


def set_values(scene: Scene, who: Combatant, changes: Sequence[Assignment]) -> None:
    # Position, initiative and hiding tell of themselves.
    if told := [str(change) for change in changes if change.key not in ("position", "initiative", "hidden")]:
        scene.tell(Kind.SET, who, what=", ".join(told))
    for change in changes:
        _set_value(scene, scene.now(who), change)


def _set_value(scene: Scene, who: Combatant, change: Assignment) -> None:
    key = change.key
    if key == "position":
        flight.set_position(scene, who, change.number(position(scene.state, who) or 0))
    elif key == "initiative":
        scores = scene.state.initiative
        score = _counted(change, scores.scores.get(who.id, 0))
        initiative.set_score(scene, who, score, keep=who.id in scores.pinned)
    elif key == "hidden":
        roster.set_hidden(scene, who, hidden=_yes_or_no(change))
    elif key == "defended":
        scene.change_seat(who, defended=_counted(change, who.seat.defended))
    elif key.startswith("items."):
        name = scene.library.get(BagItem, change.field.partition(".")[2]).name
        bag.set_count(scene, who, name, _counted(change, who.items.get(name, 0)))
    elif "." in key and not key.startswith(("services.", "purchased.")):
        _set_rune(scene, who, change)
    else:
        scene.change(who, **_changes(scene, who, change))


def _counted(change: Assignment, present: int, most: int = limits.AMOUNT) -> int:
    value = change.number(present)
    if not 0 <= value <= most:
        raise FieldFault(change.key, f"runs from 0 to {most}, and would be {value}")
    return value


def _yes_or_no(change: Assignment) -> bool:
    try:
        return TypeAdapter(bool).validate_python(change.text)
    except ValidationError:
        raise FieldFault(change.key, f"is yes or no, not '{change.text}'") from None


def _changes(scene: Scene, who: Combatant, change: Assignment) -> dict[str, Any]:
    key = change.key
    if key in _TRACKS or key == "aggravated":
        return _tracks(who, change) | {"dead": False}
    if key == "energy" and not who.sheet.energy:
        change = change._replace(field="energy_max")
    elif key in ("edge", "energy") or (key == "willpower" and (who.sheet.is_dreadnought or who.sheet.runes)):
        rating = who.sheet.energy if key == "energy" else who.sheet.ratings[ATTRIBUTE_NAMES[key]]
        return {f"{key}_spent": rating - _counted(change, getattr(who, key))}
    if key == "name":
        return {"name": _free_name(scene, who, change.text)}
    if key.partition(".")[0] in ("services", "purchased"):
        return _services(scene, who, change)
    if key in ("gil", "xp", "items"):
        return {key: getattr(edit(scene.library, who.own_sheet(), [change]), key)}
    if key == "stun_max" and change.text and (who.sheet.is_craft or who.unhurt.health.in_levels):
        raise FieldFault(key, f"{who.name} has one track, and physical_max sets its length")
    if _adjusts_a_track(change):
        change = _outright(change, who.unhurt)
    sheet = edit(scene.library, who.sheet, [change], FIELDS)
    if sheet.is_craft != who.sheet.is_craft:
        _need_unattached(scene, who)
        return {"sheet": sheet, "stun": 0}
    return {"sheet": sheet} if sheet.is_dreadnought else {"sheet": sheet, "aggravated": 0}


def _tracks(who: Combatant, change: Assignment) -> dict[str, Any]:
    if _TRACKS.get(change.key) == "stun":
        return {"stun": _counted(change, who.stun, who.stun_max)}
    lethal = who.physical - who.aggravated
    if change.key == "lethal":
        return {"physical": _counted(change, lethal) + who.aggravated}
    if change.key == "physical":
        physical = _counted(change, who.physical)
        return {"physical": physical, "aggravated": min(who.aggravated, physical)}
    if not who.unhurt.health.in_levels:
        raise FieldFault(change.key, f"is for health levels; {who.name} marks it as physical")
    aggravated = _counted(change, who.aggravated)
    return {"physical": lethal + aggravated, "aggravated": aggravated}


def _free_name(scene: Scene, who: Combatant, text: str) -> str:
    name = combatant_name(text)
    if fold(name) != fold(who.name) and fold(name) in roster.taken_names(scene):
        raise Refusal(f"there is already a {name}")
    return name


def _services(scene: Scene, who: Combatant, change: Assignment) -> dict[str, Any]:
    if change.key == "services" and who.summoner is not None:
        return {"services": _counted(change, who.services)}
    if "." in change.key:
        esper = scene.library.esper(change.field.partition(".")[2])
        count = _counted(change, who.purchased.get(esper, 0), limits.RATING)
        return {"purchased": who.purchased | {esper: count}}
    return {"purchased": edit(scene.library, who.own_sheet(), [change._replace(field="services")]).services}


def _need_unattached(scene: Scene, who: Combatant) -> None:
    if who.seat.aboard is not None or who.seat.position is not None or aboard(scene.state, who):
        raise Refusal(f"{who.name} can become or stop being a craft only on the ground, with nobody aboard")


def _set_rune(scene: Scene, who: Combatant, change: Assignment) -> None:
    name, _, field = change.field.rpartition(".")
    known = carried(who, name.removeprefix("runes."))
    name, field = known.rune.name, pick("rune field", field, _RUNE_FIELDS)
    rune = who.rune(name)
    if field == "level":
        level = _counted(change, who.rune_level(known), len(scene.rules.runes.experience))
        runes = [each.but(level=level) if each is known else each for each in who.sheet.runes]
        scene.change_rune(scene.change(who, sheet=who.sheet.but(runes=runes)), name, learned=0)
    elif field in ("locked", "cooling"):
        if change.operator is not Operator.SET:
            raise FieldFault(change.key, "takes = and a time, such as 10m or 0")
        seconds = 0 if change.text == "0" else parse_duration(change.text)
        if seconds:
            heat.stop(scene, who, name)
        cold = {"heat": 0, "ignited": False} if field == "cooling" and not seconds else {}
        scene.change_rune(who, name, **{field: seconds}, **cold)
    elif field == "heat":
        levels = _counted(change, rune.heat, limits.RATING)
        cooling = 0 if rune.on else levels * heat.cooling_period(who, rune)
        scene.change_rune(who, name, heat=levels, cooling=cooling, ignited=rune.ignited and levels > 0)
    else:
        who = scene.change_rune(who, name, **{field: _counted(change, getattr(rune, field))})
        if who.rune(name).running and not rune.running:
            heat.begin_running(scene, who, known.rune)
        elif rune.running and not who.rune(name).running:
            conditions.end(scene, who, lambda active: active.rune == name)


def refresh(scene: Scene, who: Combatant) -> None:
    """Reread the sheet. Its side, and the spells learned in play, stay."""
    own = who.own_sheet().name
    name = own if scene.library.listing(Sheet, own) else who.sheet.name
    if not scene.library.listing(Sheet, name):
        raise Refusal(f"no content file has a sheet named {name}; save {who.name} writes one")
    sheet = scene.library.get(Sheet, name)
    if sheet.is_craft != who.sheet.is_craft:
        raise Refusal(f"{name} is now a {sheet.kind}; add it afresh")
    written = {spell.name for spell in sheet.spells}
    learned = [spell for spell in who.sheet.spells if spell.name in who.learned and spell.name not in written]
    scene.tell(Kind.REFRESHED, who)
    sheet = sheet.but(side=who.side, spells=(*sheet.spells, *learned))
    counts = {each: getattr(sheet, each) for each in ("gil", "xp") if getattr(who, each) is None}
    scene.change(who, sheet=sheet, purchased=sheet.services | who.purchased, **counts)
