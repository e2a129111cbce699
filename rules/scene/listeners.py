"""Who hears what happens in a scene."""

from typing import Any

from rules.dice.roll import Roll
from rules.state.combatant import Combatant
from rules.state.events import Event, Kind, Role


class Log:
    """Keeps every event and roll, and who each id stood for."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.rolls: list[Roll] = []
        self.roles: dict[int, Role] = {}

    def mention(self, who: Combatant) -> None:
        earlier = self.roles.get(who.id)
        self.roles[who.id] = Role(who.name, who.side, who.hidden or bool(earlier and earlier.hidden))

    def hear(
        self, kind: Kind, who: Combatant | None, other: Combatant | None, details: dict[str, Any]
    ) -> None:
        for each in filter(None, (who, other)):
            self.mention(each)
        self.events.append(
            Event(kind=kind, who=who.id if who else None, other=other.id if other else None, **details)
        )
