"""Opposed spells, cover, shields, thrown weapons, craft and espers outside a fight."""

import pytest

from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.keying import Key
from rules.actions.strike import Strike
from rules.actions.summoning import Summon
from rules.refusal import Ruling
from rules.roster import espers
from rules.time import clock, rest
from tests.rules.arena import LANDS

ZAP, CRUSH, DREAD, TAINT, SALVE = (Cast(spell=name) for name in ("Zap", "Crush", "Dread", "Taint", "Salve"))


@pytest.fixture
def mage(arena):
    spells = ["Zap", "Crush", "Dread", "Taint", "Salve"]
    arena.make(
        "Ada",
        side="party",
        magic=4,
        sorcery=4,
        summoning=4,
        spells=spells,
        services={"Wisp": 3},
        weapons="Test Bow",
    )
    return arena.make("Bo", body=5, willpower=2, reaction=4, dodge=2)


@pytest.mark.parametrize("helpless", ["surprised", "sleep"])
def test_even_the_helpless_oppose_a_direct_spell_or_an_ailment(mage, helpless):
    mage.afflict("Bo", helpless)
    assert [mage.do("Ada", spell, "Bo", hits=0).pool("defend") for spell in (CRUSH, DREAD, TAINT)] == [
        5,
        2,
        5,
    ]
    assert not mage.do("Ada", ZAP, "Bo", hits=0).rolls("defend")


@pytest.mark.parametrize(
    ("action", "pool"),
    [
        (Attack(), 4 + 2),
        (ZAP, 4 + 2),
        (CRUSH, 5 + 2),
        (DREAD, 2 + 2),
        (TAINT, 5 + 2),
        (Attack(weapon="Bare Hands"), 4 + 2 + 0),
    ],
)
def test_cover_counts_against_shots_and_hostile_spells_and_not_in_melee(mage, action, pool):
    assert mage.afflict("Bo", "cover").do("Ada", action, "Bo", hits=0).pool("defend") == pool


def test_wards_count_against_every_hostile_spell(mage):
    mage.afflict("Bo", "ward", spell_resist_dice=3)
    assert [mage.do("Ada", spell, "Bo", hits=0).pool("defend") for spell in (CRUSH, DREAD, TAINT)] == [
        8,
        5,
        8,
    ]
    assert (mage.do("Ada", ZAP, "Bo", **LANDS).pool("defend"), mage.pool("resist")) == (4, 5 + 3)


@pytest.mark.parametrize(
    ("immune", "marked", "borne"), [("water", 5, ["blind"]), ("earth", 0, []), ("blind", 5, [])]
)
def test_an_immune_target_gains_nothing_of_a_spells_condition(mage, immune, marked, borne):
    mage.make("Cy", immune=immune).do("Ada", CRUSH, "Cy", hits=1, defend=0)
    assert (mage["Cy"].physical, mage.conditions("Cy")) == (marked, borne)


@pytest.mark.parametrize(
    ("weapons", "used", "pool", "impact"),
    [
        (["Dagger", "Test Bow"], "Test Bow", 6 - 2, 2),
        (["Dagger", "Test Bow"], "Dagger", 6 - 2, 2),
        (["Test Bow", "Dagger"], "Dagger", 6, 0),
        ([], "Bare Hands", 6 - 2, 2),
    ],
)
def test_the_weapon_in_hand_decides_whether_a_shield_is_up(mage, weapons, used, pool, impact):
    mage.make("Cy", weapons=weapons, armor="Kite Shield", blades=3, archery=3, unarmed=3)
    assert mage.do("Cy", Attack(weapon=used), "Bo", hits=0).pool("hits") == pool
    assert mage.do("Bo", Attack(), "Cy", **LANDS).pool("resist") == 3 + impact


@pytest.mark.parametrize(
    ("shield", "shield_arm", "pool"), [("Kite Shield", False, 3), ("Buckler", False, 5), ("Buckler", True, 4)]
)
def test_a_shields_penalty_is_on_strikes_too(mage, shield, shield_arm, pool):
    mage.make("Cy", armor=shield, energy=9, energy_control=2, runes="Knell").do(
        "Cy", Key("Knell"), will=1, warm=4
    )
    assert mage.do("Cy", Strike(rune="Knell", shield_arm=shield_arm), "Bo", hits=0).pool("hits") == pool


