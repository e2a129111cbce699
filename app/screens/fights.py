"""The campaign's fights, and its party."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content

from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit, fit_name, line, wrap
from app.language.outcomes import Request
from app.language.tokens import quote
from app.panes.damage import tracks
from app.reports.english import listed
from app.screens.base import BACK
from app.screens.commanding import CommandingScreen
from app.screens.screen_keys import binding
from app.screens.shelves import purse
from app.screens.tracker import Tracker
from app.screens.widgets.picker import Picker
from app.screens.widgets.prompt import Prompt
from app.screens.widgets.text_view import TextView
from rules.calendar import date
from rules.campaign.fights import is_listed, named, round_of, standing
from rules.refusal import Refusal, printable
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.fight import Fight, Stage

_NAME = 14
_FRAME = 2


def grant(tracker: Tracker, _: Request) -> None:
    tracker.push_screen(FightsScreen(tracker))


def _line_up(members: list[Combatant], width: int) -> Iterator[Line]:
    for side in Side:
        if own := [who for who in members if who.side is side]:
            yield line(f"{SIDE_SIGNS[side]} {side.capitalize()}", SIDE_INKS[side])
            if up := [who.name for who in own if who.is_up]:
                yield from wrap(listed(up), width)
            if down := [who.name for who in own if not who.is_up]:
                yield from wrap(f"Down: {listed(down)}", width, Ink.FAINT)
            yield Line()
    if not members:
        yield line("Nobody is in it yet.", Ink.FAINT)


def _is_worth_a_row(fight: Fight) -> bool:
    left_empty = fight.parked and not fight.parked.seats
    return is_listed(fight) and not left_empty


class FightsScreen(CommandingScreen):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        binding("fights.new"),
        binding("fights.rename"),
        binding("fights.delete"),
        binding("fights.rest"),
        binding("fights.party"),
        BACK,
    ]

    def __init__(self, tracker: Tracker) -> None:
        super().__init__("Fights", tracker)
        self._list = Picker(self._label)
        self._detail, self._party = TextView(id="detail"), TextView(id="party")
        self._list.border_title, self._party.border_title = (
            Content(printable(self.session.history.file.path.stem)),
            "Party",
        )

    def body(self) -> ComposeResult:
        yield Horizontal(self._list, self._detail, id="fights")
        yield self._party

    def take_stock(self) -> None:
        state, chosen = self.session.state, self._list.item
        used = list(filter(_is_worth_a_row, state.fights.values()))
        used.sort(key=lambda each: (each.id != state.world.fight, each.stage is Stage.ENDED, -each.id))
        same = (place for place, each in enumerate(used) if chosen and each.id == chosen.id)
        self._list.show(used, next(same, self._list.place))
        self._party.styles.height = max(1, len(state.party)) + _FRAME
        self._party.show(self._members)
        self.show_aside((date(state.world.clock), Ink.FAINT))
        self.on_option_list_option_highlighted()

    def _label(self, fight: Fight, width: int) -> Iterator[Span]:
        number = round_of(self.session.state, fight)
        yield fit(fight.name, max(8, min(40, width - 22))), Ink.STRONG
        if fight.stage is Stage.ENDED:
            yield " ended    ", Ink.FAINT
        elif fight.parked:
            yield " paused   ", Ink.WARM
        else:
            yield " current  ", Ink.GOOD
        yield (f"round {number}", Ink.PLAIN) if number else ("not started", Ink.FAINT)

    def on_option_list_option_highlighted(self) -> None:
        fight = self._list.item
        self._detail.border_title = Content(fight.name if fight else "")
        self._list.border_subtitle = "Enter resumes it" if fight and fight.parked else ""
        self._detail.show(self._describe)

    def _describe(self, width: int) -> Iterator[Line]:
        state, fight = self.session.state, self._list.item
        if fight is None:
            yield line("No fight yet.", Ink.FAINT)
        elif fight.stage is Stage.ENDED:
            if fight.winner:
                yield line(f"Won by the {fight.winner}.", SIDE_INKS[fight.winner])
            yield from wrap(f"Left standing: {listed(standing(state, fight)) or 'nobody'}.", width)
        else:
            seats = fight.parked.seats if fight.parked else state.present
            yield from _line_up([who for who in map(state.find, seats) if who], width)

    def _members(self, width: int) -> Iterator[Line]:
        party, room = self.session.state.party, max(12, min(63, (width - _NAME) * 3 // 5))
        for who in party:
            marks = tuple(tracks(who, room))
            gap = " " * max(1, room + 1 - len(Line(marks).plain))
            notes = gap + ", ".join(self._notes(who))
            yield Line(((fit_name(who.name, _NAME), SIDE_INKS[who.side]), *marks, (notes, Ink.FAINT)))
        if not party:
            yield line("No party yet.", Ink.FAINT)

    def _notes(self, who: Combatant) -> Iterator[str]:
        state = self.session.state
        if not who.is_up:
            yield who.status
        if state.is_frozen(who):
            yield f"frozen in {state.fights[who.fight].name}"
        yield from (effect.name for effect in who.effects)
        if not who.sheet.is_craft:
            yield f"Edge {who.edge}"
        if who.sheet.runes:
            yield f"energy {who.energy}"
        yield from purse(who)

    @property
    def _chosen(self) -> Fight:
        if self._list.item is None:
            raise Refusal("there is no fight yet")
        return self._list.item

    def _chosen_name(self) -> str:
        """A command knows a fight by its name, and takes the latest that bears it."""
        fight = self._chosen
        if named(self.session.state, fight.name) != fight:
            raise Refusal(f"a later fight is also called {fight.name}; rename that one first")
        return fight.name

    def on_option_list_option_selected(self) -> None:
        fight = self._chosen
        if fight.stage is Stage.ENDED:
            raise Refusal(f"{fight.name} is over; the history tells it")
        if fight.parked:
            self.write(f"fight {quote(fight.name)}")
        self.action_leave()

    def action_new(self) -> None:
        self.write("fight ")

    def action_rest(self) -> None:
        self.write("rest ")

    def action_party(self) -> None:
        self.write("party")

    def action_rename(self) -> None:
        old = self._chosen_name()

        def rename(new: str) -> None:
            if new != old:
                self.write(f"rename fight {quote(old)} {quote(new)}")

        self.app.push_screen(Prompt("Rename the fight", rename, old))

    def action_delete(self) -> None:
        self.write(f"delete fight {quote(self._chosen_name())}")
