"""Copies of a condition, how rounds are counted, death, sustaining and when a fight is decided."""

import pytest

from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.using import Use
from rules.calendar import HOUR, WEEK
from rules.effects import conditions, tracks
from rules.roster import roster
from rules.sheets.items import Ending
from rules.state import order
from rules.state.events import Kind
from rules.time import clock, grouping, rest


@pytest.fixture
def fight(arena):
    arena.make(
        "Ada", side="party", magic=4, sorcery=4, spells=["Shelter", "Salve", "Rouse"], items={"Plume": 1}
    )
    return arena.make("Bo,Cy", dodge=3).start(Ada=12, Bo=9, Cy=6)


def wait(arena, seconds):
    return arena.run(lambda scene: clock.wait(scene, seconds))


def sleep(arena, seconds):
    return arena.run(lambda scene: rest.rest(scene, seconds))


def turns_of(arena, name, rounds):
    """For each of their turns in the next rounds, what they bear. A lost turn is left out."""
    seen, last = [], arena.state.turn.round + rounds
    while arena.next_turn().state.turn.round <= last:
        if arena.actor == name:
            seen.append(arena.conditions(name))
    return seen


@pytest.mark.parametrize("copies", [(-1, -3), (-3, -1)])
def test_the_strongest_copy_applies_and_each_keeps_its_timer(fight, copies):
    for dice in copies:
        fight.afflict("Bo", "cursed", dice=dice, rounds=1 if dice == -3 else 2)
    seen = [[each.dice for each in fight.rounds(count)["Bo"].effects] for count in (0, 1, 1)]
    assert seen == [[-3], [-1], []]


@pytest.mark.parametrize("timers", [(None, 1), (1, None), (3, 1), (1, 3)])
def test_a_condition_lasts_while_any_copy_does(fight, timers):
    for rounds in timers:
        fight.afflict("Bo", "blind", rounds=rounds)
    assert fight.rounds().conditions("Bo") == ["blind"]
    assert not fight.told(Kind.LOST)


def test_copies_deal_their_damage_once_unless_they_stack(fight):
    for _ in range(2):
        fight.afflict("Bo", "rot", each_round="2p").afflict(
            "Cy", "cuts", each_round="2p", dice=-1, stacks=True
        )
    assert (fight.rounds()["Bo"].physical, fight["Cy"].physical) == (2, 4)
    assert fight.do("Ada", Attack(), "Cy", hits=0).pool("defend") == 6 - 2


def test_each_copy_has_its_own_source(fight):
    fight.afflict("Bo", "protect", by="Ada").afflict("Bo", "protect", by="Cy")
    assert fight.hurt("Ada", "19s").conditions("Bo") == ["protect"]
    assert fight.hurt("Cy", "19s").conditions("Bo") == []


def test_clearing_takes_every_copy(fight):
    fight.afflict("Bo", "cursed", dice=-1).afflict("Bo", "cursed", dice=-2, rounds=2)
    assert fight.run(lambda scene: conditions.clear(scene, [fight["Bo"]], "cursed")).conditions("Bo") == []


@pytest.mark.parametrize("bearer", ["Ada", "Cy"], ids=["has acted", "is yet to act"])
def test_rounds_cover_that_many_of_the_bearers_turns(fight, bearer):
    fight.next_turn().afflict(bearer, "rot", each_round="1p", rounds=2)
    assert turns_of(fight, bearer, 3).count(["rot"]) == 2
    assert fight[bearer].physical == 2


def test_a_round_that_the_bearer_has_finished_deals_nothing(fight):
    fight.next_turn().afflict("Ada,Bo,Cy", "rot", each_round="1p", rounds=1)
    assert [fight.rounds()["Ada"].physical for _ in range(3)] == [0, 1, 1]
    assert (fight["Bo"].physical, fight["Cy"].physical) == (1, 1)


@pytest.mark.parametrize(("bearer", "taken"), [("Ada", 1), ("Cy", 2)])
def test_lost_turns_count(fight, bearer, taken):
    assert len(turns_of(fight.next_turn().afflict(bearer, "stop", rounds=2), bearer, 3)) == taken


