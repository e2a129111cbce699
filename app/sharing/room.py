"""The phones at one table: what each is told, and the little that each may do."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from app.language.outcomes import Done
from app.reports.players import Showing, showing
from app.session.session import Session
from app.sharing import fight_view, hero_view, messages, rolls
from app.sharing.claims import Claim, Claims
from app.sharing.story import Story
from rules.dice.dice import RollKey
from rules.state.combatant import Combatant

# The game master's screen paints first, and a burst of keys is sent as one change.
_GATHER_SECONDS = 0.05


def _encoded(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(eq=False)
class Phone:
    """One open page. It is sent only those parts of its view that have changed."""

    device: str
    key: str = ""  # Empty until it has said hello.
    _view: dict[str, str] = field(default_factory=dict)
    _unsent: dict[str, str] = field(default_factory=dict)
    _has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, parts: dict[str, str]) -> None:
        for name, part in parts.items():
            if self._view.get(name) != part:
                self._view[name] = self._unsent[name] = part
                self._has_news.set()

    def reply(self, name: str, value: object) -> None:
        self._unsent[name] = _encoded(value)
        self._has_news.set()

    async def news(self) -> str:
        await self._has_news.wait()
        self._has_news.clear()
        parts, self._unsent = self._unsent, {}
        return "{" + ",".join(f'"{name}":{part}' for name, part in sorted(parts.items())) + "}"


class Holder(NamedTuple):
    hero: Combatant
    claim: Claim | None
    connected: bool


class Room:
    def __init__(
        self, session: Session, changed: Callable[[str], None], failed: Callable[[Exception], None]
    ) -> None:
        """`changed` is called when a phone has done something, with any news for the game master."""
        self.session, self.claims = session, Claims(session.history.file.path)
        self.phones: list[Phone] = []
        self.before_an_answer: Callable[[], None] = lambda: None
        self._changed, self._failed = changed, failed
        self._story = Story()
        self._answered: dict[int, RollKey] = {}  # Each hero's roll whose dice are yet to be shown.
        self._due: asyncio.TimerHandle | None = None

    @contextmanager
    def following(self) -> Iterator[None]:
        stop = self.session.listen(self._session_changed)
        try:
            yield
        finally:
            stop()
            if self._due:
                self._due.cancel()

    def holders(self) -> list[Holder]:
        keys = {phone.key for phone in self.phones}
        claims = ((hero, self.claims.on(hero)) for hero in hero_view.heroes(self.session.state))
        return [Holder(hero, claim, claim is not None and claim.phone in keys) for hero, claim in claims]

    def connected(self) -> set[int]:
        return {each.hero.id for each in self.holders() if each.connected}

    def release(self, hero: Combatant) -> None:
        self.claims.release(hero)
        self._publish_soon()

    def start_afresh(self) -> None:
        self.claims.start_afresh()
        self.phones.clear()

    def leave(self, phone: Phone) -> None:
        if phone in self.phones:
            self.phones.remove(phone)
            self._changed("")

    def hear(self, phone: Phone, message: messages.Message) -> None:
        with self._reporting(phone):
            match message:
                case messages.Hello():
                    phone.key = message.phone
                    self.phones.append(phone)
                    self._changed("")
                    self._publish_soon()
                case messages.Ping():
                    phone.reply("pong", True)
                case messages.Pick():
                    self._pick(phone, message.hero)
                case messages.Hits() | messages.Choose():
                    self._answer(phone, message)

    @contextmanager
    def _reporting(self, phone: Phone | None = None) -> Iterator[None]:
        """A fault is for the game master to read: its words might name a secret."""
        try:
            yield
        except Exception as fault:
            self._failed(fault)
            if phone:
                phone.reply("notice", "That did not work. Your game master's screen says why.")

    def _hero_of(self, phone: Phone) -> Combatant | None:
        held = (each for each in self.holders() if each.claim and each.claim.phone == phone.key)
        return next((each.hero for each in held), None)

    def _pick(self, phone: Phone, name: str) -> None:
        hero = hero_view.offered(showing(self.session.history)).get(name)
        if self._hero_of(phone):
            phone.reply("notice", "You have a hero already. Your game master can release them.")
        elif hero is None or self.claims.on(hero):
            phone.reply("notice", "That hero is not free.")
        else:
            self.claims.give(hero, phone.key, phone.device)
            self._changed(f"{hero.name} is now played from {phone.device}.")
            self._publish_soon()

    def _answer(self, phone: Phone, message: messages.Hits | messages.Choose) -> None:
        hero = self._hero_of(phone)
        question = rolls.open_for(self.session, hero) if hero else None
        if hero is None or question is None or question.number != message.roll:
            if self._due:
                self.publish()  # So that the roll closes as the notice opens.
            phone.reply("notice", "Too late: that roll is no longer open.")
            return
        if message.do in ("hits", "roll"):
            self._answered[hero.id] = question.key
        self.before_an_answer()
        if objection := rolls.answer(self.session, question, message):
            self._answered.pop(hero.id, None)
            phone.reply("notice", objection)
        else:
            self._changed("")

    def _session_changed(self, done: Done | None) -> None:
        if self._answered:
            with self._reporting():
                self._show_dice(done)
        self._publish_soon()

    def _show_dice(self, done: Done | None) -> None:
        """Of rolls asked together, one may be made only once the others are in."""
        waiting = self.session.waiting
        made = waiting.so_far if waiting else done.entry.rolls if done and done.entry else ()
        for phone in self.phones:
            hero = self._hero_of(phone)
            if hero and hero.id in self._answered and (roll := rolls.find(made, self._answered[hero.id])):
                phone.reply("rolled", rolls.result(roll))
        self._answered = {
            hero: key for hero, key in self._answered.items() if waiting and not rolls.find(made, key)
        }

    def _publish_soon(self) -> None:
        if self.phones and self._due is None:
            self._due = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self.publish)

    def publish(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = None
        with self._reporting():
            shown = showing(self.session.history)
            awaited = {question.who for question in self.session.questions}
            offered = hero_view.offered(shown)
            common = {
                "fight": _encoded(fight_view.fight(shown, awaited)),
                "story": _encoded(self._story.told(shown, self.session.history)),
                "heroes": _encoded(
                    [{"name": name, "free": not self.claims.on(hero)} for name, hero in offered.items()]
                ),
            }
            held = {each.claim.phone: each.hero for each in self.holders() if each.claim and each.connected}
            own = {key: self._own(shown, hero) for key, hero in held.items()}
            for phone in self.phones:
                phone.show(common | own.get(phone.key, {"hero": "null", "roll": "null"}))

    def _own(self, shown: Showing, hero: Combatant) -> dict[str, str]:
        question = rolls.open_for(self.session, hero)
        return {
            "hero": _encoded(hero_view.sheet(shown, hero, self.session.library)),
            "roll": _encoded(rolls.asked(self.session, shown, question) if question else None),
        }
