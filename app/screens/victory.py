"""After a fight: how it went, what the beaten carried, and sharing that out."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from app.drawing.text import SIDE_INKS, Ink, Line, fit_name, line, width_of, wrap
from app.language.outcomes import Request
from app.panes.damage import tracks
from app.reports.english import and_joined
from app.reports.outcome import outcome
from app.screens.commanding import CommandingScreen
from app.screens.library import LibraryScreen
from app.screens.screen_keys import binding
from app.screens.tracker import Tracker
from app.screens.widgets.text_view import TextView
from rules.campaign.fights import round_of
from rules.campaign.rewards import sharers, spoils
from rules.refusal import Refusal
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.fight import Spoils

_NIGHT = "8h"
_WIDEST_NAME = 16
_WIDEST_TRACKS = 60


def grant(tracker: Tracker, _: Request) -> None:
    state, fight = tracker.session.state, tracker.session.history.latest_fight()
    if not round_of(state, state.fights[fight]):
        raise Refusal("this fight has not been fought yet")
    tracker.push_screen(VictoryScreen(tracker, fight))


def _holdings(purse: Spoils | Combatant) -> list[str]:
    counts = [f"{amount:,} {name}" for name, amount in (("gil", purse.gil), ("xp", purse.xp)) if amount]
    return counts + [name if count == 1 else f"{name} ×{count}" for name, count in purse.items.items()]


def _indented(text: str, width: int, ink: Ink = Ink.PLAIN) -> list[Line]:
    return [line(f"  {each.plain}", ink) for each in wrap(text, width - 2)]


class VictoryScreen(CommandingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        binding("victory.loot"),
        binding("victory.rest"),
        binding("victory.shop"),
        Binding("escape,enter", "leave", "back", key_display="Esc"),
    ]

    def __init__(self, tracker: Tracker, fight: int) -> None:
        self.outcome = outcome(tracker.session.history, fight)
        won = self.outcome.winner
        verdict = {Side.PARTY: "Victory", Side.FOES: "Defeat"}[won] if won else "The fight"
        super().__init__(f"{verdict}: {self.outcome.name}", tracker)
        self.view = TextView(self._lines)

    def body(self) -> ComposeResult:
        yield self.view

    def take_stock(self) -> None:
        self.view.show(self._lines)
        self.refresh_bindings()

    def _lines(self, width: int) -> Iterator[Line]:
        winner = self.outcome.winner
        yield from wrap(self.outcome.headline, width, SIDE_INKS[winner] if winner else Ink.STRONG)
        for each in self.outcome.lines:
            yield from _indented(each, width)
        yield Line()
        yield from self._spoils(width)
        yield Line()
        yield from self._party(width)

    def _spoils(self, width: int) -> Iterator[Line]:
        state = self.session.state
        yield line("The beaten carried", Ink.ACCENT)
        if not (found := spoils(state)):
            yield from _indented("There is nothing to share out.", width, Ink.FAINT)
            return
        yield from _indented(f"{and_joined(_holdings(found))}.", width, Ink.STRONG)
        if heroes := [who.name for who in sharers(state)]:
            key = self.tracker.screen_keys["victory.loot"]
            yield from _indented(f"{key} shares it out to {and_joined(heroes)}.", width, Ink.GOOD)

    def _party(self, width: int) -> Iterator[Line]:
        party = [who for who in self.session.state.present.values() if who.side is Side.PARTY]
        room = min(_WIDEST_NAME, max((width_of(who.name) for who in party), default=0)) + 2
        if party:
            yield line("The party", Ink.ACCENT)
        for who in party:
            bars = tracks(who, min(_WIDEST_TRACKS, width - room - 2))
            yield Line(((f"  {fit_name(who.name, room)}", Ink.STRONG), *bars))
            if held := _holdings(who):
                for each in wrap(", ".join(held), max(8, width - room - 2)):
                    yield line(" " * (room + 2) + each.plain, Ink.FAINT)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "loot":
            return bool(spoils(self.session.state))
        return action != "rest" or self.session.state.between_fights

    def action_loot(self) -> None:
        self.write("loot")

    def action_rest(self) -> None:
        self.write("rest ")
        if editor := self.fight.console.editor:
            editor.propose(_NIGHT)

    def action_shop(self) -> None:
        self.tracker.push_screen(LibraryScreen(self.tracker, rack="Shop"))
