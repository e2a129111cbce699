"""The shipped sheets and encounters."""

import re
from importlib import resources

import pytest

from content import loader
from rules.campaign.learning import spell_note
from rules.library.library import Shelf
from rules.record import Origin
from rules.sheets.items import Ability, BagItem, Encounter, Spell
from rules.sheets.sheet import Sheet, SheetKind
from rules.sheets.values import Side
from tests.benchmarks import goals

LIBRARY = loader.load()[0]
SHEETS = [LIBRARY.get(Sheet, name) for name in LIBRARY.names(Sheet)]
ESPERS = [each for each in SHEETS if each.kind is SheetKind.ESPER]
FOES = [each for each in SHEETS if each.side is Side.FOES and each not in ESPERS]


def test_no_sheet_raises_a_warning():
    assert {each.name: note for each in SHEETS if (note := spell_note(each))} == {}


def test_every_foe_has_notes_a_temperament_and_experience():
    assert [each.name for each in FOES if not (each.notes and each.temperament and each.xp)] == []


def test_each_esper_has_a_signature_of_its_own():
    assert len({each.abilities[0].name for each in ESPERS}) == len(ESPERS) == 23


def test_espers_fit_their_themes():
    fiery = [each for each in ESPERS if "fire" in each.themes and "ice" not in each.themes]
    assert [each.name for each in fiery if "water" in each.vulnerable] == ["Kyrin", "Ifrit", "Phoenix"]
    assert "poison" in LIBRARY.get(Sheet, "Alexander").immune


def test_only_what_a_game_gives_is_marked_as_its_own():
    def from_the_game(model):
        return {name for name in LIBRARY.names(model) if LIBRARY.get(model, name).origin is Origin.SOURCE}

    assert from_the_game(Sheet) == {"Setzer", "Blackjack", "Sky Armor", "Mogri", "Alexander"}
    assert from_the_game(Spell) == {"Fireball"}
    assert from_the_game(BagItem) == from_the_game(Ability) == set()


def test_a_phase_can_be_reached():
    for sheet in SHEETS:
        reached = {each.condition for each in sheet.abilities if each.when}
        assert {each.during for each in sheet.abilities if each.during} <= reached, sheet.name


@pytest.mark.parametrize("foe", FOES, ids=lambda each: each.name)
def test_every_foe_fights(foe):
    tally = goals.staged(["add Brannoch", *goals.added([foe.name] * 2)]).run(range(1))
    assert tally.unfinished == 0
    assert any(each.attacks for each in tally.combatants.values() if each.side is Side.FOES)


@pytest.mark.parametrize("name", LIBRARY.names(Encounter, Shelf.ENCOUNTER))
def test_every_encounter_plays_to_an_end(name):
    encounter, rehearsal = LIBRARY.get(Encounter, name), goals.encounter(name)
    tally = rehearsal.run(range(1))
    assert tally.unfinished == 0
    foes = [each for each in rehearsal.state.present.values() if each.side is Side.FOES]
    assert encounter.air == rehearsal.state.fight.air
    assert all(each.sheet.can_fly for each in foes) or not encounter.air
    assert re.fullmatch(r"(Easy|Fair|Hard|Deadly): .+ wins? \d+%, in \d+ rounds", encounter.rehearsed)


def test_the_manuals_boss_changes_at_half(open_table):
    page = resources.files("app.manual").joinpath("content.md").read_text(encoding="utf-8")
    table = open_table("\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    table("add Ysolde", "add Kraken", "start", "next round")
    assert table["Ysolde"].stun == 0
    assert "Add two Sahagin" in table("hurt Kraken 30p").said
    assert table("next round resist=0")["Ysolde"].stun == 4


def test_the_demo_opens_on_an_exposed_flyer(table):
    table(*loader.shipped_text("demo.txt").splitlines())
    assert (table.actor, "returns fire" in table.said) == ("Setzer", True)
    assert table["Sky Armor 2"].seat.exposed_to
