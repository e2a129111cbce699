"""The whole state of a campaign at one moment."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.sheets.house import Rules
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state.combatant import Combatant, Place
from rules.state.fight import CAMP, Fight, Initiative, Turn, World

FIRST_FIGHT = "Fight 1"


class State(NamedTuple):
    rules: Rules
    world: World
    turn: Turn
    initiative: Initiative
    fights: Mapping[int, Fight]
    present: Mapping[int, Combatant]  # In the order of their numbers.
    absent: Mapping[int, Combatant]
    made: Mapping[str, Sheet]  # Sheets made on the spot, by folded name.

    @property
    def fight(self) -> Fight:
        return self.fights[self.world.fight]

    @property
    def between_fights(self) -> bool:
        return self.world.fight == CAMP

    @property
    def actor(self) -> Combatant | None:
        return self.present.get(self.turn.actor or 0)

    def here(self, who: int | None) -> Combatant | None:
        return self.present.get(who or 0)

    def find(self, who: int) -> Combatant | None:
        return self.present.get(who) or self.absent.get(who)

    @property
    def party(self) -> list[Combatant]:
        everyone = [*self.present.values(), *self.absent.values()]
        return [each for each in everyone if each.is_hero]

    def is_frozen(self, who: Combatant) -> bool:
        """Time stands still for those in a paused fight, and for foes who have fled."""
        if who.place is Place.FLED and who.side is not Side.PARTY:
            return True
        parked = self.fights[who.fight].parked
        return parked is not None and who.id in parked.seats


def by_number(combatants: list[Combatant]) -> dict[int, Combatant]:
    return {each.id: each for each in sorted(combatants, key=lambda each: each.seat.number)}


def new_campaign(rules: Rules) -> State:
    fights = {CAMP: Fight(id=CAMP, name="Between fights"), 1: Fight(id=1, name=FIRST_FIGHT)}
    return State(rules, World(), Turn(), Initiative(), fights, {}, {}, {})
