"""The shipped weapons and armour, and each note in their Special columns."""

from collections import Counter

import pytest

from rules.sheets.items import Armor, Weapon
from tests.rules.test_weapons import LANDS, duel


def from_the_text(table, model):
    library = table.session.library
    return [item for name in library.names(model) if (item := library.get(model, name)).origin == "source"]


def test_every_table_is_whole(table):
    weapons = from_the_text(table, Weapon)
    assert Counter(weapon.cost is None for weapon in weapons) == {False: 29, True: 13}
    assert sum(weapon.hands == 2 for weapon in weapons) == 10 + 6
    skills = Counter(weapon.skill for weapon in weapons)
    assert skills == {"blades": 23, "clubs": 5, "axes": 5, "polearms": 8, "unarmed": 1}
    kinds = Counter(piece.kind for piece in from_the_text(table, Armor))
    assert kinds == {"heavy": 4, "light": 4, "robe": 3, "shield": 3}


def test_spot_values(table):
    get = table.session.library.get
    weapons = [get(Weapon, name) for name in ("Dart", "Runeblade", "Glaive", "Pearl Lance")]
    columns = [(each.reach, each.ap, each.cost) for each in weapons]
    assert columns == [(0, 0, 10), (1, -2, 5000), (2, -2, 1000), (2, -3, None)]
    pieces = [get(Armor, name) for name in ("Plate Armor", "Carabineer Mail", "Brigandine", "Magus Robe")]
    columns = [(each.ballistic, each.impact, each.cost, each.strength) for each in pieces]
    assert columns == [(3, 9, 1500, 4), (4, 8, None, 2), (4, 6, 1300, 2), (2, 3, 16000, 0)]


def test_notes_with_no_combat_meaning_are_kept_to_show(table):
    get = table.session.library.get
    assert "martial" in get(Weapon, "Nunchaku").notes
    assert "half weight" in get(Weapon, "Illumina").notes
    assert "concealability -2" in get(Armor, "Hempen Coat").notes


@pytest.mark.parametrize(
    ("weapon", "wounds", "value"),
    [
        ("Claymore", 0, 3 + 4),
        ("AirLancet", 0, 4 + 1),
        ("AjorasStaff", 0, 5 + 2),
        ("TitansMaul", 0, 2 + 3),
        ("AtmaWeapon", 0, 9 + 1),
        ("AtmaWeapon", 9, 5 + 1),
        ("ValiantKnife", 0, 1),
        ("ValiantKnife", 16, 9 - 3),
    ],
)
def test_damage_formulas(table, weapon, wounds, value):
    table(f"new Ada strength=5 agility=7 willpower=9 weapons={weapon} ; set Ada physical={wounds} ; new Bo")
    assert table(f"Ada: attack Bo {LANDS}")["Bo"].physical == value + 1


@pytest.mark.parametrize(
    ("weapon", "pool"), [("Dagger", 7), ("Dart", 5), ("SurvivalKnife", 6), ("Javelin", 5)]
)
def test_penalties_in_melee(table, weapon, pool):
    assert duel(table, f"blades=4 polearms=4 weapons={weapon}", options="melee").pool("hits") == pool


@pytest.mark.parametrize(
    "weapon", ["Dart", "Dagger", "MithrilKnife", "Runeknife", "Handaxe", "Javelin", "Spear"]
)
def test_what_can_be_thrown(table, weapon):
    assert duel(table, f"throwing=4 weapons={weapon}", options="thrown").pool("hits") == 7


@pytest.mark.parametrize(
    ("weapon", "bonus"), [("Rapier", 1), ("Broadsword", 1), ("Partisan", 1), ("Guardian", 2)]
)
def test_parry_bonuses(table, weapon, bonus):
    assert duel(table, "attack=6", f"blades=2 polearms=2 weapons={weapon}").pool("defend") == 5 + bonus


@pytest.mark.parametrize(("weapon", "value"), [("Runeknife", 5), ("Runeblade", 7)])
def test_runemetal_bites_espers_and_half_espers(table, weapon, value):
    table(f"new Ada weapons={weapon} ; new Bo ; new Cy traits=half_esper ; new Di kind=esper")
    dealt = [table(f"Ada: attack {name} {LANDS}")[name].physical for name in ("Bo", "Cy", "Di")]
    assert dealt == [value, value + 2, value + 2]


def test_the_air_lancet_hits_harder_thrown_and_comes_back(table):
    assert duel(table, "weapons=AirLancet", options=f"thrown {LANDS}")["Bo"].physical == 3 + 2 + 1
    assert table["Ada"].held_weapons


@pytest.mark.parametrize(
    ("weapon", "element", "value", "pool"),
    [
        ("AirLancet", "wind", 3, 3 + 4 - 1),
        ("FlameSabre", "fire", 4, 3 + 3),
        ("Excalibur", "holy", 6, 5 + 6 - 2),
        ("TitansMaul", "electric", 4, 3 + 2),
        ("PearlLance", "holy", 4, 5 + 6 - 3),
        ("Trident", "water", 6, 3 + 4),
    ],
)
def test_elemental_weapons(table, weapon, element, value, pool):
    duel(table, f"weapons={weapon}", f"willpower=5 armor=4/6 vulnerable={element}")
    assert (table["Bo"].physical, table.pool("resist")) == (value + 2 + 1, pool)


def test_the_drainer_heals_a_quarter_of_physical_dealt(table):
    table("new Ada blades=6 weapons=Drainer ; new Bo ; new Cy armor=20 ; hurt Ada 4p")
    assert table("Ada: attack Bo hits=6 defend=0 resist=1")["Ada"].physical == 4 - 11 // 4
    assert table("Ada: attack Cy hits=6 defend=0 resist=1")["Ada"].physical == 2


def test_the_drainer_counts_only_boxes_that_were_marked(table):
    table("new Ada blades=6 weapons=Drainer ; new Kite kind=vehicle ; hurt Ada 4p ; hurt Kite 15p")
    assert table("Ada: attack Kite hits=6 resist=0")["Ada"].physical == 3


@pytest.mark.parametrize(("weapon", "spell", "force"), [("IceBrand", "Ice", 3), ("AjorasStaff", "Heal", 4)])
def test_weapons_set_with_magicite(table, weapon, spell, force):
    table(f"new Ada weapons={weapon} ; new Bo ; Ada: cast {spell} Bo magicite")
    assert (table.pool("hits"), table["Ada"].stun) == (2 * force, force)


def test_the_silk_mantle_resists_cold(table):
    table("new Ada magic=3 spells=Ice ; new Bo armor=SilkMantle")
    assert [table(f"hurt Bo 1p resisted element={each}").pool("resist") for each in ("fire", "cold")] == [
        4,
        5,
    ]
    assert table("Ada: cast Ice Bo hits=1 defend=0").pool("resist") == 5


def test_the_magus_robe_adds_a_casting_die(table):
    assert (
        table("new Ada magic=3 sorcery=2 armor=MagusRobe spells=Cure ; Ada: cast Cure Ada").pool("hits") == 6
    )