def test_a_round_counts_while_the_bearer_has_a_pass_to_come(fight):
    fight.afflict("Ada", "haste").next_turn().afflict("Ada", "marked", rounds=1)
    assert turns_of(fight, "Ada", 1) == [["haste", "marked"], ["haste"], ["haste"]]


def test_a_condition_may_last_a_game_time(fight):
    assert wait(fight.afflict("Bo", "blessed", seconds=HOUR), HOUR - 1).conditions("Bo") == ["blessed"]
    assert wait(fight, 1).conditions("Bo") == []


def test_a_condition_may_last_until_rest(fight):
    assert wait(fight.afflict("Bo", "weary", ends=Ending.REST), WEEK).conditions("Bo") == ["weary"]
    assert sleep(fight, HOUR).conditions("Bo") == []


def test_negative_damage_each_round_heals_the_living(fight):
    fight.hurt("Bo", "5p").hurt("Bo", "1s").hurt("Cy", "23p").afflict("Bo,Cy", "knit", each_round="-2p")
    assert [fight.rounds().tracks("Bo") for _ in range(4)] == [(3, 1), (1, 1), (0, 1), (0, 1)]
    assert fight["Cy"].physical == 23


@pytest.mark.parametrize("system", ["ffrps", "dreadnought"])
@pytest.mark.parametrize(
    ("each_round", "status"),
    [
        (["1p"], "dead"),
        (["-2p"], "up"),
        (["1p", "-2p"], "up"),
        (["2s", "-2s"], "up"),
        (["3p", "-1p"], "dead"),
    ],
)
def test_the_longest_rest_stops_counting_rounds_once_nothing_changes(arena, system, each_round, status):
    arena.make("Ada", system=system).hurt("Ada", "4p")
    for number, amount in enumerate(each_round):
        arena.afflict("Ada", f"effect {number}", each_round=amount)
    before = arena.state.world.clock
    assert sleep(arena, 520 * WEEK)["Ada"].status == status
    assert arena.state.world.clock - before == 520 * WEEK
    assert len(arena.log.events) < 100


def test_no_change_in_body_raises_the_dead(fight):
    assert fight.hurt("Bo", "23p").afflict("Bo", "giant", attributes={"body": 9})["Bo"].status == "dead"
    assert (
        fight.hurt("Cy", "19p").afflict("Cy", "withered", attributes={"body": -2}, rounds=1)["Cy"].status
        == "dead"
    )
    assert sleep(fight.rounds(2), WEEK)["Cy"].status == "dead"
    assert fight.conditions("Cy") == []


@pytest.mark.parametrize("way", [Cast(spell="Rouse"), Use(thing="Plume"), None])
def test_reviving_raises_the_dead(fight, way):
    fight.hurt("Bo", "30p").afflict("Bo", "marked")
    assert fight.do("Ada", Cast(spell="Salve"), "Bo", hits=8, overruled=True)["Bo"].status == "dead"
    if way:
        fight.do("Ada", way, "Bo", hits=1)
    else:
        fight.run(lambda scene: tracks.revive(scene, fight["Bo"]))
    assert fight["Bo"].status == "up"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("set Bo body=12", "dead"),
        ("set Bo physical_max=60", "dead"),
        ("set Bo physical=4", "up"),
        ("retract 2", "up"),
        ("rewind 1", "up"),
    ],
)
def test_which_of_the_game_masters_words_raise_the_dead(table, line, status):
    assert table("new Bo ; hurt Bo 23p ; condition Bo marked", line)["Bo"].status == status


@pytest.mark.parametrize(
    "event",
    [
        lambda fight: fight.hurt("Bo", "23p"),
        lambda fight: fight.run(lambda scene: roster.remove(scene, fight["Bo"])),
        lambda fight: fight.run(lambda scene: roster.flee(scene, fight["Bo"])),
        lambda fight: fight.afflict("Ada", "sleep"),
        lambda fight: fight.afflict("Ada", "stop"),
        lambda fight: fight.afflict("Ada", "petrify"),
    ],
    ids=["dies", "is removed", "flees", "sleep", "stop", "petrify"],
)
def test_what_ends_a_sustained_spell(fight, event):
    assert fight.do("Ada", Cast(spell="Shelter"), "Bo", hits=1).conditions("Ada") == ["sustaining"]
    assert "sustaining" not in event(fight).conditions("Ada")
    assert "Bo" not in fight or fight.conditions("Bo") == []


