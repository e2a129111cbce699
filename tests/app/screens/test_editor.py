import re

import pytest
from textual import events

from app.screens.editor.form import UNNAMED
from app.screens.editor.sheet_form import SheetForm
from app.screens.editor.usable_form import UsableForm
from rules.sheets.items import Ability, BagItem
from rules.sheets.sheet import Sheet


async def fill(gm, **texts):
    for key, text in texts.items():
        gm.app.screen.set_focus(gm.app.screen.controls[key])
        await gm.settle()
        await gm.type(text)


def keys(form):
    return {field.key for fields in form.sections().values() for field in fields}


@pytest.fixture
def form(table):
    return SheetForm(table.session.library, Sheet(name=UNNAMED))


async def test_a_fault_shows_in_its_section_and_a_new_hero_is_saved_and_added(table, sit, home):
    async with sit(table, (80, 24)) as gm:
        await gm.type(":edit⏎Ysolde⏎⏎party⏎⏎six⏎")
        await gm.press("ctrl+s")
        assert "✗ Body: 'six' is not a whole number" in gm.screen
        assert not home.exists()
        await gm.type("6")
        await gm.press("pagedown")
        await gm.type("blades 4⏎rap⇥")
        assert re.search(r"Rapier +8 dice", gm.screen)
        await gm.press("ctrl+n")
        assert (table["Ysolde"].physical_max, table["Ysolde"].skill("blades")) == (22, 4)
        assert (table["Ysolde"].side, gm.on_the_board) == ("party", True)
        assert "Rapier" in (home / "content" / "ysolde.toml").read_text()


async def test_one_craft_changes_and_replacing_its_sheet_asks_first(table, sit, home):
    async with sit(table("add Skiff x2", "hurt skiff1 3", "set skiff2 body=5")) as gm:
        await gm.type("E")
        await fill(gm, body="10", maneuver="-1⎋")
        assert "Not saved" in gm.screen
        await gm.press("left_control", "ctrl+s")
        assert ("would replace the Skiff" in gm.screen, home.exists()) == (True, False)
        await gm.press("left_control", "ctrl+s")
        edited = table["Skiff 1"]
        assert (edited.physical_max, edited.sheet.maneuver, edited.physical) == (26, -1, 3)
        assert table["Skiff 2"].physical_max == 21
        assert table.session.library.get(Sheet, "Skiff").maneuver == -1


async def test_a_combatant_can_change_without_saving(table, sit, home):
    async with sit(table("add Setzer", "set Setzer edge=1")) as gm:
        await gm.type("E")
        await fill(gm, edge="6", real_dice=" ")
        await gm.press("ctrl+n")
        setzer = table["Setzer"]
        assert (setzer.sheet.ratings["edge"], setzer.edge, setzer.sheet.real_dice) == (6, 3, True)
        assert not home.exists()


async def test_the_fields_follow_the_kind_and_a_second_escape_discards(table, sit):
    async with sit(table) as gm:
        await gm.type(":edit Barge⏎↓v")
        assert ("Maneuver" in gm.screen, "Willpower" in gm.screen) == (True, False)
        await gm.press("left", "down", "down", "d")
        assert ("Stamina" in gm.screen, "Runes" in gm.screen, "Maneuver" in gm.screen) == (True, True, False)
        await gm.press("ctrl+p", "escape")
        assert "Not saved" in gm.screen
        await gm.type("⎋")
        assert gm.on_the_board


def test_every_field_of_a_sheet_is_reached_by_some_choice(form):
    reached = keys(form)
    for key, text in [
        ("magic", "3"),
        ("tradition", "infusion"),
        ("system", "dreadnought"),
        ("kind", "esper"),
        ("kind", "vehicle"),
    ]:
        form.enter(key, text)
        reached |= keys(form)
    assert Sheet.model_fields.keys() - reached == {"origin", "attributes"}


def test_a_field_that_holds_something_shows_where_it_does_not_suit(table):
    library = table.session.library
    assert "attack" not in keys(SheetForm(library, Sheet(name="Hero", side="party")))
    assert "attack" in keys(SheetForm(library, Sheet(name="Hero", side="party", attack=9)))


def test_what_was_typed_in_a_field_that_went_is_not_saved(form):
    form.enter("attack", "9")
    form.enter("side", "party")
    assert form.result.attack is None
    form.enter("side", "foes")
    assert form.result.attack == 9


@pytest.mark.parametrize(
    ("key", "text", "offer"),
    [
        ("weapons", "Dagger, excal", "Excalibur"),
        ("spells", "fireb", "Fireball"),
        ("skills", "dodge 2, bla", "blades"),
    ],
)
def test_the_last_name_is_completed(form, key, text, offer):
    start, words = form.offers(key, text)
    assert (words[0], start) == (offer, text.rfind(" ") + 1)


def test_an_ability_takes_its_fields_in_any_order(table):
    form = UsableForm(table.session.library, Ability(name="Thorns", when="hit", on="attacker"))
    form.enter("when", "round")
    assert "attacker" in form.faults["when"]
    form.enter("on", "enemies")
    assert (form.faults, form.result.when, form.result.on) == ({}, "round", "enemies")


def test_an_item_has_a_price_and_an_ability_a_recharge(table):
    item, ability = (keys(UsableForm(table.session.library, each(name="X"))) for each in (BagItem, Ability))
    assert (item - ability, ability - item) == ({"cost"}, {"when", "uses", "recharge", "maneuver"})


async def test_a_paste_is_kept_whole_and_as_text(table, sit):
    async with sit(table) as gm:
        await gm.type(":edit Ox⏎")
        await fill(gm, notes="")
        gm.app.post_message(events.Paste("[/b] one\ntwo\x1b[2J"))
        await gm.settle()
        assert ("[/b] one two" in gm.screen, "\x1b" in gm.screen) == (True, False)


async def test_a_change_of_kind_reaches_the_combatant_or_saves_nothing(table, sit, home):
    async with sit(table("new Mule", "new Cart kind=vehicle", "new Rider", "board Rider Cart")) as gm:
        await gm.type("2E↓c")
        await gm.press("ctrl+s")
        assert ("Nothing is saved" in gm.screen, home.exists()) == (True, False)
        await gm.type("⎋⎋1E↓v")
        await gm.press("ctrl+s")
        assert table["Mule"].sheet.is_craft
        assert table.session.library.get(Sheet, "Mule").is_craft


async def test_a_bag_wealth_abilities_and_tracks_reach_the_combatant_and_the_file(open_table, sit):
    table = open_table('[[item]]\nname = "Tonic"\n[[ability]]\nname = "Knit"\nheal = "2p"')
    async with sit(table("new Ox")) as gm:
        await gm.type("E")
        await fill(gm, items="toni⇥:3", gil="70", xp="4", abilities="kni⇥", physical_max="40")
        await gm.press("ctrl+s")
        ox = table["Ox"]
        assert (ox.items, ox.gil, ox.xp, ox.physical_max) == ({"Tonic": 3}, 70, 4, 40)
        assert ox.sheet.abilities[0].name == "Knit"
        assert table.session.library.get(Sheet, "Ox") == ox.own_sheet()


def test_the_form_of_an_ability_leaves_out_only_the_rare_fields(table):
    form = UsableForm(table.session.library, Ability(name="X"))
    assert Ability.model_fields.keys() - keys(form) == {"origin", "sustained", "from_skill"}
