"""The page in a real browser, against the game master's real app."""

import pytest

from app.screens import share
from tests.app.screens.conftest import sit  # noqa: F401
from tests.phones import origin, serving

PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}


@pytest.fixture
async def visit(browser):
    """Each visit is a device of its own. No page may fail, or ask anything of another host."""
    faults = []

    async def open_(link, hero=None, device=PHONE):
        page = await (await browser.new_context(**device, reduced_motion="reduce")).new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda each: each.url.startswith(origin(link)) or faults.append(each.url))
        await page.goto(link)
        if hero:
            await page.get_by_role("button", name=hero, exact=True).tap()
            await page.get_by_role("button", name=f"Play as {hero}").tap()
            await sees(page, ".hero-name", hero)
        return page

    yield open_
    assert faults == []


async def sees(page, place, text):
    await page.locator(place, has_text=text).first.wait_for()


async def enter(page, title, hits):
    await sees(page, "#roll h2", title)
    await page.locator("#roll").get_by_role("button", name=str(hits), exact=True).tap()
    await page.get_by_role("button", name=f"Send {hits} ").tap()


async def test_three_players_play_a_round(table, sit, visit):  # noqa: F811
    table("add Setzer", "add Brannoch", "add Maelis", "add Guard", "init Guard 1 keep", "dice party real")
    async with sit(table) as gm:
        await gm.type(":share 127.0.0.1:0⏎")
        link = share.servers[gm.app].links()[0]
        await gm.sees(link)
        setzer, brannoch, maelis = [await visit(link, name) for name in ("Setzer", "Brannoch", "Maelis")]
        await gm.sees("3 phones")

        await gm.type("⎋:start⏎")
        await enter(maelis, "Initiative", 0)
        await enter(setzer, "Initiative", 6)
        await sees(maelis, "#banner", "Waiting for Brannoch")
        await enter(brannoch, "Initiative", 4)
        await sees(setzer, "#banner", "Your turn")
        await sees(brannoch, "#banner", "You are next")

        await gm.type(":attack Guard defend=0 resist=0⏎")
        await setzer.get_by_role("button", name="Spend Edge").tap()
        await sees(setzer, "#roll", "Edge spent")
        await setzer.get_by_role("button", name="Roll for me").tap()
        # The toast for the typed initiative may still be up, but it shows no dice.
        await sees(setzer, "#toast:has(.faces)", "You rolled")
        assert await setzer.locator("#toast .hit").count() == table.roll("hits").result
        await sees(setzer, ".reserves", "3/4")

        await gm.type(":next⏎:attack Guard defend=9 !⏎")
        await sees(brannoch, "#roll h2", "Attack")
        await brannoch.reload()
        await sees(brannoch, "#banner", "Your turn")
        await enter(brannoch, "Attack", 2)
        await sees(brannoch, "#toast", "You rolled 2 hits")
        assert table.roll("hits").result == 2

        await gm.type(":next⏎:Guard: attack Maelis hits=1 !⏎")
        await sees(maelis, "#roll h2", "Defend")
        # Her answer is on its way as the game master types another.
        late = await maelis.evaluate("view.roll.number")
        await gm.type("3⏎")
        await maelis.evaluate("roll => send({ do: 'hits', roll, hits: 0 })", late)
        await sees(maelis, "#toast", "Too late")
        assert table.roll("defend").result == 3
        assert not await maelis.locator("#roll").is_visible()

        await gm.type(":next round⏎r")
        await sees(maelis, "#round", "Round 2")


async def test_a_wrong_or_old_link_shows_nothing(server, link, visit):
    stranger = await visit(f"{origin(link)}/wrong/")
    assert "does not work" in await stranger.inner_text("body")
    wren = await visit(link, "Wren")
    server.change_link()
    await sees(wren, "#offline", "no longer works")


async def test_a_phone_comes_back_by_itself_after_a_restart(table, visit):
    async with serving(table("add Wren")) as server:
        wren = await visit(server.links()[0], "Wren")
    await sees(wren, "#offline", "Trying again")
    async with serving(table("hurt Wren 5"), server.address.port):
        await sees(wren, "#hero .count", "5/19")
        assert not await wren.locator("#offline").is_visible()


@pytest.mark.parametrize("device", [PHONE, TV], ids=["phone", "tv"])
async def test_names_stay_text_and_nothing_overflows(table, link, visit, device):
    name = "<img/src/onerror=alert(1)>"
    table(f'set Guard name="{name}"', "add Wyvern x3", "start air", "say </script><b>" + "long" * 60)
    page = await visit(link, device=device)
    if device is PHONE:
        await page.get_by_role("button", name="Just watch").tap()
    await sees(page, "#order .name", name)
    assert await page.locator("main img, #story b").count() == 0
    assert await page.evaluate("document.querySelector('main').scrollWidth") <= device["viewport"]["width"]
    shown = [await page.locator(each).is_visible() for each in ("#order", "#sky", "#story")]
    assert shown == [True, device is TV, device is TV]
