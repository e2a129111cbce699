"""What sharing costs the game master, and how soon the phones follow."""

import asyncio
import multiprocessing
import shutil
import socket
import time
from contextlib import contextmanager
from random import Random
from statistics import mean, median

import aiohttp

from app.sharing.claims import Claims
from tests.phones import Phone
from tests.terminal import SKYRUNE, Terminal

CLIENTS = 20
# Each is the keys before a press, and the timed key.
KEYS = {"next": ("", "n"), "damage": ("d1", "\r")}


async def _listen(link, ready, last_heard):
    async def follow(phone):
        async for _ in phone.socket:
            last_heard.value = time.perf_counter()

    async with aiohttp.ClientSession() as client:
        phones = [await Phone.connect(client, link) for _ in range(CLIENTS)]
        for phone, hero in zip(phones, phones[0].view["heroes"], strict=False):
            await phone.say("pick", hero=hero["name"])
        ready.set()
        await asyncio.gather(*map(follow, phones))


def _phones(*arguments):
    asyncio.run(_listen(*arguments))


@contextmanager
def _shared(path):
    """The app with its phones. They have a process of their own, as they would have their own processors."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with Terminal([*SKYRUNE, path, "--share", address]) as terminal:
        terminal.wait_for(address)
        ready, last_heard = multiprocessing.Event(), multiprocessing.Value("d")
        link = f"http://{address}/{Claims(path).secret}/"
        phones = multiprocessing.Process(target=_phones, args=(link, ready, last_heard))
        phones.start()
        try:
            while not ready.is_set() and phones.is_alive():
                terminal.settle()
            terminal.send("\x1b")
            terminal.wait_for(f"{CLIENTS} phones")
            yield terminal, last_heard
        finally:
            phones.kill()
            phones.join()


def _press(terminal, before, key, pause):
    """Keys come at uneven gaps, so that some land while the phones are being told of the one before."""
    if before:
        terminal.send(before)
        terminal.read(3)
    terminal.settle(pause)
    pressed = time.perf_counter()
    terminal.send(key)
    terminal.read(30)
    return terminal.settle(0.02) - pressed


def measure(campaign, presses=60):
    """Yield each feature and its figure, for copies of this campaign. The two apps take turns."""
    alone_path, shared_path = (
        shutil.copy(campaign, campaign.with_stem(each)) for each in ("alone", "shared")
    )
    random = Random(1)
    with Terminal([*SKYRUNE, alone_path]) as alone, _shared(shared_path) as (shared, last_heard):
        for terminal in (alone, shared):
            terminal.settle(0.6)
        for name, keys in KEYS.items():
            times = {alone: [], shared: []}
            for _ in range(presses // 5):
                pauses = [random.uniform(0.001, 0.08) for _ in range(5)]
                for terminal, taken in times.items():
                    taken += [_press(terminal, *keys, pause) for pause in pauses]
            middle, average = (each(times[shared]) / each(times[alone]) for each in (median, mean))
            took = f"{median(times[shared]) * 1000:.1f} ms"
            yield f"{name}, {CLIENTS} phones", f"{took}, {middle:.2f}× unshared (mean {average:.2f}×)"
        delays = []
        for number in range(9):
            shared.send(f":say signal {number}")
            shared.settle(0.2)
            pressed = time.perf_counter()
            shared.send("\r")
            shared.settle(0.4)
            delays.append(last_heard.value - pressed)
        yield "key to the last phone", f"{max(delays) * 1000:.0f} ms, slowest of 9"
