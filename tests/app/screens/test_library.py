import re

import pytest

from app.screens.entries import describe_listing
from rules.library.library import Shelf

STOCK = """
[[character]]
name = "Quillhound"
notes = "[/b] bristles"
attributes = { body = 6, agility = 4 }
attack = 11
damage = "7p"

[[character]]
name = "Pedlar"
side = "party"
gil = 120
xp = 9

[[item]]
name = "Tonic"
cost = 50
heal = "6p"

[[encounter]]
name = "Quill Storm"
air = true
rehearsed = "Hard for two pedlars"
commands = ["add Quillhound x2"]
"""


@pytest.fixture
def shop(open_table):
    return open_table(STOCK)


async def test_a_burst_searches_and_adds_and_the_library_stays_open(shop, sit):
    async with sit(shop, (80, 24)) as gm:
        await gm.type("Lquillh⏎")
        await gm.press("ctrl+u")
        await gm.type("excal⏎⎋")
        assert shop["Quillhound"].sheet.weapons[-1].name == "Excalibur"
        assert gm.on_the_board


async def test_a_sheet_shows_as_it_would_fight_with_its_words_as_text(shop, sit):
    async with sit(shop) as gm:
        await gm.type("Lquillh")
        assert re.search(r"11 dice +7P", gm.screen)
        assert "[/b] bristles" in gm.screen


async def test_the_rest_of_a_sentence_changes_nothing(shop, sit):
    async with sit(shop("add Pedlar")) as gm:
        head = shop.history.head
        await gm.type("Lillhound⏎")
        assert (shop.history.head, gm.on_the_board) == (head, True)
        assert ": add Quillhound" in gm.screen


async def test_tabs_keep_to_one_kind(shop, sit):
    async with sit(shop) as gm:
        await gm.type("Lpedlar⇥")
        assert "Heroes: 1" in gm.screen
        await gm.type("⇥")
        assert ("Foes: 0" in gm.screen, "Under All, 2 would" in gm.screen) == (True, True)
        await gm.pilot.click(offset=gm.find("Encounters"))
        await gm.settle()
        assert "Encounters: 1" in gm.screen
        assert re.search(r"Starts +in the air", gm.screen)
        assert "Hard for two pedlars" in gm.screen


async def test_every_entry_can_be_shown_and_the_last_reached(shop, sit):
    library = shop.session.library
    count = sum(len(library.names(shelf.model, shelf)) for shelf in Shelf)
    async with sit(shop, (80, 24)) as gm:
        await gm.type("L")
        picker = gm.app.screen.query_one("Picker")
        picker.action_last()
        await gm.settle()
        assert (picker.option_count, picker.highlighted, picker.show_vertical_scrollbar) == (
            count,
            count - 1,
            True,
        )
        assert all(list(describe_listing(library, listing, 30)) for listing in picker.items)


async def test_one_click_looks_and_two_add(shop, sit):
    async with sit(shop) as gm:
        await gm.type("Lquill")
        await gm.pilot.click(offset=gm.find("  Quill Storm  ", 3))
        await gm.sees("Hard for two pedlars")
        assert not shop.state.present
        await gm.pilot.double_click(offset=gm.find("▶ Quill Storm", 3))
        await gm.settle()
        assert len(shop.state.present) == 2


async def test_text_can_be_selected_and_copied(shop, sit):
    async with sit(shop) as gm:
        await gm.type("Lquillh")
        x, y = gm.find("bristles")
        await gm.pilot.mouse_down(offset=(x, y))
        await gm.pilot.hover(offset=(x + 8, y))
        await gm.pilot.mouse_up(offset=(x + 8, y))
        await gm.press("ctrl+c")
        assert gm.app.clipboard == "bristles"


async def test_the_shop_buys_and_sells_for_the_hero_with_their_purse_in_sight(shop, sit):
    async with sit(shop("add Quillhound", "add Pedlar"), (80, 24)) as gm:
        await gm.type("Ltonic")
        await gm.press("ctrl+t", "ctrl+b", "ctrl+b")
        assert "for Pedlar  20 gil  9 xp" in gm.screen
        assert re.search(r"Tonic +×2 50 gil", gm.screen)
        await gm.press("ctrl+b")
        assert "that costs 50 gil, and Pedlar has 20" in gm.screen
        await gm.press("ctrl+s", "enter")
        assert (shop["Pedlar"].gil, shop["Pedlar"].items) == (45, {"Tonic": 2})


async def test_a_weapon_shows_what_it_would_do_in_the_hero_s_hands(shop, sit):
    async with sit(shop("new Ox side=party agility=4 blades=3 strength=6")) as gm:
        await gm.type("Llongsword")
        assert re.search(r"Ox, with it.*Longsword +8 dice", gm.screen, re.DOTALL)


async def test_a_new_item_is_written_found_and_used(shop, sit):
    async with sit(shop("add Pedlar", "hurt Pedlar 9")) as gm:
        await gm.type("L⇥⇥⇥⇥⇥")
        await gm.press("ctrl+n")
        await gm.type("Balm⏎⏎⏎30")
        await gm.press("pagedown", "pagedown", "down", "4", "p")
        assert "heals 4P" in gm.screen
        await gm.press("ctrl+s", "ctrl+b")
        assert (shop("Pedlar: use Balm")["Pedlar"].physical, shop["Pedlar"].gil) == (5, 90)


async def test_loading_an_encounter_goes_back_to_the_fight(shop, sit):
    async with sit(shop) as gm:
        await gm.type("Lquill st⏎")
        assert (gm.on_the_board, len(shop.state.present)) == (True, 2)


async def test_the_shop_after_a_fight_holds_no_foes_and_enter_pays(shop, sit):
    async with sit(shop("add Pedlar", "add Quillhound", "start", "hurt Quillhound 60"), (80, 24)) as gm:
        await gm.type("b⏎Lquillh")
        assert "Shop: 0" in gm.screen
        await gm.press("ctrl+u")
        await gm.type("tonic⏎potion⏎")
        assert (shop["Pedlar"].gil, shop["Pedlar"].items) == (20, {"Tonic": 1, "Potion": 1})
