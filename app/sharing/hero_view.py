"""The heroes that a phone may pick, and the sheet that their player sees."""

from collections.abc import Iterator

from app.reports import items
from app.reports.players import Showing
from app.session.session import Session
from app.sharing.fight_view import Json, vitals
from rules.sheets.values import DREADNOUGHT_NAMES, Attribute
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


def _row(name: str, value: object = "", *notes: str) -> Json:
    return {"name": name, "value": str(value), "note": " · ".join(filter(None, notes))}


def _reserves(who: Combatant) -> Iterator[Figure]:
    ratings = who.sheet.ratings
    if not who.sheet.is_dreadnought:
        yield ("Edge", f"{who.edge}/{ratings[Attribute.EDGE]}")
    if who.sheet.is_dreadnought or who.sheet.runes:
        yield ("Willpower", f"{who.willpower}/{ratings[Attribute.WILLPOWER]}")
    if who.sheet.energy:
        yield ("Energy", f"{who.energy}/{who.sheet.energy}")
    if who.gil is not None:
        yield ("Gil", f"{who.gil:,}")
    if who.xp is not None:
        yield ("Experience", f"{who.xp:,}")


def _attributes(who: Combatant) -> Iterator[Figure]:
    for each in Attribute:
        if each is not Attribute.EDGE and (who.attribute(each) or who.sheet.ratings[each]):
            name = DREADNOUGHT_NAMES.get(each, each) if who.sheet.is_dreadnought else each
            yield (name.capitalize(), who.attribute(each))


def _parts(who: Combatant) -> dict[str, list[Json]]:
    return {
        "Conditions": [_row(each.name, "", *items.condition_effects(each)) for each in who.effects],
        "Bag": [_row(name, f"×{count}") for name, count in who.items.items() if count],
        "Skills": [
            _row(name.replace("_", " ").capitalize(), rating) for name, rating in who.sheet.skills.items()
        ],
    }


class Sheets:
    def of(self, session: Session, shown: Showing, hero: Combatant) -> Json:
        return {
            "name": _name(shown, hero),
            "standing": "" if hero.is_up else hero.standing,
            **vitals(hero),
            "reserves": list(_reserves(hero)),
            "pools": [],
            "parts": [{"title": title, "rows": rows} for title, rows in _parts(hero).items() if rows],
            "attributes": list(_attributes(hero)),
        }
