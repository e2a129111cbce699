"""Which game's dice and which kind of health a sheet uses."""

from rules.games.dreadnought import DREADNOUGHT, LEVELS
from rules.games.ffrps import BOXES, FFRPS, HULL
from rules.games.stats import Stats
from rules.sheets.house import Rules
from rules.sheets.items import Condition
from rules.sheets.sheet import Sheet, System

_GAMES = {System.FFRPS: (FFRPS, BOXES), System.DREADNOUGHT: (DREADNOUGHT, LEVELS)}
_KEPT = 4096
# The stats hold their sheet and rules, which keeps those ids from being used again.
_known: dict[tuple[object, ...], Stats] = {}


def unhurt_stats(sheet: Sheet, rules: Rules, effects: tuple[Condition, ...]) -> Stats:
    key = (id(sheet), id(rules), *[effect.signature for effect in effects])
    stats = _known.get(key)
    if stats is None:
        if len(_known) >= _KEPT:
            _known.clear()
        game, health = _GAMES[sheet.system]
        stats = _known[key] = Stats(game, HULL if sheet.is_craft else health, sheet, rules, effects)
    return stats
