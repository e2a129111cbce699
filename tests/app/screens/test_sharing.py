"""The game master's side of sharing."""

import socket
import subprocess
import sys

import aiohttp
import pytest
import segno

from app.screens import share
from app.screens.tracker import Tracker
from app.sharing import address
from tests.phones import Phone


def is_free(server):
    address.listen(server.address).close()
    return True


async def test_the_link_and_its_whole_code_fit_the_smallest_screen(table, sit, monkeypatch):
    longest = address.Address("192.168.100.100", 65535)
    monkeypatch.setattr("app.sharing.server.reachable_at", lambda _: [longest])
    async with sit(Tracker(table("add Wren").session, first="share 127.0.0.1:0"), (80, 24)) as gm:
        await gm.sees("http://192.168.100.100:65535/")
        await gm.sees("Wren")
        link, lines = share.servers[gm.app].links()[0], gm.screen.splitlines()
        assert link in gm.screen
        code = gm.app.screen.query_one("#code").region
        drawn = [line[code.x : code.right] for line in lines[code.y : code.bottom]]
        rows = [[int(cell in dark) for cell in line] for line in drawn for dark in ("▀█", "▄█")]
        wanted = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
        assert rows[: len(wanted)] == wanted


async def test_the_game_master_sees_who_holds_a_hero_and_can_release_them(table, sit):
    async with sit(table("add Wren", "add Setzer")) as gm, aiohttp.ClientSession() as client:
        await gm.type(":share 127.0.0.1:0⏎")
        server = share.servers[gm.app]
        link = server.links()[0]
        wren = await Phone.connect(client, link, "Wren")
        await gm.sees("Wren is now played from 127.0.0.1")
        await gm.type("r")
        assert await wren.until("hero") is None
        await gm.type("r")
        await gm.sees("no phone holds Wren")
        await gm.type("d")
        await gm.sees("The players are asked")
        await gm.press("ctrl+n")
        assert await wren.is_dropped()
        await gm.sees(server.links()[0])
        assert link not in gm.screen
        await gm.type("⎋")
        await gm.sees("0 phones")
        assert gm.on_the_board
        await gm.type(":share off⏎")
        await gm.sees("no longer shared")
        assert is_free(server)


async def test_quitting_stops_the_server(table, sit):
    async with sit(table) as gm:
        await gm.type(":share 127.0.0.1:0⏎")
        server = share.servers[gm.app]
    assert is_free(server)


async def test_a_bare_share_asks_for_every_network(table, sit, monkeypatch):
    asked = []

    def on_loopback_instead(wanted):
        asked.append(wanted)
        return socket.create_server(("127.0.0.1", 0))

    monkeypatch.setattr("app.sharing.server.listen", on_loopback_instead)
    async with sit(table) as gm:
        await gm.type(":share⏎⎋:share⏎")
        await gm.sees("http://")
    assert asked == [("0.0.0.0", address.DEFAULT_PORT)]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("share off", "nothing is being shared"),
        ("share den", "HOST:PORT"),
        ("share 127.0.0.1:{}", "is in use"),
    ],
)
async def test_what_cannot_be_done_is_refused_plainly(table, sit, line, saying):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with sit(table) as gm:
            await gm.type(f":{line.format(taken.getsockname()[1])}⏎")
            assert saying in gm.screen
            assert gm.app not in share.servers


def test_start_up_does_not_import_the_server():
    check = (
        "import sys, app.shell.opening, app.language.verb as verbs; verbs.vocabulary();"
        "print([name for name in sys.modules if name.startswith(('aiohttp', 'segno', 'app.sharing'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"


async def test_the_game_master_is_asked_first_for_those_without_a_phone(table, sit):
    table("add Wren", "add Setzer", "add Guard", "dice party real")
    async with sit(table) as gm, aiohttp.ClientSession() as client:
        await gm.type(":share 127.0.0.1:0⏎⎋")
        wren = await Phone.connect(client, share.servers[gm.app].links()[0], "Wren")
        await gm.type("b⏎")
        await wren.until("roll")
        assert "Setzer (9 dice)  Wren (8 dice, on a phone)" in gm.screen
        await gm.type("2⏎")
        assert [each.owner for each in table.session.questions] == ["Wren"]
        assert "Waiting for Wren's phone" in gm.screen


@pytest.mark.parametrize("keys", ["⏎", "3⏎"])
async def test_a_key_meant_for_the_roll_that_a_phone_just_took_leaves_the_next(table, sit, monkeypatch, keys):
    monkeypatch.setattr("app.console.asking._REACTION_SECONDS", 60)
    table("add Wren", "add Guard", "dice party real")
    async with sit(table) as gm, aiohttp.ClientSession() as client:
        await gm.type(":share 127.0.0.1:0⏎⎋")
        wren = await Phone.connect(client, share.servers[gm.app].links()[0], "Wren")
        await gm.type(":Guard: attack Wren hits=4⏎")
        await wren.until("roll")
        await wren.answer("hits", hits=0)
        await gm.sees("Resist: Wren")
        await gm.type(keys)
        assert "Resist: Wren" in gm.screen
        await gm.type(keys)
        assert table.session.waiting is None
