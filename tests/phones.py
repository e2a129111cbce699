"""The players' page served on loopback, and a stand-in for a phone that speaks to it without a browser."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count
from urllib.parse import urlsplit

import aiohttp

from app.sharing.address import Address
from app.sharing.room import Room
from app.sharing.server import Server

_KEYS = count(1)


@asynccontextmanager
async def serving(table, port=0, faults=None):
    """Unless a list is given for them, a fault fails the test."""
    found = [] if faults is None else faults
    server = Server(Room(table.session, lambda _: None, found.append), Address("127.0.0.1", port))
    running = asyncio.create_task(server.run())
    try:
        yield server
    finally:
        server.stop()
        await running
    assert faults is not None or found == []


def origin(link):
    return f"http://{urlsplit(link).netloc}"


class Phone:
    def __init__(self, socket, key):
        self.socket, self.key, self.view, self.heard = socket, key, {}, []

    @classmethod
    async def connect(cls, client: aiohttp.ClientSession, link, hero=None, key=None):
        phone = cls(await client.ws_connect(f"{link}live", origin=origin(link)), key or f"{next(_KEYS):032x}")
        await phone.say("hello", phone=phone.key)
        await phone.until("fight")
        if hero:
            await phone.say("pick", hero=hero)
            await phone.until("hero")
        return phone

    async def say(self, do, **fields):
        await self.socket.send_json({"do": do, **fields})

    async def answer(self, do, **fields):
        await self.say(do, roll=self.view["roll"]["number"], **fields)

    async def until(self, part):
        """The next news of this part of the view."""
        async with asyncio.timeout(10):
            while True:
                self.heard.append(await self.socket.receive_str())
                news = json.loads(self.heard[-1])
                self.view |= news
                if part in news:
                    return news[part]

    async def is_dropped(self):
        async with asyncio.timeout(10):
            async for _ in self.socket:
                pass
        return self.socket.closed
