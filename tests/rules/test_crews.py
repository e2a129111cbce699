"""Return fire, closing, assisting the helm, boarding and falls."""

import pytest

from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.climb import Assist, Climb
from rules.actions.keying import Key
from rules.actions.strike import Strike
from rules.actions.using import Use
from rules.refusal import Ruling
from rules.roster import flight

SHOOT, CUT = Attack(weapon="Test Bow"), Attack(weapon="Shortsword")
SWOOP, GUN = Attack(weapon="Test Talons"), Attack(weapon="Test Gun")
ARMS = {"weapons": ["Test Bow", "Shortsword"], "archery": 4, "blades": 3}


@pytest.fixture
def sky(arena):
    """Ada flies the Kite at 3, with Bo aboard. The Owl is at 10, and Gus is on the ground."""
    arena.make("Kite", kind="vehicle", side="party", body=6, maneuver=1, weapons=["Test Gun"])
    arena.make("Ada", side="party", reaction=5, pilot=3, **ARMS)
    arena.make("Bo", side="party", magic=3, sorcery=3, spells=["Zap"], energy=9, runes=["Knell"], **ARMS)
    arena.make("Owl", flying=3, weapons=["Test Talons", "Test Bow"]).make("Gus", **ARMS)
    arena.board("Ada,Bo", "Kite", pilot=True).start(air=True, Owl=20, Bo=15, Ada=10, Gus=5)
    return arena.place(Kite=3, Owl=10)


@pytest.mark.parametrize("target", ["Kite", "Ada", "Bo"])
def test_a_passenger_returns_fire_at_long_range_and_the_craft_pays_nothing(sky, target):
    sky.forbids("out of reach", "Bo", SHOOT, "Owl")
    sky.do("Owl", SHOOT, target, hits=0).do("Bo", SHOOT, "Owl", hits=0)
    assert (sky.pool("hits"), sky.height("Kite"), sky.height("Owl")) == (3 + 4 - 2, 3, 9)


@pytest.mark.parametrize("action", [GUN, Cast(spell="Zap"), Strike(rune="Knell")])
def test_fire_is_returned_with_a_mounted_weapon_a_spell_or_a_strike(sky, action):
    sky.do("Bo", Key("Knell"), will=1, warm=4).forbids("out of reach", "Bo", action, "Owl")
    assert sky.do("Owl", SHOOT, "Kite", hits=0).do("Bo", action, "Owl", hits=0).height("Kite") == 3


def test_exposure_lasts_until_the_flyers_next_turn_begins(sky):
    sky.do("Owl", SHOOT, "Kite", hits=0).next_turn().next_turn().next_turn()
    assert sky.do("Bo", SHOOT, "Owl", hits=0).actor == "Gus"
    sky.next_turn().forbids("out of reach", "Bo", SHOOT, "Owl")


def test_a_flying_crafts_exposure_ends_with_its_pilots_turn_and_not_a_passengers(sky):
    sky.make("Raft", kind="vehicle").make("Cy,Di", **ARMS).place(Raft=0).board("Cy,Di", "Raft", pilot=True)
    sky.place(Raft=10).do("Di", SHOOT, "Kite", hits=0)
    while sky.actor != "Cy":
        assert sky.do("Bo", SHOOT, "Di", hits=0).height("Kite") == 3
        sky.next_turn()
    sky.forbids("out of reach", "Bo", SHOOT, "Raft")


def test_a_flyer_is_exposed_only_to_the_deck_it_attacked(sky):
    sky.do("Owl", SHOOT, "Gus", hits=0).forbids("out of reach", "Bo", SHOOT, "Owl")


def test_the_pilot_gets_no_return_fire(sky):
    sky.do("Owl", SHOOT, "Kite", hits=0).forbids("out of reach", "Ada", SHOOT, "Owl")
    assert sky.place(Kite=9, Owl=3).do("Ada", SHOOT, "Owl", hits=0).height("Kite") == 8


def test_in_ordinary_reach_a_passenger_may_name_a_range_and_pay(sky):
    close = Attack(weapon="Test Bow", range="short")
    sky.do("Owl", SHOOT, "Kite", hits=0).forbids("out of reach", "Bo", close, "Owl")
    assert sky.place(Kite=9, Owl=7).do("Bo", SHOOT, "Owl", hits=0).height("Kite") == 9
    sky.do("Bo", close, "Owl", hits=0)
    assert (sky.pool("hits"), sky.height("Kite")) == (3 + 4, 9 - (5 + 2 - 2))


