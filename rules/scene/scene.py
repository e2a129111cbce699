"""One command in progress: the state so far, and what has happened. No state is ever changed in place."""

from collections import Counter
from typing import Any, NamedTuple

from rules.dice.dice import Dice
from rules.dice.pool import RollName
from rules.dice.roll import Roll
from rules.library.library import Library
from rules.refusal import Refusal, Ruling
from rules.scene.listeners import Log
from rules.sheets.house import Rules
from rules.sheets.items import Trigger
from rules.state.combatant import Combatant, Place, Status
from rules.state.events import Event, Kind, Role
from rules.state.state import State, by_number


class Provoked(NamedTuple):
    """Something that may set off an ability, once the action in hand is over."""

    who: int
    trigger: Trigger
    attacker: int | None = None


class Scene:
    def __init__(
        self,
        state: State,
        library: Library,
        dice: Dice,
        log: Log | None = None,
        *,
        overruled: bool = False,
        previewing: bool = False,
    ) -> None:
        """Without a log, nothing is told. In a preview, the first roll raises RollNeeded."""
        self.state = self.began = state
        self.library, self.dice, self.log = library, dice, log
        self.overruled, self.previewing = overruled, previewing
        self.unsettled: dict[int, None] = {}
        self.attackers: set[int] = set()  # Those who have taken a hostile action.
        self.provoked: list[Provoked] = []
        self.rolled: Counter[tuple[RollName, int | None]] = Counter()
        self.rolled_by_name: Counter[RollName] = Counter()
        self.possible_rolls: set[RollName] = set()  # Those that the actions so far could have called for.
        # For each of the command's own rolls, the first typed result that is left for abilities that fire.
        self.spare_from: dict[RollName, int] = {}
        # Places in typed lists such as defend=1,0: of the action in hand, and of its first target.
        self.slot = self.target_slot = 0

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def events(self) -> list[Event]:
        return self.log.events if self.log else []

    @property
    def rolls(self) -> list[Roll]:
        return self.log.rolls if self.log else []

    @property
    def roles(self) -> dict[int, Role]:
        return self.log.roles if self.log else {}

    def now(self, who: Combatant) -> Combatant:
        """The latest version of a combatant."""
        state = self.state
        return state.present.get(who.id) or state.absent.get(who.id) or who

    def forbid(self, reason: str) -> None:
        """Refuse by a rule, unless the game master has overruled it."""
        if not self.overruled:
            raise Ruling(reason)
        self.tell(Kind.OVERRULED, what=reason)

    def need_able(self, who: Combatant) -> None:
        if not who.can_act:
            why = next((effect.name for effect in who.effects if effect.no_turn and who.is_up), who.status)
            self.forbid(f"{who.name} cannot act: {why}")

    def need_free(self, who: Combatant) -> None:
        for effect in who.effects:
            if effect.held:
                self.forbid(f"{who.name} is {effect.name}, and must escape first")

    def need_started(self) -> None:
        if not self.state.turn.round:
            raise Refusal("the fight has not started; use start, or start air")

    def tell(
        self, kind: Kind, who: Combatant | None = None, other: Combatant | None = None, **details: Any
    ) -> None:
        if self.log:
            self.log.hear(kind, who and self.now(who), other and self.now(other), details)

    def provoke(self, who: Combatant, trigger: Trigger, attacker: Combatant | None = None) -> None:
        if trigger in who.sheet.triggers:
            self.provoked.append(Provoked(who.id, trigger, attacker.id if attacker else None))

    def new_id(self) -> int:
        self.change_world(last_id=self.state.world.last_id + 1)
        return self.state.world.last_id

    def put(self, who: Combatant) -> Combatant:
        before = self.state.find(who.id)
        if before is None or before.place is not who.place or before.seat.number != who.seat.number:
            self.discard(who)
        self._store(who)
        self.unsettled[who.id] = None
        if before is None:
            return who
        if before.status is not who.status:
            self.tell(Kind.STATUS, who, what=who.status)
        if who.sheet.triggers:
            if before.is_up and not who.is_up:
                self.provoke(who, Trigger.DOWN)
            elif before.spent_share < 0.5 <= who.spent_share:
                self.provoke(who, Trigger.HALF)
        return who

    def _store(self, who: Combatant) -> None:
        rules, world, turn, initiative, fights, present, absent, made = self.state
        if who.id in present:
            present = {**present, who.id: who}
        elif who.place is Place.HERE:
            present = by_number([*present.values(), who])
        else:
            absent = {**absent, who.id: who}
        self.state = State(rules, world, turn, initiative, fights, present, absent, made)

    def discard(self, who: Combatant) -> None:
        present, absent = dict(self.state.present), dict(self.state.absent)
        if present.pop(who.id, None) or absent.pop(who.id, None):
            self.state = self.state._replace(present=present, absent=absent)
            self.unsettled[who.id] = None

    def change(self, who: Combatant, **changes: Any) -> Combatant:
        """Death is final, unless the change itself says `dead=False`."""
        who = self.now(who)
        if not who.is_up and who.status is Status.DEAD:
            changes.setdefault("dead", True)
        return self.put(who.but(**changes))

    def change_seat(self, who: Combatant, **changes: Any) -> Combatant:
        who = self.now(who).seated(**changes)
        self._store(who)
        if not who.is_up:
            self.unsettled[who.id] = None
        return who

    def change_rune(self, who: Combatant, name: str, **changes: Any) -> Combatant:
        who = self.now(who)
        return self.change(who, runes=who.runes | {name: who.rune(name).but(**changes)})

    def change_turn(self, **changes: Any) -> None:
        rules, world, turn, initiative, fights, present, absent, made = self.state
        self.state = State(rules, world, turn.but(**changes), initiative, fights, present, absent, made)

    def change_initiative(self, **changes: Any) -> None:
        self.state = self.state._replace(initiative=self.state.initiative.but(**changes))

    def change_world(self, **changes: Any) -> None:
        self.state = self.state._replace(world=self.state.world.but(**changes))

    def change_fight(self, fight: int | None = None, **changes: Any) -> None:
        changed = self.state.fights[self.state.world.fight if fight is None else fight].but(**changes)
        self.state = self.state._replace(fights={**self.state.fights, changed.id: changed})
