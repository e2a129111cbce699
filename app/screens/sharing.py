"""The link to the players' page, its QR code, and who holds each hero."""

from collections.abc import Iterator
from ipaddress import ip_address
from itertools import zip_longest
from typing import ClassVar
from urllib.parse import urlsplit

import segno
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from app.drawing.text import Ink, Span, fit
from app.language.tokens import quote
from app.reports.english import counted
from app.screens.base import BACK
from app.screens.commanding import CommandingScreen
from app.screens.screen_keys import binding
from app.screens.tracker import Tracker
from app.screens.widgets.inks import inked
from app.screens.widgets.picker import Picker
from app.sharing.room import Holder
from app.sharing.server import Server
from rules.sheets.values import Side

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_NAME = 12


def qr_code(text: str) -> list[str]:
    """Two rows of the code to a line, which makes its cells square and fits 24 lines."""
    rows = [list(row) for row in segno.make_qr(text, error="L").matrix_iter(border=4)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs]


class SharingScreen(CommandingScreen):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        binding("share.release"),
        binding("share.dice"),
        binding("share.address"),
        binding("share.new_link"),
        binding("share.stop"),
        BACK,
    ]

    def __init__(self, tracker: Tracker, server: Server) -> None:
        super().__init__("The players' page", tracker)
        self._server, self._chosen = server, 0
        self._link, self._code, self._advice = Static(id="link"), Static(id="code"), Static(id="advice")
        self._heroes = Picker[Holder](self._label)
        self._heroes.border_title = "Heroes"

    def body(self) -> ComposeResult:
        yield self._link
        yield Horizontal(self._code, Vertical(self._heroes, self._advice), classes="columns")

    @property
    def _real_dice(self) -> bool:
        return Side.PARTY in self.session.state.world.real_dice

    def take_stock(self) -> None:
        links = self._server.links()
        link = links[self._chosen % len(links)]
        self._link.update(Content(link))
        self._code.update(Content("\n".join(qr_code(link))))
        self._heroes.show(self._server.room.holders(), self._heroes.place)
        self._advice.update(inked(self.app, self._advise(link)))
        self.show_aside((f"{counted(len(self._server.room.phones), 'phone')} connected", Ink.GOOD))

    def _advise(self, link: str) -> Iterator[Span]:
        if ip_address(urlsplit(link).hostname or "").is_loopback:
            yield ("Only this computer can open this link.", Ink.WARM)
        else:
            yield ("Scan it on the same network. It is not encrypted.", Ink.FAINT)
        if self._real_dice:
            yield ("\nThe players are asked for their rolls.", Ink.FAINT)
        else:
            yield ("\nThe app rolls for the party. ", Ink.WARM)
            yield ("d", Ink.ACCENT)
            yield (" lets the players roll.", Ink.WARM)

    def _label(self, holder: Holder, _: int) -> list[Span]:
        name = (f"{fit(holder.hero.name, _NAME)} ", Ink.PARTY)
        if holder.claim is None:
            return [("  ", Ink.PLAIN), name, ("free", Ink.FAINT)]
        if holder.connected:
            return [("● ", Ink.GOOD), name, (holder.claim.device, Ink.PLAIN)]
        return [("○ ", Ink.WARM), name, ("away, ", Ink.WARM), (holder.claim.device, Ink.FAINT)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "address" or len(self._server.links()) > 1

    def action_release(self) -> None:
        if holder := self._heroes.item:
            self.write(f"share release {quote(holder.hero.name)}")

    def action_dice(self) -> None:
        self.write("dice party app" if self._real_dice else "dice party real")

    def action_address(self) -> None:
        self._chosen += 1
        self.take_stock()

    def action_new_link(self) -> None:
        self.write("share new")

    def action_stop(self) -> None:
        self.tracker.back_to_the_fight()
        self.fight.write("share off")
