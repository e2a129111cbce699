"""The secret, the checks and the limits. Every request goes to the test's own server, on loopback."""

import asyncio
import re
import socket
from importlib import resources
from types import SimpleNamespace

import aiohttp
import pytest

from app.sharing import address, limits
from app.sharing.address import Address
from app.sharing.room import Phone as Seat
from rules.refusal import Refusal
from tests.phones import Phone, origin


async def test_the_page_is_one_piece_that_may_load_nothing_else(client, link):
    for each in (link, link.rstrip("/")):
        async with client.get(each) as response:
            assert response.status == 200
            assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
            assert response.headers["Referrer-Policy"] == "no-referrer"
            assert "http://" not in await response.text()


@pytest.mark.parametrize("path", ["/", "/live", "/wrong/", "/wrong/live", "/{cut}/", "/{secret}/x", "/é"])
async def test_nothing_is_served_without_the_secret(client, server, link, path):
    secret = server.room.claims.secret
    async with client.get(origin(link) + path.format(secret=secret, cut=secret[:-1])) as response:
        assert (response.status, response.content_type) == (404, "text/plain")
        assert "does not work" in await response.text()


@pytest.mark.parametrize("headers", [{"Host": "elsewhere.test"}, {"Origin": "http://elsewhere.test"}])
async def test_another_sites_host_or_origin_is_refused(client, link, headers):
    async with client.get(link, headers=headers) as response:
        assert response.status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await client.ws_connect(f"{link}live", headers={"Origin": origin(link)} | headers)


async def test_a_socket_needs_an_origin_and_nothing_can_be_posted(client, link):
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await client.ws_connect(f"{link}live")
    async with client.post(link, data="next") as response:
        assert response.status == 405


@pytest.mark.parametrize(
    "text",
    [
        "next",
        "[]",
        '{"do": "play", "line": "next"}',
        '{"do": "hits", "roll": 1, "hits": -1}',
        '{"do": "hits", "roll": 1, "hits": "2"}',
        '{"do": "hits", "roll": 1, "hits": 1, "who": 2}',
        '{"do": "hello", "phone": "%s"}' % ("a" * 32),
        '{"do": "pick", "hero": "%s"}' % ("a" * limits.MESSAGE_BYTES),
    ],
    ids=range(8),
)
async def test_a_bad_message_ends_its_connection_and_changes_nothing(table, phone, text):
    wren = await phone("Wren")
    table.session.play("Guard: attack Wren hits=4", ask=True)
    before = (table.history.head, table.session.waiting)
    await wren.socket.send_str(text)
    assert await wren.is_dropped()
    assert (table.history.head, table.session.waiting) == before


async def test_a_phone_that_talks_too_fast_is_dropped_and_the_others_are_not(table, phone):
    quiet, noisy = await phone(), await phone()
    for _ in range(2 * limits.MESSAGES_AT_ONCE):
        await noisy.say("ping")
    assert await noisy.is_dropped()
    table("say Onward")
    assert "Onward" in str(await quiet.until("story"))


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_FROM_ONE_DEVICE"])
async def test_connections_are_limited_and_a_place_comes_free_again(server, phone, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    first, _ = await phone(), await phone()
    with pytest.raises(aiohttp.ClientError):
        await phone()
    await first.socket.close()
    assert (await phone()).view["fight"]


async def test_a_connection_that_says_nothing_is_closed(server, phone, monkeypatch):
    greeted = await phone()
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    reader, writer = await asyncio.open_connection(*server.address)
    async with asyncio.timeout(10):
        assert await reader.read() == b""
    writer.close()
    await greeted.say("ping")
    assert await greeted.until("pong")


def test_an_allowance_takes_a_burst_and_then_a_steady_rate(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "monotonic", lambda: clock.now)
    allowance = limits.Allowance(2, 3, _checked=0)
    assert [allowance.take() for _ in range(4)] == [True, True, True, False]
    clock.now = 1.0
    assert [allowance.take() for _ in range(3)] == [True, True, False]


async def test_nothing_queues_for_a_phone_that_does_not_read():
    seat = Seat("slow")
    for number in range(1000):
        seat.show({"fight": str(number), "story": "[]"})
    assert await seat.news() == '{"fight":999,"story":[]}'


async def test_a_new_link_shuts_out_the_old_one_and_frees_every_hero(client, server, link, phone):
    wren = await phone("Wren")
    server.change_link()
    assert await wren.is_dropped()
    async with client.get(link) as response:
        assert response.status == 404
    assert (await Phone.connect(client, server.links()[0], key=wren.key)).view["hero"] is None


async def test_a_port_in_use_is_refused_plainly_and_stopping_frees_it(server):
    with pytest.raises(Refusal, match=f"port {server.address.port} is in use"):
        address.listen(server.address)
    server.stop()
    address.listen(server.address).close()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("127.0.0.1:80", ("127.0.0.1", 80)),
        ("localhost:0", ("127.0.0.1", 0)),
        ("9000", ("0.0.0.0", 9000)),
        (":9000", ("0.0.0.0", 9000)),
        ("[::1]:9000", ("::1", 9000)),
    ],
)
def test_an_address_is_read(text, meant):
    assert address.parse(text) == meant


@pytest.mark.parametrize(
    ("text", "saying"),
    [("table", "HOST:PORT"), ("127.0.0.1", "HOST:PORT"), (":70000", "0 to 65535"), ("den:80", "not an IP")],
)
def test_a_bad_address_is_refused(text, saying):
    with pytest.raises(Refusal, match=saying):
        address.parse(text)


def test_the_link_names_the_home_network_first(monkeypatch):
    def adapters(*hosts):
        ips = [SimpleNamespace(ip=host, is_IPv6=not isinstance(host, str)) for host in hosts]
        monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
        return [each.host for each in address.reachable_at(Address(address.EVERYWHERE, 1))]

    assert adapters("127.0.0.1", "172.17.0.1", ("::1", 0, 0), "192.168.1.20") == [
        "192.168.1.20",
        "172.17.0.1",
    ]
    assert adapters("127.0.0.1") == ["127.0.0.1"]


def test_an_address_of_another_computer_is_refused_plainly(monkeypatch):
    def refuse(*_, **__):
        raise OSError(address.errno.EADDRNOTAVAIL, "")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(Refusal, match="not an address of this computer"):
        address.listen(Address("192.168.1.99", 1))


def test_the_manual_states_each_limit():
    page = (resources.files("app.manual") / "sharing.md").read_text(encoding="utf-8")
    stated = sorted(map(int, re.findall("[0-9]+", page.partition("| What | Limit |")[2])))
    assert stated == sorted(value for name, value in vars(limits).items() if name.isupper())
