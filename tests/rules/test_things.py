"""Items, abilities, what sets an ability off, and the manoeuvres."""

import pytest

from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.moving import Flee
from rules.actions.using import Use
from rules.campaign import fights
from rules.roster import roster
from rules.state import order
from rules.state.events import Kind
from tests.rules.arena import LANDS

BAG = dict.fromkeys(("Balm", "Plume", "Purge", "Spirits", "Rivets", "Petard", "Soot", "Thorn"), 1)
SKILLS = {"athletics": 4, "unarmed": 3, "archery": 2, "first_aid": 3, "mechanics": 2, "counterspell": 4}


def use(thing):
    return Use(thing=thing)


@pytest.fixture
def fight(arena):
    arena.make("Ada", side="party", items=BAG, abilities=["Spit", "Gasp"], **SKILLS)
    arena.make(
        "Bo", reaction=4, dodge=2, armor="1/4", weapons="Dagger", magic=3, sorcery=3, spells=["Zap", "Crush"]
    )
    return arena.make("Cy", side="party").start(Ada=12, Bo=9, Cy=6)


def test_an_item_acts_on_its_user_by_default_and_is_used_up(fight):
    assert fight.hurt("Ada", "7p").do("Ada", use("Balm"))["Ada"].physical == 2
    assert "Balm" not in fight["Ada"].items
    fight.forbids("has no Balm", "Ada", use("Balm"))


@pytest.mark.parametrize(("thing", "left"), [("Balm", 0), ("Gasp", 0), ("Purge", 1), ("Spirits", 2)])
def test_using_is_a_complex_action_unless_it_says_otherwise(fight, thing, left):
    assert fight.do("Ada", use(thing), overruled=True).actions_left("Ada") == left


def test_a_cure_takes_only_what_it_names(fight):
    fight.afflict("Cy", "poison").afflict("Cy", "blind").afflict("Cy", "blind", dice=-1).afflict(
        "Cy", "silence"
    )
    assert fight.do("Ada", use("Purge"), "Cy").conditions("Cy") == ["silence"]


def test_a_reviver_is_for_the_fallen_and_a_potion_for_the_living(fight):
    fight.forbids("do nothing", "Ada", use("Plume"), "Cy")
    fight.hurt("Cy", "30p").forbids("dead", "Ada", use("Balm"), "Cy")
    assert fight.do("Ada", use("Plume"), "Cy")["Cy"].is_up


@pytest.mark.parametrize(("spent", "left"), [((3, 8), (1, 7)), ((0, 2), (3, 10))])
def test_energy_and_edge_are_restored_up_to_their_ratings(fight, spent, left):
    fight.make("Di", edge=3, energy=10)
    fight.run(lambda scene: scene.change(fight["Di"], edge_spent=spent[0], energy_spent=spent[1]))
    assert (fight.do("Ada", use("Spirits"), "Di")["Di"].edge, fight["Di"].energy) == left


@pytest.mark.parametrize("crew", [False, True])
def test_repair_is_the_one_healing_that_a_craft_takes(fight, crew):
    fight.make("Kite", kind="vehicle", crew=crew).hurt("Kite", "9p")
    assert [
        fight.do("Ada", use(thing), "Kite", overruled=True)["Kite"].physical for thing in ("Balm", "Rivets")
    ] == [9, 5]


