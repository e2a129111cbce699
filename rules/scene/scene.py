"""One command in progress: the state so far, and what has happened. No state is ever changed in place."""

from collections import Counter
from typing import Any

from rules.dice.dice import Dice
from rules.dice.pool import RollName
from rules.dice.roll import Roll
from rules.library.library import Library
from rules.refusal import Refusal, Ruling
from rules.sheets.house import Rules
from rules.state.combatant import Combatant, Place
from rules.state.events import Event, Kind, Role
from rules.state.state import State, by_number


class Scene:
    def __init__(
        self, state: State, library: Library, dice: Dice, *, overruled: bool = False, foresee: bool = False
    ) -> None:
        self.state, self.library, self.dice = state, library, dice
        self.overruled, self.foresee = overruled, foresee
        self.events: list[Event] = []
        self.rolls: list[Roll] = []
        self.roles: dict[int, Role] = {}
        self.unsettled: dict[int, None] = {}
        self.rolled: Counter[tuple[RollName, int | None]] = Counter()
        self.rolled_by_name: Counter[RollName] = Counter()
        self.slot = 0  # Which of several actors is acting.

    @property
    def rules(self) -> Rules:
        return self.state.rules

    def now(self, who: Combatant) -> Combatant:
        """The latest version of a combatant."""
        return self.state.find(who.id) or who

    def forbid(self, reason: str) -> None:
        """Refuse by a rule, unless the game master has overruled it."""
        if not self.overruled:
            raise Ruling(reason)
        self.tell(Kind.OVERRULED, what=reason)

    def need_able(self, who: Combatant) -> None:
        if not who.can_act:
            why = next((effect.name for effect in who.effects if effect.no_turn and who.is_up), who.status)
            self.forbid(f"{who.name} cannot act: {why}")

    def need_started(self) -> None:
        if not self.state.turn.round:
            raise Refusal("the fight has not started; use start, or start air")

    def mention(self, who: Combatant) -> None:
        earlier = self.roles.get(who.id)
        self.roles[who.id] = Role(who.name, who.sheet.side, who.hidden or bool(earlier and earlier.hidden))

    def tell(
        self, kind: Kind, who: Combatant | None = None, other: Combatant | None = None, **details: Any
    ) -> None:
        for each in (who, other):
            if each:
                self.mention(self.now(each))
        self.events.append(
            Event(kind=kind, who=who.id if who else None, other=other.id if other else None, **details)
        )

    def new_id(self) -> int:
        self.change_world(last_id=self.state.world.last_id + 1)
        return self.state.world.last_id

    def put(self, who: Combatant) -> Combatant:
        state, before = self.state, self.state.find(who.id)
        if before is None or (before.place, before.seat.number) != (who.place, who.seat.number):
            self.discard(who)
            state = self.state
        if who.place is not Place.HERE:
            self.state = state._replace(absent={**state.absent, who.id: who})
        elif who.id in state.present:
            self.state = state._replace(present={**state.present, who.id: who})
        else:
            self.state = state._replace(present=by_number([*state.present.values(), who]))
        self.unsettled[who.id] = None
        if before and before.status is not who.status:
            self.tell(Kind.STATUS, who, what=who.status)
        return who

    def discard(self, who: Combatant) -> None:
        present, absent = dict(self.state.present), dict(self.state.absent)
        if present.pop(who.id, None) or absent.pop(who.id, None):
            self.state = self.state._replace(present=present, absent=absent)
            self.unsettled[who.id] = None

    def change(self, who: Combatant, **changes: Any) -> Combatant:
        return self.put(self.now(who).but(**changes))

    def change_seat(self, who: Combatant, **changes: Any) -> Combatant:
        return self.change(who, seat=self.now(who).seat.but(**changes))

    def change_rune(self, who: Combatant, name: str, **changes: Any) -> Combatant:
        who = self.now(who)
        return self.change(who, runes=who.runes | {name: who.rune(name).but(**changes)})

    def change_turn(self, **changes: Any) -> None:
        self.state = self.state._replace(turn=self.state.turn.but(**changes))

    def change_initiative(self, **changes: Any) -> None:
        self.state = self.state._replace(initiative=self.state.initiative.but(**changes))

    def change_world(self, **changes: Any) -> None:
        self.state = self.state._replace(world=self.state.world.but(**changes))

    def change_fight(self, fight: int | None = None, **changes: Any) -> None:
        changed = self.state.fights[self.state.world.fight if fight is None else fight].but(**changes)
        self.state = self.state._replace(fights={**self.state.fights, changed.id: changed})