def test_from_a_deck_melee_reaches_only_a_flyer_that_closed(sky):
    sky.place(Kite=10).do("Owl", SHOOT, "Bo", hits=0).forbids("melee", "Bo", CUT, "Owl")
    sky.place(Kite=3, Owl=10).do("Owl", SWOOP, "Ada", hits=0).do("Bo", CUT, "Owl", hits=0)
    assert (sky.pool("hits"), sky.height("Kite")) == (3 + 3, 3)
    sky.forbids("melee", "Gus", CUT, "Owl")
    sky.rounds().forbids("melee", "Bo", CUT, "Owl")


def test_a_later_shot_does_not_undo_closing(sky):
    sky.do("Owl", SWOOP, "Bo", hits=0).do("Owl", SHOOT, "Bo", hits=0)
    assert sky.do("Bo", CUT, "Owl", hits=0).pool("hits") == 6


def test_from_the_ground_melee_reaches_only_a_flyer_that_swooped(sky):
    sky.do("Owl", SHOOT, "Gus", hits=0).forbids("melee", "Gus", CUT, "Owl")
    assert sky.do("Owl", SWOOP, "Gus", hits=0).do("Gus", CUT, "Owl", hits=0).pool("hits") == 3 + 3
    sky.forbids("melee", "Bo", CUT, "Owl")
    sky.rounds().forbids("melee", "Gus", CUT, "Owl")


@pytest.mark.parametrize("who", ["Ada", "Bo"])
def test_melee_never_reaches_the_ground_from_a_flying_deck(sky, who):
    sky.place(Kite=10).do("Gus", SHOOT, "Kite", hits=0).forbids("ground", who, CUT, "Gus")


def test_those_on_one_deck_fight_as_on_the_ground(sky):
    pools = [sky.do("Bo", attack, "Ada", hits=0).pool("hits") for attack in (CUT, SHOOT)]
    assert (pools, sky.height("Kite")) == ([6, 7], 3)


def test_a_passenger_cannot_take_the_craft_below_zero_and_the_pilot_can(sky):
    sky.place(Kite=4, Owl=4).forbids("below", "Bo", SHOOT, "Owl")
    sky.forbids("below", "Bo", Cast(spell="Zap"), "Owl")
    assert sky.do("Ada", SHOOT, "Owl", hits=0, crash=2).rolls("crash")
    assert sky.rounds().place(Kite=5, Owl=5).do("Bo", SHOOT, "Owl", hits=0).height("Kite") == 0


@pytest.mark.parametrize(
    ("sheet", "pool"),
    [
        ({}, 2),
        ({"intuition": 4, "perception": 3, "pilot": 2}, 7),
        ({"reaction": 5, "pilot": 4, "perception": 1}, 9),
    ],
)
def test_assisting_rolls_the_better_of_two_pools(sky, sheet, pool):
    sky.make("Cy", **sheet).place(Kite=0).board("Cy", "Kite")
    assert sky.do("Cy", Assist()).pool("hits") == pool


def test_assistance_adds_up_to_the_pilots_skill_for_one_climb(sky):
    assert sky.next_turn().do("Bo", Assist(), hits=2).actions_left("Bo") == 0
    sky.do("Bo", Assist(), hits=2).rounds()
    assert [sky.do("Ada", Climb(), hits=1).pool("hits") for _ in range(2)] == [9 + 3, 9]


def test_assistance_goes_to_a_crash_test_if_that_comes_first(sky):
    sky.do("Bo", Assist(), hits=2).place(Kite=0)
    assert sky.hurt("Kite", "5p", crash=2).pool("crash") == 9 - 1 + 2
    assert sky.do("Ada", Climb(), hits=1).pool("hits") == 9 - 1


@pytest.mark.parametrize("who", ["Ada", "Owl", "Gus", "Kite"])
def test_only_a_passenger_assists(sky, who):
    sky.refuses("passenger", who, Assist())


def test_wounds_hinder_climbing(sky):
    assert sky.hurt("Owl", "10s").do("Owl", Climb()).pool("hits") == 3 + 3 - 2
    assert sky.hurt("Ada", "5p").do("Ada", Climb()).pool("hits") == 9 - 1


def test_a_mounted_weapon_fires_once_a_pass_whoever_mans_it(sky):
    sky.afflict("Bo", "haste").place(Kite=10, Owl=0).do("Ada", GUN, "Owl", hits=0)
    for who in ("Ada", "Bo", "Kite"):
        sky.forbids("already fired", who, GUN, "Owl")
    while sky.state.turn.pass_number == 1:
        sky.next_turn()
    sky.do("Bo", GUN, "Owl", hits=0).forbids("already fired", "Ada", GUN, "Owl")
    assert sky.rounds().do("Ada", GUN, "Owl", hits=0).rolls("hits")


