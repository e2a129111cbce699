"""Filling a key's command from what is on the screen."""

from app.language import names, tokens
from app.panes.view import View
from rules.refusal import Refusal
from rules.runes.warnings import risks
from rules.state.combatant import Combatant
from rules.turns import order


class Blanks:
    """Each property is a blank that a key's command may hold."""

    def __init__(self, view: View, log_entry: int | None) -> None:
        self._view, self._state, self._log_entry = view, view.state, log_entry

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

    @property
    def group(self) -> str:
        """On a group's turn, its marked members act, or else all who are up."""
        actor = self._state.actor
        members = order.group_of(self._state, actor) if actor else self._view.chosen
        if len(members) < 2:
            return self.acting
        members = [who for who in members if who.id in self._view.marked] or members
        return f"{names.spell([who for who in members if who.is_up] or members)}: "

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
        return "reveal" if self._chosen()[0].hidden else "hide"

    @property
    def stage(self) -> str:
        return "end" if self._state.turn.round else "start"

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
