"""Initiative, passes, delay, actions, groups and ambushes."""

from rules.state.events import Kind
from rules.state.order import actions_left
from tests.rules.staging import line_up, shown, turns


def test_both_games_share_one_order_rolled_each_round(table):
    table("new Ada reaction=4 intuition=2 ; new Bo system=dreadnought dexterity=4 wits=1")
    table("start initiative=3,5")
    assert table.pool("initiative") == 6
    assert (shown(table, "Ada", "initiative"), shown(table, "Bo", "initiative"), table.actor) == (9, 10, "Bo")
    before = table.state.world.clock
    assert table("next round initiative=6,1").actor == "Ada"
    assert table.state.world.clock - before == 3


def test_only_a_pinned_score_outlasts_the_round(table):
    table("new Ada ; new Bo ; init Ada 30 ; init Bo 20 keep ; start")
    assert table.actor == "Ada"
    table("next round initiative=1")
    assert (shown(table, "Ada", "initiative"), shown(table, "Bo", "initiative")) == (7, 20)


def test_maneuver_adds_to_a_pilots_dice_and_not_the_score(table):
    table("new Ada ; new Kite kind=vehicle maneuver=2 ; board Ada Kite pilot ; start initiative=1")
    assert (table.pool("initiative"), shown(table, "Ada", "initiative")) == (8, 7)
    assert table("hurt Kite 19p ; next round").pool("initiative") == 6


def test_wounds_come_off_the_score_at_once(table):
    line_up(table, Ada=12, Bo=9, Cy=8, Di=1)("hurt Bo 10p ; hurt Di 5s")
    assert turns(table, 4) == ["Ada", "Cy", "Bo", "Ada"]
    assert table("init Bo 5 ; next round").pool("initiative") == 6


def test_ties_go_to_edge_then_base_then_reaction_then_the_first_to_join(table):
    table("new Ed ; new Flo ; new Cy reaction=4 intuition=2 ; new Bo reaction=2 intuition=5 ; new Ada edge=2")
    assert turns(table("init * 9 ; start"), 5) == ["Ada", "Bo", "Cy", "Ed", "Flo"]


def test_an_order_set_by_hand_sticks(table):
    line_up(table("new Ada edge=5"), Ada=9, Bo=4, Cy=12)("move Bo before Ada")
    assert turns(table, 6) == ["Cy", "Bo", "Ada"] * 2


def test_later_passes_are_for_those_who_have_them(table):
    line_up(table("new Bo passes=2 ; new Cy passes=4"), Ada=12, Bo=9, Cy=6)
    assert turns(table, 8) == ["Ada", "Bo", "Cy", "Bo", "Cy", "Cy", "Cy", "Ada"]
    table.refuses("set Ada passes=5")
    assert table("condition Cy haste")["Cy"].passes == 4


def test_a_newcomer_and_the_revived_act_in_the_same_pass(table):
    line_up(table, Ada=12, Bo=11, Cy=9, Di=2)("hurt Bo 19s ; next ; revive Bo ; new Ed ; init Ed 20")
    assert turns(table, 4) == ["Cy", "Ed", "Bo", "Di"]
    assert table.state.turn.round == 1


def test_removing_the_actor_ends_the_turn_and_the_round(table):
    line_up(table, Ada=12, Bo=9)("condition Ada burning ; next ; remove Bo")
    assert (table.actor, table.state.turn.round, table["Ada"].physical) == ("Ada", 2, 1)


def test_one_who_delays_steps_in_and_the_actor_resumes(table):
    line_up(table, Ada=12, Bo=9, Cy=6)("delay ; act Ada")
    assert turns(table, 3) == ["Ada", "Bo", "Cy"]
    table.refuses("act Ada", "not delaying")


def test_a_held_turn_lapses_at_the_next_one(table):
    line_up(table, Ada=12, Bo=9)("delay ; next ; next").refuses("act Ada", "not delaying")
    assert (table.actor, table.state.turn.round) == ("Bo", 2)


