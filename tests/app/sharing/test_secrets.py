"""Non-interference, over every message that the server sends."""

import asyncio

import pytest

from app.sharing import limits, room
from tests.phones import Phone, serving
from tests.twins import Twins


async def caught_up(server, phone):
    """All that the phone has been sent since the last time."""
    server.room.publish()
    await asyncio.sleep(0)
    await phone.say("ping")
    await phone.until("pong")
    heard, phone.heard = phone.heard, []
    return heard


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 10_000)
    monkeypatch.setattr(room, "_GATHER_SECONDS", 0.001)


@pytest.mark.parametrize(("seed", "hero"), [(10, "Setzer"), (12, "Kael")])
async def test_secrets_change_no_byte_that_a_phone_is_sent(open_table, monkeypatch, client, seed, hero):
    twins = Twins(open_table, monkeypatch, seed)
    async with serving(twins.plain) as plain, serving(twins.haunted) as haunted:
        servers = (plain, haunted)
        pages = [await (await client.get(each.links()[0])).read() for each in servers]
        assert pages[0] == pages[1]
        phones = [await Phone.connect(client, each.links()[0], hero) for each in servers]
        monkeypatch.setattr(room, "_GATHER_SECONDS", 3600)
        rolls = 0
        for table in (twins.plain, twins.haunted):
            table("dice party real")
        for line in twins.play(60, [f"{{a}}: attack {hero} !", f"roll {hero} dodge+3"] * 8, ask=True):
            heard = [await caught_up(*pair) for pair in zip(servers, phones, strict=True)]
            assert heard[0] == heard[1], line
            rolls += bool(phones[0].view["roll"])
    assert rolls


async def test_a_pending_roll_tells_nothing_of_the_foe_or_its_dice(open_table, client):
    heard = []
    for name, foe, hits in (("a", "Guard", 2), ("b", "Dragon", 3)):
        table = open_table(name=name)("add Wren", f"add {foe} hidden", f"set {foe} weapons=Dagger")
        async with serving(table("dice party real")) as server:
            wren = await Phone.connect(client, server.links()[0], "Wren")
            table.session.play(f"{foe}: attack Wren hits={hits}", ask=True)
            await wren.until("roll")
            await wren.answer("hits", hits=1)
            assert (await wren.until("roll"))["title"] == "Resist"
            heard.append(wren.heard)
    assert heard[0] == heard[1]
