"""A fight's charts and totals, a tab each."""

from collections.abc import Callable

from app.campaign.history import History
from app.drawing.pane_names import PaneName
from app.drawing.scrolling import Scroll
from app.drawing.text import Ink, Line, fit
from app.panes import totals as totals_pane
from app.panes.charts import CHART_KINDS, Chart
from app.panes.layout import FRAME, Box, Picture, Placed, between
from app.panes.log import Log
from app.reports.scope import Scope, scopes
from app.reports.series import course
from app.reports.totals import Totals, totals
from app.screens.page import STEPS, Page

_TABS = (*(kind.name for kind in CHART_KINDS), "Totals")
_TALLEST_PLOT, _LEAST_LOG, _WIDEST_KEY = 38, 4, 26


class ChartsPage(Page):
    def __init__(
        self, history: History, fight: int, at: int | None = None, go_to: Callable[[int], None] | None = None
    ) -> None:
        """The cursor starts `at` an entry. With `go_to`, Enter leaves and hands over the cursor's entry."""
        super().__init__()
        self._history, self._go_to, self._course = history, go_to, course(history, fight)
        self._charts = [Chart(history, self._course, kind) for kind in CHART_KINDS]
        self._tab = next(
            (place for place, chart in enumerate(self._charts) if chart.charted), len(CHART_KINDS)
        )
        self._entry = at or self._course.last
        self._log, self._scroll = Log(history), Scroll()
        self._scopes, self._scope = scopes(history, fight), 0
        self._totals: dict[Scope, list[Totals]] = {}

    @property
    def _chart(self) -> Chart | None:
        return self._charts[self._tab] if self._tab < len(self._charts) else None

    def _heading(self, width: int) -> Line:
        tabs = [
            (f" {place + 1} {name} ", Ink.BANNER if place == self._tab else Ink.PLAIN)
            for place, name in enumerate(_TABS)
        ]
        room = max(0, width - len(Line(tuple(tabs)).plain) - 3)
        return Line(((f" {fit(self._scopes[0].title, room).rstrip()}  ", Ink.ACCENT), *tabs))

    def _hints(self) -> dict[str, str]:
        if self._chart is None:
            following = self._scopes[(self._scope + 1) % len(self._scopes)]
            return {"Tab": "chart", "s": f"show {following.title}", "↑↓": "scroll", "Esc": "back"}
        hints = {"Tab": "chart", "←→": "action", "[ ]": "round", "↑↓": "who"}
        return hints | ({"Enter": "go there"} if self._go_to else {}) | {"Esc": "back"}

    def picture(self, width: int, height: int) -> Picture:
        foot = self.foot(width, self._hints())[0 if self.notice else 1 :]
        area = between(width, height, foot)
        placed = self._place_chart(self._chart, area) if self._chart else self._place_totals(area)
        return Picture(self._heading(width), placed, foot)

    def _place_chart(self, chart: Chart, area: Box) -> list[Placed]:
        if not chart.charted:
            return [Placed("plot", area, chart.plot(self._entry, *area.inner))]
        room = max(1, min(_TALLEST_PLOT, area.height - _LEAST_LOG) - FRAME)
        top, below = area.top(chart.fitting_height(room) + FRAME)
        plot, key = top.left(top.width - min(_WIDEST_KEY, top.width // 4))
        entry = self._log.cursor = self._cursor(chart)
        return [
            Placed("plot", plot, chart.plot(entry, *plot.inner)),
            Placed("key", key, chart.key(entry, *key.inner)),
            Placed(PaneName.LOG, below, self._log.draw("Log", *below.inner, entry, focused=True)),
        ]

    def _place_totals(self, area: Box) -> list[Placed]:
        scope = self._scopes[self._scope]
        if scope not in self._totals:
            self._totals[scope] = totals(self._history, scope)
        drawing = totals_pane.draw(f"Totals: {scope.title}", self._totals[scope], self._scroll, *area.inner)
        return [Placed("totals", area, drawing)]

    def _cursor(self, chart: Chart) -> int:
        return chart.actions[chart.place_of(self._entry)]

    def press(self, key: str, character: str | None) -> None:
        chart = self._chart
        if key in ("tab", "shift+tab"):
            self._tab = (self._tab + (1 if key == "tab" else -1)) % len(_TABS)
        elif character in [str(place + 1) for place in range(len(_TABS))]:
            self._tab = int(character) - 1
        elif character == "s":
            self._scope = (self._scope + 1) % len(self._scopes) if chart is None else self._scope
            self._tab = len(CHART_KINDS)
        elif key == "enter":
            self.leave()
            if chart and self._go_to:
                self._go_to(self._cursor(chart))
        elif key == "escape" or character == "q":
            self.leave()
        elif chart:
            self._move(chart, key, character)
        else:
            self._scroll.top += STEPS.get(key, 0)

    def _move(self, chart: Chart, key: str, character: str | None) -> None:
        entry, starts = self._cursor(chart), self._course.rounds.values()
        if key in ("left", "right", "home", "end"):
            place = chart.place_of(entry) + {**STEPS, "left": -1, "right": 1}[key]
            self._entry = chart.actions[max(0, min(len(chart.actions) - 1, place))]
        elif character == "[":
            self._entry = max((start for start in starts if start < entry), default=entry)
        elif character == "]":
            self._entry = min((start for start in starts if start > entry), default=self._course.last)
        elif key in STEPS:
            chart.choose(chart.chosen + STEPS[key])

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        if self._chart and isinstance(picked.subject, int):
            if placed.name == "key":
                self._chart.choose(picked.subject)
            else:
                self._entry = picked.subject