def test_a_spell_is_sustained_on_the_unconscious_and_while_any_target_lives(fight):
    fight.do("Ada", Cast(spell="Shelter"), "Bo,Cy", hits=1).hurt("Bo", "23p").hurt("Cy", "19s")
    assert [fight.conditions(name) for name in ("Ada", "Bo", "Cy")] == [["sustaining"], [], ["protect"]]


@pytest.mark.parametrize(
    "event",
    [lambda arena: arena.start(Ada=9, Bo=3), lambda arena: wait(arena, 1), lambda arena: sleep(arena, 60)],
)
def test_repeated_defence_is_forgotten_when_a_fight_starts_or_time_passes(arena, event):
    arena.make("Ada").make("Bo", dodge=3)
    assert [arena.do("Ada", Attack(), "Bo", hits=0).pool("defend") for _ in range(2)] == [6, 5]
    assert event(arena).do("Ada", Attack(), "Bo", hits=0).pool("defend") == 6


def test_a_groups_initiative_takes_the_wounds_of_its_least_wounded_member_who_is_up(fight):
    fight.run(lambda scene: grouping.form_group(scene, fight.each("Bo,Cy")))
    wounds = (("Bo", "15p"), ("Cy", "5p"), ("Cy", "5s"), ("Cy", "14s"))
    assert [order.initiative(fight.hurt(*each).state, fight["Bo"]) for each in wounds] == [9, 8, 7, 6]


def test_a_sheet_may_set_its_own_tracks(arena):
    arena.make("Imp", physical_max=4, stun_max=2).make("Ogre", physical_max=60).afflict(
        "Imp", "giant", attributes={"body": 2}
    )
    assert [(who.physical_max, who.stun_max) for who in arena.each("Imp,Ogre")] == [(4, 2), (60, 19)]
    assert (arena.hurt("Imp", "3s").tracks("Imp"), arena["Imp"].status) == ((1, 2), "down")
    assert arena.hurt("Ogre", "59p")["Ogre"].is_up


@pytest.mark.parametrize("sheet", [{"kind": "vehicle"}, {"system": "dreadnought"}])
def test_so_may_a_craft_and_a_dreadnought(arena, sheet):
    arena.make("Bo", physical_max=12, **sheet)
    unit = "l" if "system" in sheet else "p"
    assert [arena.hurt("Bo", f"{amount}{unit}")["Bo"].status for amount in (11, 1)] == ["up", "down"]


def test_a_fight_is_decided_when_only_one_side_has_anyone_up(fight):
    fight.make("Di", side="neutral").make("Kite", kind="vehicle").make("Wasp", kind="vehicle", crew=True)
    assert order.winner(fight.hurt("Bo", "19s").hurt("Cy", "30p").state) is None
    assert order.winner(fight.hurt("Wasp", "19p").state) == "party"
    assert [event.what for event in fight.told(Kind.DECIDED)] == ["party"]
    assert not fight.next_turn().told(Kind.DECIDED)
    assert order.winner(fight.make("Ed").state) is None
    assert order.winner(fight.hurt("Ada", "19s").state) == "foes"


def test_nobody_wins_before_the_start_or_with_nobody_up(arena):
    assert order.winner(arena.make("Ada", side="party").state) is None
    assert order.winner(arena.make("Bo").start().hurt("Ada,Bo", "19s").state) is None


@pytest.mark.parametrize("waits", [[60], [1, 59], [2, 1, 57], [4, 56]])
def test_a_finished_round_is_spared_however_the_time_passes(fight, waits):
    fight.next_turn().afflict("Ada", "rot", each_round="1p", rounds=2)
    assert [wait(fight, seconds)["Ada"].physical for seconds in waits][-1] == 2