def test_a_turn_is_two_throws_or_one_blow_and_an_excess_is_only_flagged(table):
    line_up(table("new Ada weapons=Cards,Club"), Ada=12, Bo=9)
    assert [actions_left(table("attack Bo hits=0").state, table["Ada"]) for _ in range(2)] == [1, 0]
    assert not table.history.latest().has(Kind.EXTRA_ACTION)
    assert table("attack Bo hits=0").history.latest().has(Kind.EXTRA_ACTION)
    assert actions_left(table("next round ; attack Bo weapon=Club").state, table["Ada"]) == 0


def test_casting_summoning_climbing_and_mounted_guns_are_complex(table):
    table("new Ada magic=3 flying=3 spells=Cure services=Mogri:1 weapons=Diffractor ; position Ada 9")
    line_up(table, Ada=12, Bo=9)
    for line in ("cast Cure Bo", "summon Mogri hits=0", "climb", "attack Bo"):
        assert actions_left(table(line).state, table["Ada"]) == 0
        table("undo")


def test_edge_goes_first(table):
    line_up(table("new Cy edge=2"), Ada=12, Bo=9, Cy=6)("edge Cy first")
    assert turns(table, 3) == ["Cy", "Ada", "Bo"]
    assert turns(table("edge Cy first ; next"), 4) == ["Cy", "Ada", "Bo", "Ada"]
    assert table["Cy"].edge == 0


def test_edge_buys_a_pass_for_one_round(table):
    line_up(table, Ada=12, Bo=9)("edge Bo pass")
    assert turns(table, 6) == ["Ada", "Bo", "Bo", "Ada", "Bo", "Ada"]
    assert table["Bo"].edge == 0


def test_edge_is_not_wasted_where_there_is_no_turn(table):
    line_up(table("new Kite kind=vehicle ; new Ada side=party"), Ada=9)
    table.refuses("edge Kite first", "pilot")
    table.refuses("edge Kite pass", "pilot")
    table("end").refuses("edge Ada first", "no fight")


def test_a_group_shares_a_roll_and_a_turn_but_not_wounds(table):
    table("new Rat x3 group ; new Ada ; init Ada 20 keep ; start")
    assert len(table.rolls("initiative")) == 1
    assert turns(table, 3) == ["Ada", "Rat 1", "Ada"]
    assert table("hurt rat1 19s ; next").actor == "Rat 2"
    assert table["Rat 2"].stun == 0


def test_a_groups_turn_outlasts_its_leader(table):
    line_up(table("new Rat x3 group ; init rat1 12 keep"), Ada=9)
    assert table("flee rat1").actor == "Rat 2"
    assert table("hurt rat2 19s").actor == "Rat 3"
    assert turns(table("return rat1 ; next"), 2) == ["Ada", "Rat 1"]


def test_fleeing_and_returning_earns_a_group_no_second_turn(table):
    line_up(table("new Rat x2 group ; init rat1 12 keep"), Ada=20, Bo=9, Cy=3)
    table("flee rat2 ; next ; next ; flee rat1 ; return rat2 ; return rat1")
    assert turns(table, 2) == ["Bo", "Cy"]


def test_a_groups_held_turn_is_taken_once(table):
    line_up(table("new Rat x2 group ; init rat1 12 keep"), Ada=9)
    table("delay ; flee rat2 ; act rat1 ; next ; return rat2").refuses("act rat2", "not delaying")


def test_a_group_steps_in_though_its_leader_sleeps(table):
    line_up(table("new Rat x2 group ; init rat1 12 keep"), Ada=9)
    assert table("delay ; condition rat1 sleep ; act rat2").actor == "Rat 2"


def test_the_ambushed_lose_pass_one_and_their_defence(table):
    table("new Ada side=party passes=2 ; new Bo side=neutral")
    line_up(table, "start ambush=foes", Ada=12, Bo=9, Cy=6)
    assert not table("attack Ada hits=0").rolls("defend")
    assert turns(table, 4) == ["Cy", "Ada", "Ada", "Bo"]


def test_the_ambushed_lose_round_one_even_if_no_ambusher_can_act(table):
    line_up(table("new Ada side=party"), "start ambush=foes", Ada=12, Bo=0)
    assert (table.actor, table.state.turn.round) == ("Ada", 2)


def test_surprise_ends_for_one_who_has_fled(table):
    line_up(table("new Ada side=party"), "start ambush=foes", Ada=12, Bo=9)("flee Ada ; next ; return Ada")
    assert table.conditions("Ada") == []
