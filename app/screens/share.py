"""`share`: starting and stopping the players' page from the game master's app."""

from weakref import WeakKeyDictionary

from app.drawing.text import Ink
from app.language.outcomes import Request
from app.reports.english import counted
from app.screens.sharing import SharingScreen
from app.screens.tracker import Tracker
from app.sharing.address import EVERYWHERE, Address, parse
from app.sharing.room import Room
from app.sharing.server import Server
from rules.refusal import Refusal

servers = WeakKeyDictionary[Tracker, Server]()


def grant(tracker: Tracker, request: Request) -> None:
    match request.words:
        case ("off",):
            _running(tracker).stop()
            del servers[tracker]
            tracker.fight.console.asking.on_phones = tuple
            _show_phones(tracker, "The players' page is no longer shared.")
        case ("new",):
            _running(tracker).change_link()
            _show_link(tracker)
            _show_phones(tracker, "The old link no longer works, and every hero is free.")
        case ("release", name):
            _release(tracker, name)
        case ("at", written):
            _start(tracker, parse(written))
        case _ if tracker in servers:
            _show_link(tracker)
        case _:
            _start(tracker, None)


def _running(tracker: Tracker) -> Server:
    if tracker not in servers:
        raise Refusal("nothing is being shared; share starts it")
    return servers[tracker]


def _start(tracker: Tracker, address: Address | None) -> None:
    def failed(fault: Exception) -> None:
        with tracker.guarded():
            raise fault

    old = servers.get(tracker)
    if old and old.address != address:
        raise Refusal(f"the page is shared at {old.address} already; share off stops it")
    if old is None:
        room = Room(tracker.session, lambda news: _show_phones(tracker, news), failed)
        asking = tracker.fight.console.asking
        asking.on_phones, room.before_an_answer = room.connected, asking.before_a_phone_answers
        servers[tracker] = server = Server(room, address or Address(EVERYWHERE, room.claims.port))
        tracker.run_worker(server.run(), name="share")
    _show_phones(tracker, "")
    _show_link(tracker)


def _release(tracker: Tracker, name: str) -> None:
    room = _running(tracker).room
    held = next((each for each in room.holders() if each.hero.name == name and each.claim), None)
    if held is None:
        raise Refusal(f"no phone holds {name}")
    room.release(held.hero)
    _show_phones(tracker, f"{name} is free for another phone to pick.")


def _show_link(tracker: Tracker) -> None:
    if not isinstance(tracker.screen, SharingScreen):
        tracker.push_screen(SharingScreen(tracker, servers[tracker]))


def _show_phones(tracker: Tracker, news: str) -> None:
    server = servers.get(tracker)
    tracker.fight.badge = (counted(len(server.room.phones), "phone"), Ink.GOOD) if server else None

    def show() -> None:
        if isinstance(tracker.screen, SharingScreen):
            tracker.screen.take_stock()
        if news:
            tracker.tell(news, Ink.GOOD)

    tracker.soon(show)
