"""The campaign's fights, and its party."""

from collections.abc import Sequence

from app.drawing.text import SIDE_INKS, Ink, Line, Span, fit, fit_name, line
from app.language.tokens import quote
from app.panes.damage import tracks
from app.panes.layout import FRAME, Picture, between
from app.reports.sentences import listed
from app.screens.chooser import Chooser
from app.screens.fight import FightPage
from rules.calendar import date
from rules.campaign.fights import round_of, standing
from rules.refusal import Refusal
from rules.state.combatant import Combatant
from rules.state.fight import CAMP, Fight, Stage

_NAME = 14


class FightsPage(Chooser[Fight]):
    def __init__(self, fight: FightPage) -> None:
        self._fight, self._state = fight, fight.history.state
        current = self._state.world.fight
        fights = [each for each in self._state.fights.values() if each.id != CAMP]
        used = (each for each in fights if not each.parked or each.parked.seats)
        super().__init__(
            sorted(used, key=lambda each: (each.id != current, each.stage is Stage.ENDED, -each.id))
        )

    def label(self, item: Fight, width: int) -> Sequence[Span]:
        number = round_of(self._state, item)
        stage = (
            ("ended", Ink.FAINT)
            if item.stage is Stage.ENDED
            else ("paused", Ink.WARM)
            if item.parked
            else ("current", Ink.GOOD)
        )
        return (
            (fit(item.name, min(28, width // 4)), Ink.STRONG),
            (f" {stage[0]:<8}", stage[1]),
            (f"{f'round {number}' if number else 'not started':<12}", Ink.PLAIN),
            (f"standing: {listed(standing(self._state, item)) or 'nobody'}", Ink.FAINT),
        )

    def _member(self, who: Combatant, width: int) -> Line:
        notes = [f"Edge {who.edge}"] * (not who.sheet.is_craft) + [f"energy {who.energy}"] * bool(
            who.sheet.runes
        )
        notes += [who.status] * (not who.is_up) + [effect.name for effect in who.effects]
        notes += [f"frozen in {self._state.fights[who.fight].name}"] * self._state.is_frozen(who)
        marks, room = tracks(who, min(63, width - _NAME - 24)), min(63, width - _NAME - 24)
        gap = " " * max(1, room + 1 - len(Line(tuple(marks)).plain))
        return Line(
            ((fit_name(who.name, _NAME), SIDE_INKS[who.side]), *marks, (gap + ", ".join(notes), Ink.FAINT))
        )

    def picture(self, width: int, height: int) -> Picture:
        foot = self.foot(
            width, {"↑↓": "choose", "Enter": "resume", "n": "new fight", "r": "rest", "Esc": "back"}
        )
        area = between(width, height, foot)
        party = [self._member(who, area.inner[0]) for who in self._state.party] or [
            line("No party yet.", Ink.FAINT)
        ]
        top, bottom = area.top(area.height - min(len(party) + FRAME, area.height // 2))
        placed = [self.listing("Fights", top), self.detail("Party", bottom, party)]
        title = f" {self._fight.history.file.path.stem}  {date(self._state.world.clock)}"
        return Picture(line(title, Ink.ACCENT), placed, foot)

    def choose(self, item: Fight) -> None:
        if item.stage is Stage.ENDED:
            raise Refusal(f"{item.name} is over; the history tells it")
        if item.parked:
            self._fight.write(f"fight {quote(item.name)}")
        self.leave()

    def press(self, key: str, character: str | None) -> None:
        if command := {"n": "fight ", "r": "rest "}.get(character or ""):
            self._fight.write(command)
            self.leave()
        else:
            super().press(key, character)
