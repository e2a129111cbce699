"""The exported page, in a real browser."""

import pytest

from tests.browser import browser  # noqa: F401

PHONE = {"width": 360, "height": 700}


@pytest.fixture
def dogfight(table):
    table("add Setzer", "add Blackjack", "board Setzer Blackjack pilot", "add Wyvern", "add Dragon hidden")
    table("start air", "position Wyvern 3", "note The dragon waits", "Wyvern: climb hits=5", "hurt Setzer 10")
    return table("next round", "hurt Wyvern 7", "say It reels!", "hurt Wyvern 14", "end")


@pytest.fixture
def visit(browser, export, tmp_path):  # noqa: F811
    async def visit_(*, players=False, **options):
        file = tmp_path / "page.html"
        file.write_text(export("html", players=players), encoding="utf-8")
        page = await browser.new_page(**options)
        page.faults, page.requests = [], []
        page.on("pageerror", lambda fault: page.faults.append(fault))
        page.on("console", lambda message: page.faults.append(message.text))
        page.on("request", lambda request: page.requests.append(request.url))
        await page.emulate_media(reduced_motion="reduce")
        await page.goto(file.as_uri())
        return page

    return visit_


def token(page, name):
    return page.locator(".lane", has_text=name).locator(".token")


def label(page, name):
    return page.locator(".tracks li", has_text=name).locator(".label").inner_text()


async def test_the_slider_moves_the_ladder_and_the_tracks(dogfight, visit):
    page = await visit()
    slider, wyvern = page.locator("input"), token(page, "Wyvern")
    assert (await wyvern.inner_text(), await label(page, "Setzer")) == ("5", "0/19")
    low = (await wyvern.bounding_box())["y"]
    await page.locator(".story li", has_text="climbs").locator("p").click()
    assert await wyvern.inner_text() == "7" and (await wyvern.bounding_box())["y"] < low
    await page.get_by_label("Step on").click()
    assert await label(page, "Setzer") == "10/19"
    assert "Setzer takes 10P." in await page.locator(".now").inner_text()
    await slider.press("End")
    assert await wyvern.inner_text() == "" and await label(page, "Wyvern") in ("dying", "dead")
    assert "crashes" in await page.locator(".current").inner_text()
    await slider.press("Home")
    assert (await wyvern.inner_text(), await label(page, "Wyvern")) == ("5", "0/21")

    await page.clock.install()
    await page.get_by_text("Play", exact=True).click()
    await page.clock.run_for(60_000)
    assert await slider.input_value() == await slider.get_attribute("max")
    assert await page.locator(".play").inner_text() == "Play"
    assert (page.faults, page.requests) == ([], [page.url])


async def test_the_players_page_fits_a_phone_and_holds_no_secret(dogfight, visit):
    page = await visit(players=True, viewport=PHONE, has_touch=True, is_mobile=True)
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert (await page.locator(".stage").bounding_box())["height"] < PHONE["height"]
    for _ in range(3):
        await page.get_by_label("Step on").tap()
    assert (await label(page, "Wyvern"), await label(page, "Setzer")) == ("hurt", "10/19")
    source = await page.content()
    assert "ragon" not in source and "/21" not in source and "7P" not in source
    assert page.faults == []


async def test_a_crowd_scrolls_to_whoever_changed(table, visit):
    table("add Brannoch", "add Wyvern x24", "start air", "hurt wyvern24 7")
    page = await visit(viewport=PHONE)
    await page.get_by_label("Step on").click()
    stage = await page.locator(".stage").bounding_box()
    lane, track = [await each.bounding_box() for each in await page.locator(".changed").all()]
    assert lane["x"] + lane["width"] <= stage["x"] + stage["width"] <= PHONE["width"]
    assert track["y"] + track["height"] <= stage["y"] + stage["height"]


async def test_it_reads_with_scripts_off(dogfight, visit):
    page = await visit(viewport=PHONE, java_script_enabled=False)
    text = await page.locator("body").inner_text()
    assert all(words in text for words in ("Beaten: Wyvern.", "Wyvern climbs 3 → 7.", "It reels!", "10/19"))
    assert not await page.locator("input").is_visible()
    assert await page.locator("svg .crash").count() == 1


async def test_twelve_flyers_are_all_in_sight_on_a_phone(table, visit):
    table("load Cloud Chase", "add Sky Pirate x6", "start air", "hurt skypirate8 3")
    page = await visit(viewport=PHONE)
    lanes = page.locator(".lanes")
    assert await lanes.locator(".lane").count() == 12
    assert await lanes.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert (await page.locator(".stage").bounding_box())["height"] < PHONE["height"]