def test_an_items_damage_is_unopposed_and_resisted_as_a_traps_is(fight):
    fight.make("Di", vulnerable="fire").make("Ed", immune="fire").make("Flo", system="dreadnought", armor=4)
    fight.do("Ada", use("Petard"), "Bo,Di,Ed,Flo", resist=[2, 0, 0, 1])
    assert [(roll.name, roll.pool, roll.die) for roll in fight.log.rolls] == [
        ("resist", 3 + 4 // 2, "d6"),
        ("resist", 3, "d6"),
        ("resist", 2, "d10"),
    ]
    assert [who.physical for who in fight.each("Bo,Di,Ed,Flo")] == [5, 9, 0, 2]


def test_only_an_area_takes_several_targets_and_nobody_bombs_themselves_by_default(fight):
    fight.forbids("one target", "Ada", use("Balm"), "Ada,Cy")
    fight.forbids("name its target", "Ada", use("Petard"))


def test_an_item_may_give_a_condition_for_its_own_rounds(fight):
    fight.do("Ada", use("Soot"), "Bo")
    assert [fight.rounds().conditions("Bo") for _ in range(2)] == [["blind"], []]


def test_with_a_pool_it_is_opposed_as_a_shot_is_and_net_hits_add(fight):
    fight.afflict("Bo", "cover").hurt("Ada", "5s").do(
        "Ada", use("Spit"), "Bo,Cy", hits=3, defend=[1, 3], resist=[2]
    )
    assert [roll.pool for roll in fight.log.rolls] == [3 + 4 - 1, 4 + 2, 3 + 4, 3]
    assert (fight["Bo"].physical, fight["Cy"].physical) == (5 + 2 - 2, 0)


def test_in_the_air_a_pool_takes_no_range_dice(fight):
    fight.make("Owl", flying=1, athletics=4, abilities="Spit").place(Owl=6)
    assert (fight.do("Owl", use("Spit"), "Cy", hits=0).pool("hits"), fight.height("Owl")) == (7, 5)


@pytest.mark.parametrize(
    ("target", "resist", "borne"), [({}, 0, ["poison"]), ({"body": 4}, 4, []), ({"immune": "poison"}, 0, [])]
)
def test_a_weapon_inflicts_its_condition_when_it_wounds(arena, target, resist, borne):
    arena.make("Asp", weapons="Test Fangs").make("Bo", **target)
    assert arena.do("Asp", Attack(), "Bo", hits=1, defend=0, resist=resist).conditions("Bo") == borne


def test_a_weapon_uses_up_its_ammunition_even_on_a_miss(fight):
    fight.make("Di", weapons="Test Blowpipe", items={"Thorn": 2})
    assert [fight.do("Di", Attack(), "Cy", hits=0)["Di"].items for _ in range(2)] == [{"Thorn": 1}, {}]
    fight.forbids("no Thorn", "Di", Attack(), "Cy")


def test_light_is_the_element_holy(arena):
    assert arena.make("Bo", vulnerable="light")["Bo"].sheet.vulnerable == ("holy",)


def test_a_reflecting_target_turns_a_hostile_spell_once(fight):
    fight.afflict("Cy,Bo", "mirror", reflects=True).do(
        "Bo", Cast(spell="Crush"), "Cy", hits=2, defend=0, drain=2
    )
    assert [(who.physical, fight.conditions(who.name)) for who in fight.each("Bo,Cy")] == [
        (6, ["mirror", "blind"]),
        (0, ["mirror"]),
    ]
    assert fight.do("Bo", Attack(), "Cy", **LANDS, overruled=True)["Cy"].physical


def test_one_who_changes_sides_fights_for_the_other_and_decides_nothing(fight):
    fight.afflict("Bo", "smitten", changes_side=True)
    assert (fight["Bo"].side, fight["Bo"].fights_for, order.winner(fight.state)) == (
        "foes",
        "party",
        None,
    )


def test_uses_are_for_each_fight(fight):
    fight.hurt("Ada", "9s").do("Ada", use("Gasp")).rounds(3).do("Ada", use("Gasp"))
    fight.rounds(3).forbids("spent", "Ada", use("Gasp"))
    assert fight["Ada"].stun == 3
    assert fight.run(fights.end).run(fights.need_fight).start().do("Ada", use("Gasp"))["Ada"].stun == 0


def test_used_in_round_r_it_is_ready_in_r_plus_its_recharge(fight):
    fight.rounds().do("Ada", use("Spit"), "Bo", hits=0).forbids("round 4", "Ada", use("Spit"), "Bo")
    fight.rounds().forbids("round 4", "Ada", use("Spit"), "Bo")
    fight.rounds().do("Ada", use("Spit"), "Bo", hits=0).forbids("round 6", "Ada", use("Spit"), "Bo")


def test_start_fires_as_the_fight_starts_or_as_a_latecomer_joins(arena):
    assert arena.make("Bo", abilities="Brace").conditions("Bo") == []
    assert arena.start().conditions("Bo") == ["protect"]
    assert (arena.actions_left("Bo"), len(arena.told(Kind.TRIGGERED))) == (2, 1)
    assert arena.make("Cy", abilities="Brace").conditions("Cy") == ["protect"]
    arena.forbids("by itself", "Bo", use("Brace"))


def test_round_fires_at_each_rounds_end_while_its_bearer_is_up(fight):
    fight.make("Troll", abilities="Regrow").hurt("Troll", "9p")
    assert [fight.rounds()["Troll"].physical for _ in range(2)] == [7, 5]
    assert fight.hurt("Troll", "19s").rounds()["Troll"].physical == 5


@pytest.mark.parametrize(
    ("sheet", "short", "enough"),
    [
        ({"body": 4}, "9p", "1p"),
        ({}, "9p", "1p"),
        ({"willpower": 4}, "9s", "1s"),
        ({"system": "dreadnought"}, "3b", "1l"),
        ({"kind": "vehicle", "physical_max": 10}, "4p", "1p"),
    ],
)
def test_half_fires_when_a_track_first_reaches_half(fight, sheet, short, enough):
    assert fight.make("Ogre", abilities="Fury", **sheet).hurt("Ogre", short).conditions("Ogre") == []
    assert fight.hurt("Ogre", enough).conditions("Ogre") == ["haste"]


def test_half_fires_only_once(fight):
    fight.make("Ogre", abilities="Fury").hurt("Ogre", "10p").do("Ada", use("Balm"), "Ogre")
    assert not fight.hurt("Ogre", "5p").told(Kind.TRIGGERED)
    assert not fight.hurt("Ogre", "10s").told(Kind.TRIGGERED)


def test_an_ability_may_only_remind_the_game_master(fight):
    told = fight.make("Ogre", abilities="Omen").hurt("Ogre", "10p").told(Kind.REMINDED)
    assert [event.what for event in told] == ["Omen: The roof starts to fall."]


def test_hit_fires_on_a_hit_and_not_on_a_miss(fight):
    fight.make("Bush", abilities="Barbs")
    assert not fight.do("Cy", Attack(), "Bush", hits=0).told(Kind.TRIGGERED)
    assert [roll.who for roll in fight.do("Cy", Attack(), "Bush", **LANDS).rolls("resist")] == [
        who.id for who in fight.each("Bush,Cy")
    ]
    assert fight["Cy"].physical == 3 - fight.rolls("resist")[1].result


def test_in_one_chain_each_bearers_ability_fires_once(fight):
    fight.make("Bush,Briar", abilities="Barbs")
    for _ in range(2):
        fired = fight.do("Bush", Attack(), "Briar", **LANDS).told(Kind.TRIGGERED)
        assert [event.who for event in fired] == [who.id for who in fight.each("Briar,Bush")]


def test_one_going_down_may_bring_down_the_next(arena):
    arena.make("Keg,Cask", abilities="Blast", body=0, physical_max=6).make("Bo", body=0, physical_max=30)
    assert arena.hurt("Keg", "6p").tracks("Bo") == (12, 0)
    assert not arena.hurt("Keg", "1p").told(Kind.TRIGGERED)


def test_one_who_rises_in_a_chain_does_not_rise_twice_in_it(arena):
    arena.make("Ghoul", abilities="Rise", body=0).make("Keg", abilities="Blast", body=0)
    assert arena.hurt("Ghoul", "30p")["Ghoul"].is_up
    assert not arena.hurt("Ghoul,Keg", "16p")["Ghoul"].is_up


def test_aiming_adds_a_die_to_one_attack_for_a_simple_action(fight):
    assert fight.do("Ada", use("Aim")).actions_left("Ada") == 1
    assert [fight.do("Ada", Attack(), "Bo", hits=0).pool("hits") for _ in range(2)] == [7, 6]


def test_a_charge_adds_two_dice_in_melee_until_the_next_turn(fight):
    fight.do("Bo", use("Charge"))
    blows = (Attack(), Attack(thrown=True))
    assert [fight.do("Bo", blow, "Cy", hits=0).pool("hits") for blow in blows] == [2 + 2, 2]
    assert fight.next_turn().conditions("Bo") == []


def test_a_called_shot_trades_four_dice_for_four_damage(fight):
    fight.do("Ada", use("Called Shot")).do("Ada", Attack(), "Cy", **LANDS)
    assert (fight.pool("hits"), fight["Cy"].stun, fight.conditions("Ada")) == (6 - 4, 2 + 1 + 4, [])


def test_a_grapple_holds_until_an_escape(fight):
    assert fight.do("Ada", use("Grapple"), "Bo", hits=1, defend=1).conditions("Bo") == []
    assert (fight.pool("hits"), fight.pool("defend")) == (6, 4 + 2)
    fight.do("Ada", use("Grapple"), "Bo", hits=2, defend=1).forbids("held", "Bo", Attack(), "Ada")
    fight.forbids("held", "Bo", Flee())
    assert fight.do("Bo", Attack(weapon="Bare Hands"), "Ada", hits=0).rolls("hits")
    assert [fight.do("Bo", use("Escape"), hits=hits).conditions("Bo") for hits in (1, 2)] == [["held"], []]
    assert fight.conditions("Ada") == []


def test_a_hold_ends_when_the_holder_falls_or_leaves(fight):
    held = fight.do("Ada", use("Grapple"), "Bo", hits=2, defend=0).state
    assert fight.hurt("Ada", "19s").conditions("Bo") == []
    fight.state = held
    assert fight.run(lambda scene: roster.flee(scene, fight["Ada"])).conditions("Bo") == []


def test_only_nunchaku_strangle(fight):
    fight.forbids("has no Strangle", "Ada", use("Strangle"), "Bo")
    fight.make("Monk", weapons="Nunchaku", unarmed=3).do("Monk", use("Strangle"), "Bo", hits=1, defend=0)
    fight.forbids("magic", "Bo", Cast(spell="Zap"), "Monk")
    assert fight.rounds()["Bo"].stun > 0


def test_first_aid_takes_two_hits_and_helps_once(fight):
    assert fight.hurt("Cy", "9p").do("Ada", use("First Aid"), "Cy", hits=1)["Cy"].physical == 9
    assert (fight.pool("hits"), fight.do("Ada", use("First Aid"), "Cy", hits=4)["Cy"].physical) == (6, 5)
    fight.forbids("already treated", "Ada", use("First Aid"), "Cy")


def test_first_aid_stabilises_the_dying(fight):
    fight.hurt("Cy", "20p")
    assert [fight.do("Ada", use("Stabilise"), "Cy", hits=hits)["Cy"].standing for hits in (0, 1)] == [
        "dying",
        "stable",
    ]


def test_a_craft_is_repaired_with_mechanics(fight):
    fight.make("Kite", kind="vehicle").hurt("Kite", "9p")
    assert [fight.do("Ada", use("Repair"), "Kite", hits=hits)["Kite"].physical for hits in (1, 3)] == [9, 6]
    assert fight.pool("hits") == 5


def test_counterspelling_shields_allies_with_the_best_skill_alone(fight):
    fight.forbids("counterspell skill", "Cy", use("Counterspell"))
    fight.make("Di", side="party", counterspell=2).do("Ada", use("Counterspell")).do(
        "Di", use("Counterspell")
    )
    pools = [
        fight.do("Bo", Cast(spell="Crush"), name, hits=0, drain=2).pool("defend")
        for name in ("Ada", "Cy", "Di")
    ]
    assert (pools, fight.conditions("Bo")) == ([3 + 4] * 3, [])


def test_counterspelling_ends_when_its_giver_falls(fight):
    assert fight.do("Ada", use("Counterspell")).hurt("Ada", "19s").conditions("Cy") == []


def test_a_condition_given_as_a_round_ends_covers_the_next_round(fight):
    fight.make("Di", abilities="Miasma")
    assert [(fight.rounds()["Cy"].physical, fight.conditions("Cy")) for _ in range(2)] == [
        (0, ["poison"]),
        (1, []),
    ]


def test_a_called_shot_adds_to_an_ability_and_is_kept_through_a_spell(fight):
    assert (
        fight.do("Ada", use("Called Shot")).do("Ada", use("Spit"), "Cy", **LANDS)["Cy"].physical == 5 + 1 + 4
    )
    assert fight.do("Bo", use("Called Shot")).do("Bo", Cast(spell="Zap"), "Cy").conditions("Bo") == [
        "called shot"
    ]


def test_regeneration_with_nothing_to_mend_does_not_fire(fight):
    assert not fight.make("Troll", abilities="Regrow").hurt("Troll", "3s").rounds().told(Kind.TRIGGERED)


@pytest.mark.parametrize(
    "thing", ["Balm", "Plume", "Purge", "Spirits", "Rivets", "Gasp", "First Aid", "Escape"]
)
def test_what_could_do_nothing_is_not_wasted(fight, thing):
    fight.forbids("would do nothing for Ada", "Ada", use(thing))