@pytest.mark.parametrize(
    ("weapon", "attack", "pool", "armor", "kept"),
    [
        ("Javelin", Attack(), 3 + 5, 1, 0),
        ("Javelin", Attack(melee=True), 3 + 2 - 2, 4, 1),
        ("Spear", Attack(), 3 + 2 + 1, 4, 1),
        ("Spear", Attack(thrown=True), 3 + 5, 1, 0),
    ],
)
def test_a_weapon_made_for_throwing_is_thrown_and_meets_ballistic(arena, weapon, attack, pool, armor, kept):
    arena.make("Ada", weapons=weapon, throwing=5, polearms=2).make("Bo", armor="1/4").do(
        "Ada", attack, "Bo", **LANDS
    )
    assert (arena.pool("hits"), arena.pool("resist"), len(arena["Ada"].held_weapons)) == (
        pool,
        3 + armor,
        kept,
    )


def test_a_thrown_weapon_meets_ballistic_whatever_it_meets_in_the_hand(arena):
    sickle = {"name": "Sickle", "damage": "4p", "use": "throwable", "meets": "impact"}
    arena.make("Ada", weapons=[sickle]).make("Bo", armor="1/4")
    assert arena.do("Ada", Attack(thrown=True), "Bo", **LANDS).pool("resist") == 3 + 1


@pytest.mark.parametrize(
    ("crew", "spell", "marked"), [(False, DREAD, 0), (True, DREAD, 5), (False, CRUSH, 5)]
)
def test_a_mana_spell_needs_a_crew_to_work_on(mage, crew, spell, marked):
    mage.make("Kite", kind="vehicle", crew=crew).do("Ada", spell, "Kite", hits=1, defend=0)
    assert mage["Kite"].physical == marked


def test_healing_does_nothing_to_a_craft(mage):
    mage.make("Kite", kind="vehicle").hurt("Kite", "6p").do("Ada", SALVE, "Kite", hits=4)
    assert mage.afflict("Kite", "knit", each_round="-2p").start().rounds()["Kite"].physical == 6


def summoned(mage, services=2):
    return mage.do("Ada", Summon("Wisp"), hits=services, defend=0, drain=2)


def test_outside_a_fight_each_thing_an_esper_does_costs_a_service(mage):
    assert summoned(mage).hurt("Bo", "5p").do("Wisp", SALVE, "Bo", hits=1)["Wisp"].services == 1
    assert "Wisp" not in mage.do("Wisp", SALVE, "Bo", hits=1)
    assert mage["Bo"].physical == 3


def test_in_a_fight_a_round_costs_one_service_whatever_it_does(mage):
    summoned(mage.start(), 3).do("Wisp", SALVE, "Bo").do("Wisp", SALVE, "Bo")
    assert (mage["Wisp"].services, mage.rounds()["Wisp"].services) == (3, 2)


@pytest.mark.parametrize("passing", [clock.wait, rest.rest])
def test_passing_time_dismisses_an_esper(mage, passing):
    assert "Wisp" not in summoned(mage).run(lambda scene: passing(scene, 1))


def test_an_esper_cannot_be_charged_more_than_it_owes(mage):
    with pytest.raises(Ruling, match="owes 2"):
        summoned(mage).run(lambda scene: espers.charge(scene, mage["Wisp"], 3))
    assert "Wisp" not in mage.run(lambda scene: espers.charge(scene, mage["Wisp"], 2))


def test_only_a_dead_esper_does_not_block_a_new_summoning(mage):
    summoned(mage).hurt("Wisp", "19p").forbids("already here", "Ada", Summon("Wisp"))
    summoned(mage.hurt("Wisp", "9p"))
    assert [who.status for who in mage.state.present.values() if who.summoner] in (["dead", "up"], ["up"])
