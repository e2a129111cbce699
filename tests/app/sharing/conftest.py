from functools import partial

import aiohttp
import pytest

from tests.phones import Phone, serving


@pytest.fixture
async def client():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
async def server(table):
    table("add Wren", "add Setzer", "add Kael", "add Guard", "dice party real")
    async with serving(table) as running:
        yield running


@pytest.fixture
def link(server):
    return server.links()[0]


@pytest.fixture
def phone(client, link):
    """`await phone("Wren")` opens the page and picks that hero."""
    return partial(Phone.connect, client, link)
