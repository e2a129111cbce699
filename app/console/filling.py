"""Filling a key's command from what is on the screen."""

from collections.abc import Callable

from app.console.repeating import last_action
from app.language import names, tokens
from app.panes.view import View
from app.session.session import Session
from rules.refusal import Refusal
from rules.runes.warnings import risks
from rules.sheets.values import Side
from rules.state import order
from rules.state.combatant import Combatant, Place
from rules.state.order import actions_left
from rules.state.state import State


def starts_in_the_air(state: State) -> bool:
    """A fight with a crewed craft in it, or with flyers alone, is offered as an air battle."""
    here = state.present.values()
    boarded = any(who.seat.aboard or who.sheet.crew for who in here)
    return state.fight.air or boarded or (bool(here) and all(who.sheet.can_fly for who in here))


class Blanks:
    """Each property is a blank that a key's command may hold."""

    def __init__(self, view: View, log_entry: int | None, session: Session | None = None) -> None:
        self._view, self._state, self._log_entry, self._session = view, view.state, log_entry, session

    def __getitem__(self, blank: str) -> object:
        return getattr(self, blank)

    def _selected(self) -> Combatant:
        if self._view.subject is None:
            raise Refusal("nobody is here yet; add someone first")
        return self._view.subject

    def _chosen(self) -> list[Combatant]:
        marked = [who for who in self._state.present.values() if who.id in self._view.marked]
        return marked or self._view.chosen or [self._selected()]

    @property
    def one(self) -> str:
        return tokens.typed(self._selected().name)

    @property
    def row(self) -> str:
        return names.spell(self._view.chosen or [self._selected()])

    @property
    def chosen(self) -> str:
        return names.spell(self._chosen())

    @property
    def acting(self) -> str:
        return "" if self._state.actor else f"{self.one}: "

    def _acting_with(self, has: Callable[[Combatant], object], what: str) -> str:
        who = self._state.actor or self._selected()
        if not has(who):
            raise Refusal(f"{who.name} has no {what}")
        return self.acting

    @property
    def caster(self) -> str:
        def can_cast(who: Combatant) -> object:
            return who.sheet.spells or who.sheet.magicite or any(each.magicite for each in who.held_weapons)

        return self._acting_with(can_cast, "spells or magicite")

    @property
    def summoner(self) -> str:
        return self._acting_with(lambda who: any(who.purchased.values()), "purchased services")

    @property
    def bearer(self) -> str:
        return self._acting_with(lambda who: who.sheet.runes, "runes")

    @property
    def running(self) -> str:
        """A lone choice is filled in."""
        who = self._state.actor or self._selected()
        ready = [
            each.rune.name
            for each in who.sheet.runes
            if each.rune.damage and who.rune(each.rune.name).running
        ]
        return f" {tokens.typed(ready[0])}" if len(ready) == 1 else ""

    @property
    def fled(self) -> str:
        gone = [who.name for who in self._state.absent.values() if who.place is Place.FLED]
        return f" {tokens.typed(gone[0])}" if len(gone) == 1 else ""

    @property
    def group(self) -> str:
        """On a group's turn, its marked members act, or else all who are up and have an action left."""
        actor = self._state.actor
        members = order.group_of(self._state, actor) if actor else self._view.chosen
        if len(members) < 2:
            return self.acting
        up = [who for who in members if who.is_up] or members
        ready = [who for who in up if actions_left(self._state, who) > 0] or up
        return f"{names.spell([who for who in up if who.id in self._view.marked] or ready)}: "

    @property
    def again(self) -> str:
        """If its target has fallen or gone, the action waits on the command line for another."""
        actor = self._state.actor
        if actor is None or self._session is None:
            raise Refusal("it is nobody's turn")
        action = last_action(self._session.history, order.group_of(self._state, actor))
        if all((who := self._state.here(each)) and who.is_up for each in action.targets):
            return f"{self.group}{action.command}"
        return f"{self.group}{action.opening} "

    @property
    def hottest(self) -> str:
        on = [(risk.who, risk.rune) for risk in risks(self._state)]
        on += [
            (who, name) for who in self._state.present.values() for name, rune in who.runes.items() if rune.on
        ]
        if not on:
            raise Refusal("no rune is running")
        return f"{tokens.typed(on[0][0].name)}: drop {tokens.typed(on[0][1])}"

    @property
    def holding(self) -> str:
        held = [who for who in order.leaders(self._state) if who.id in self._state.turn.delaying]
        if not held:
            raise Refusal("nobody is holding a turn")
        return tokens.typed(next((who for who in held if who is self._view.subject), held[0]).name)

    @property
    def entry(self) -> str:
        """With no entry picked in the log, the command line opens for its number."""
        return str(self._log_entry or "")

    @property
    def conceal(self) -> str:
        """Hiding a foe is done at once. Revealing waits for Enter, as does hiding one of the party."""
        chosen = self._chosen()
        if chosen[0].hidden:
            return f"reveal {self.chosen} "
        return f"hide {self.chosen}" + (" " if any(who.side is Side.PARTY for who in chosen) else "")

    @property
    def aloft(self) -> str:
        return " air" if not self._state.turn.round and starts_in_the_air(self._state) else ""

    @property
    def stage(self) -> str:
        return "end" if self._state.turn.round else f"start{self.aloft}"

    @property
    def foes(self) -> str:
        if (actor := self._state.actor) and actor.fights_for is not Side.FOES:
            raise Refusal(f"it is {actor.name}'s turn, so no foe has played")
        return Side.FOES

    @property
    def suggested(self) -> str:
        from app.language.suggestion import suggest

        if self._session is None or self._state.actor is None:
            raise Refusal("it is nobody's turn")
        if found := suggest(self._state, self._session.library):
            return found.line
        raise Refusal(f"nothing more is worth doing in {self._state.actor.name}'s turn")

    def _neighbour(self, steps: int) -> str:
        leaders, own = order.leaders(self._state), order.group_of(self._state, self._selected())
        place = leaders.index(order.leader(own)) + steps
        if not 0 <= place < len(leaders):
            raise Refusal(f"{self._selected().name} is already {'first' if steps < 0 else 'last'}")
        return tokens.typed(leaders[place].name)

    @property
    def above(self) -> str:
        return self._neighbour(-1)

    @property
    def below(self) -> str:
        return self._neighbour(1)
