"""The one path of a command: line, rules, campaign file, and only then the caller."""

import os
import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from app import home
from app.campaign.entry import Entry
from app.campaign.history import History
from app.language.outcomes import Done, Outcome, Request, Resolved, Save, Step
from app.language.play import resolve
from content import loader, writer
from rules.dice.dice import Answer
from rules.library.library import Library
from rules.sheets.items import Item
from rules.state.events import Kind
from rules.state.state import State


class Session:
    def __init__(self, path: Path, content: Sequence[Path] | None = (), seed: int | None = None) -> None:
        """`content` is added over the user's own. With None, only the shipped content is used."""
        self.start_afresh(content, seed)
        self.history = History(path, lambda: self.library.rules)

    def start_afresh(self, content: Sequence[Path] | None, seed: int | None = None) -> None:
        self.content = content
        self.seed = os.urandom(6).hex() if seed is None else str(seed)
        self.__dict__.pop("_loaded", None)

    def _paths(self) -> list[Path]:
        return [] if self.content is None else home.content_paths(self.content)

    @cached_property
    def _loaded(self) -> tuple[Library, list[str], object]:
        stamps = loader.stamps(self._paths())
        return (*loader.load(self._paths()), stamps)

    def reload_content(self) -> bool:
        """Take up content files that have changed, and say whether any had."""
        changed = self._loaded[2] != loader.stamps(self._paths())
        if changed:
            del self._loaded
        return changed

    @property
    def library(self) -> Library:
        return self._loaded[0]

    @property
    def problems(self) -> list[str]:
        return self._loaded[1]

    @property
    def state(self) -> State:
        return self.history.state

    def foresee(self, line: str) -> Outcome | None:
        """What the line would do, without doing it. If it needs dice, its Forecast is raised."""
        return resolve(self.history, self.library, line, self._salt(), foresee=True)

    def play(self, line: str, answers: Sequence[Answer] = (), *, ask: bool = False) -> Done | Request | None:
        """Carry out a line. With `ask`, RollNeeded is raised for each real roll not yet answered."""
        outcome = resolve(self.history, self.library, line, self._salt(), answers, ask=ask)
        match outcome:
            case Resolved():
                entry = self.entry_for(line, outcome)
                self.history.append(entry, outcome.scene.state)
                return Done(entry)
            case Step(steps):
                return Done(self.history.step(steps), "Undid" if steps < 0 else "Redid")
            case Save(item, replace):
                return self.save(item, replace=replace)
        return outcome

    def save(self, item: Item, *, replace: bool) -> Done:
        self.reload_content()
        file = writer.save(self.library, item, home.content(), replace=replace)
        self.reload_content()
        return Done(None, f"Saved {item.name} to {file}")

    def _salt(self) -> str:
        return f"{self.seed}/{self.history.revision}"

    def entry_for(self, line: str, resolved: Resolved) -> Entry:
        scene = resolved.scene
        ending = any(event.kind is Kind.FIGHT_ENDED for event in scene.events)
        state = resolved.before if ending else scene.state
        return Entry(
            number=self.history.head + 1,
            line=line.strip(),
            base=resolved.base,
            fight=state.world.fight,
            round=state.turn.round,
            clock=state.world.clock,
            at=int(time.time()),
            events=tuple(scene.events),
            rolls=tuple(scene.rolls),
            roles=scene.roles,
            resolved=resolved.line if resolved.line != line else None,
            salt=scene.dice.salt if scene.rolls else "",
            answers=tuple(scene.dice.answers.values()),
        )
