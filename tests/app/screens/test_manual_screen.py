import pytest

from app.manual import pages, sections

FILLER = "Words enough to scroll past, wrapping when narrow.\n\n" * 40
BOOK = {
    "sailing": f"# Sailing\n\n[the knots](rigging.md#good-knots).\n\n## Wind\n\n{FILLER}## Tides\n\nEbb.",
    "rigging": f"# Rigging\n\n{FILLER}## Good knots\n\n```\n# code\n```\n\nA bowline holds.\n\n{FILLER}",
}


@pytest.fixture
def book(monkeypatch):
    monkeypatch.setattr(pages, "NAMES", tuple(BOOK))
    monkeypatch.setattr(pages, "text", lambda name, _: BOOK[name])


async def test_every_page_of_the_manual_shows(table, sit):
    async with sit(table) as gm:
        await gm.type("M")
        for name in pages.NAMES:
            title = pages.text(name, table.session.library).splitlines()[0][2:]
            assert gm.app.screen.view.strips[0].text.strip() == title
            await gm.type("⇥")


async def test_a_link_is_followed_by_key_or_click_and_left_by_backspace(book, table, sit):
    async with sit(table, (80, 24)) as gm:
        await gm.type("Ml⏎")
        assert "A bowline holds" in gm.screen
        await gm.press("backspace")
        await gm.pilot.click(offset=gm.find("the knots"))
        await gm.sees("A bowline holds")


async def test_the_contents_lead_to_sections_by_key_or_click(book, table, sit):
    async with sit(table, (80, 24)) as gm:
        await gm.type("M]]")
        assert "Ebb." in gm.screen
        await gm.pilot.click(offset=gm.find("Rigging"))
        await gm.sees("Good knots")


@pytest.mark.parametrize("keys", ["M/BOWLINE", ":manual bowline⏎"])
async def test_search_finds_a_section_on_any_page(book, table, sit, keys):
    async with sit(table, (80, 24)) as gm:
        await gm.type(keys)
        assert "Found: 1" in gm.screen
        assert gm.app.screen.view.scroll_offset.y == gm.app.screen.view.starts[1]
        await gm.type("⏎⎋")
        await gm.sees("A bowline holds")
        assert "Contents" in gm.screen
        await gm.type("q")
        assert gm.on_the_board


def test_a_comment_in_code_is_no_heading():
    assert [each.anchor for each in sections.split("rigging", BOOK["rigging"])] == ["rigging", "good-knots"]
