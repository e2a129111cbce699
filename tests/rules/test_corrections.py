"""The game master's last word: amending, retracting, rewinding, setting and real dice."""

import pytest

from rules.state.events import Kind
from tests.rules.staging import line_up, retract_last, shown, tracks


@pytest.fixture
def fight(table):
    table("new Ada side=party edge=3 blades=6 weapons=Dagger magic=4 spells=Fire,Protect services=Mogri:2")
    table("set Ada energy=20 runes=Ward ; new Bo dodge=3")
    return line_up(table, Ada=20, Bo=9)


def test_amend_keeps_the_dice_it_does_not_touch(fight):
    hits, defend = fight("attack Bo").roll("hits"), fight.roll("defend")
    fight("amend defend.dice=+2")
    assert (fight.roll("hits"), fight.pool("defend")) == (hits, 8)
    assert fight.roll("defend").faces.startswith(defend.faces)


def test_amend_replaces_the_outcome_and_can_be_undone(fight):
    assert fight("attack Bo hits=4 defend=0 resist=0 ; amend resist=2")["Bo"].physical == 5
    assert fight("undo")["Bo"].physical == 7


def test_edge_rerolls_the_misses_once(fight):
    fight("attack Bo hits=1 defend=2 resist=0 ; edge Ada reroll reroll=3")
    assert (fight.pool("reroll"), fight["Bo"].physical, fight["Ada"].edge) == (8, 3 + 2, 2)
    fight.refuses("edge Ada reroll", "one point")


def test_a_defender_may_reroll_a_named_roll(fight):
    fight("attack Bo hits=2 defend=0 resist=0 ; edge Bo reroll resist reroll=3")
    assert (fight["Bo"].physical, fight["Bo"].edge) == (2, 0)


def test_edge_cancels_a_glitch(fight):
    fight("set Ada flying=3 position=3 ; climb hits=2").refuses("edge Ada negate", "no glitch")
    fight("undo ; climb hits=2g ; edge Ada negate")
    assert (shown(fight, "Ada", "position"), fight["Ada"].edge) == (4, 2)


def test_retract_leaves_later_entries_and_the_turn(fight):
    entry = fight("hurt Bo 6p").history.head
    retract_last(fight, "hurt Bo 3p", "next")
    assert (fight["Bo"].physical, fight.actor) == (3, "Bo")
    fight.refuses(f"retract {entry}", "already")
    assert fight("undo")["Bo"].physical == 9


@pytest.mark.parametrize(
    "line",
    [
        "attack Bo thrown edge hits=3 defend=0 resist=0 full_defence",
        "cast Fire Bo hits=2 defend=0 resist=0 drain=0",
        "cast Protect Bo hits=1",
        "summon Mogri spend=1",
        "key Ward will=1 warm=4",
        "key Ward will=botch",
        "hurt Bo 40s",
        "heal Bo 2p",
        "condition Bo haste",
        "clear Bo blind",
        "set Bo body=7",
        "buy Bako",
        "takeoff Bo",
    ],
)
def test_retract_gives_back_damage_costs_and_conditions(fight, line):
    def standing():
        seats = [who.seat for who in fight.state.present.values()]
        shown = fight.json["combatants"]
        shown["Ada"]["purchased"] = {name: count for name, count in fight["Ada"].purchased.items() if count}
        return shown, seats

    fight("set Bo flying=1 physical=3 ; condition Bo blind")
    before = standing()
    fight(line)
    assert standing() != before
    retract_last(fight, "note later")
    assert standing() == before


@pytest.mark.parametrize(
    ("condition", "later"),
    [("prone", "end"), ("surprised", "next round"), ("burning", "wait 9s"), ("held until=Bo", "next")],
)
def test_retract_brings_back_no_condition_that_would_have_ended(fight, condition, later):
    entry = fight(f"condition Ada {condition} ; clear Ada {condition.split()[0]}").history.head
    assert fight(f"retract {entry}").conditions("Ada")
    fight("undo", later).refuses(f"retract {entry}", "can still be reversed")


def test_a_condition_brought_back_has_only_its_remaining_time(fight):
    retract_last(fight("condition Bo burning ; clear Bo burning"), "next round")
    assert fight("wait 1m")["Bo"].physical == 2


def test_retract_restarts_no_rune_after_its_fight(fight):
    assert not retract_last(fight("key Ward will=1 warm=4 ; drop Ward"), "end")["Ada"].rune("Ward").on


def test_retract_says_what_it_cannot_give_back(fight):
    assert "turn missed" in retract_last(fight("hurt Bo 19s"), "next").said


def test_retract_puts_nobody_in_the_air_between_fights(fight):
    retract_last(fight("set Ada flying=1 position=4 ; hurt Ada 19s"), "end")
    assert (tracks(fight, "Ada"), shown(fight, "Ada", "position")) == ((0, 0), None)


def test_the_end_of_a_fight_is_not_retracted(fight):
    fight("key Ward will=1 warm=4 ; end").refuses(f"retract {fight.history.head}", "ended a fight")


def test_rewind_is_itself_undone(fight):
    entry, earlier = fight.history.head, fight.state
    later = fight("hurt Bo 5p ; next round").state
    assert fight(f"rewind {entry}").state == earlier
    fight.refuses(f"retract {entry + 1}", "no longer counts")
    assert fight("undo").state == later


def test_an_overruled_rule_and_a_typed_roll_are_marked(fight):
    fight("hurt Ada 19s").refuses("attack Bo", "overrule")
    assert fight("attack Bo hits=1 !").history.latest().has(Kind.OVERRULED)
    assert (fight.roll("hits").typed, fight.roll("defend").typed) == (True, False)


def test_what_is_spent_is_set_apart_from_its_rating(fight):
    ada = fight("set Ada edge-=2 edge_max=5 energy=4 body+=2")["Ada"]
    assert (ada.edge, ada.energy, ada.sheet.energy, ada.physical_max) == (3, 4, 20, 21)


@pytest.mark.parametrize(("worn", "impact"), [("", 2), ("4", 6), ("Chainmail,Escutcheon", 9)])
def test_armour_is_raised_by_hand(fight, worn, impact):
    assert (
        fight(f"set Bo armor={worn} ; set Bo armor+=3 armor-=1 ; hurt Bo 1p resisted").pool("resist")
        == 3 + impact
    )


@pytest.mark.parametrize(
    "change",
    ["body=-1", "body=x", "stun=20", "passes=0", "side=up", "kind=boat", "name=Bo", "Ward.level=6"],
)
def test_odd_values_are_refused(fight, change):
    fight.refuses(f"set Ada {change}")


def test_real_dice_are_asked_for_one_at_a_time(fight):
    asked = fight("dice Bo real").ask("attack Bo hits=4", 1, 2)
    assert (asked, fight["Bo"].physical) == ([("Bo", "defend", 6), ("Bo", "resist", 3)], 3 + 3 - 2)


def test_a_real_roll_may_be_left_to_the_app_with_edge(fight):
    session = fight("dice party real").session
    session.play("attack Bo", ask=True)
    session.spend_edge(session.questions[0])
    session.answer(session.questions[0], None)
    assert (fight.pool("hits"), fight.roll("hits").typed, fight["Ada"].edge) == (12, False, 2)


def test_what_was_healed_or_regained_since_is_not_given_back_twice(table):
    table("new Ash edge=3", "hurt Ash 7", "Ash: roll 4 edge", "heal Ash 5", "set Ash edge=3")
    table("hurt Ash 3", "Ash: roll 4 edge", "retract 2", "retract 3")
    assert (table["Ash"].physical, table["Ash"].edge) == (3, 2)