def test_linked_guns_are_all_fired(sky):
    sky.make("Wasp", kind="vehicle", crew=True, weapons=["Test Gun"] * 3).place(Wasp=10)
    linked = Attack(linked=2)
    sky.do("Wasp", linked, "Gus", hits=0).forbids("already fired", "Wasp", linked, "Gus")
    sky.do("Wasp", GUN, "Gus", hits=0).forbids("already fired", "Wasp", GUN, "Gus")


def test_boarding_in_the_air_takes_a_position_at_least_as_high(sky):
    for who in ("Gus", "Owl"):
        with pytest.raises(Ruling, match="reach"):
            sky.place(Owl=2).board(who, "Kite")
    sky.place(Owl=3).board("Owl", "Kite")
    assert (sky["Owl"].seat.aboard, sky.actions_left("Owl")) == (sky["Kite"].id, 0)


def test_before_the_fight_anyone_boards(arena):
    assert (
        arena.make("Kite", kind="vehicle").make("Gus").place(Kite=8).board("Gus", "Kite").height("Gus") == 8
    )


def test_landing_and_taking_off_are_complex_actions(sky):
    assert sky.run(lambda scene: flight.land(scene, [sky["Owl"]])).actions_left("Owl") == 0
    assert sky.rounds().actions_left("Owl") == 2
    assert sky.run(lambda scene: flight.take_off(scene, [sky["Owl"]], None)).actions_left("Owl") == 0


@pytest.mark.parametrize(("height", "damage"), [(0, 10), (1, 10), (7, 13), (10, 15)])
def test_a_fall_adds_half_the_position(sky, height, damage):
    sky.place(Kite=height, Owl=height).run(lambda scene: flight.unboard(scene, sky["Bo"]), landing=0)
    assert sky.hurt("Owl", "19s", landing=0).tracks("Owl") == (damage, 19)
    assert sky.tracks("Bo") == (damage, 0)


def test_a_failed_crash_test_is_no_fall(sky):
    assert sky.place(Owl=2).hurt("Owl", "15s", crash=0, landing=0).tracks("Owl") == (10 + 2, 15)


def test_the_dead_take_no_fall(sky):
    assert (sky.hurt("Owl", "30p").tracks("Owl"), sky.height("Owl"), sky.rolls("landing")) == (
        (30, 0),
        None,
        [],
    )
    sky.hurt("Bo", "30p").hurt("Kite", "22p", landing=[0, 0])
    assert (sky["Ada"].physical, sky["Bo"].physical) == (11, 30)


def test_a_craft_belongs_to_whoever_last_took_its_helm(sky):
    assert sky.board("Owl", "Kite")["Kite"].side == "party"
    assert sky.board("Owl", "Kite", pilot=True).hurt("Owl", "30p")["Kite"].side == "foes"
    assert sky.board("Bo", "Kite", pilot=True)["Kite"].side == "party"


def test_a_hostile_item_costs_position_as_a_spell_does_and_a_potion_nothing(sky):
    sky.make("Hawk", flying=1, items={"Petard": 2, "Balm": 1}).place(Hawk=8, Owl=9)
    sky.forbids("out of reach", "Hawk", Use(thing="Petard"), "Owl")
    assert sky.hurt("Owl", "1p").do("Hawk", Use(thing="Balm"), "Owl").height("Hawk") == 8
    assert sky.place(Kite=7).do("Hawk", Use(thing="Petard"), "Bo").height("Hawk") == 8 - (5 - 1)


def test_those_aboard_a_grounded_craft_lose_more_dice_against_a_flyer(sky):
    sky.place(Owl=5).run(lambda scene: flight.land(scene, [sky["Kite"]]))
    deck = sky.state.rules.air.grounded_deck_dice
    assert sky.do("Gus", SHOOT, "Owl", hits=0).pool("hits") == 7 - 2
    assert sky.do("Bo", SHOOT, "Owl", hits=0).roll("hits").parts[-2:] == (
        ("height", -2),
        ("grounded deck", deck),
    )
    assert sky.do("Bo", SHOOT, "Gus", hits=0).pool("hits") == 7
    assert sky.do("Owl", SWOOP, "Bo", hits=0).do("Bo", CUT, "Owl", hits=0).pool("hits") == 6


def test_stepping_off_is_a_complex_action(sky):
    assert sky.next_turn().run(lambda scene: flight.unboard(scene, sky["Bo"])).actions_left("Bo") == 0
