from contextlib import suppress
from random import Random

import pytest

from rules.refusal import Refusal
from rules.state import order

SETTING_UP = [
    *["add Guard", "add Guard x3", "add Wyvern x2 group", "add Guard as Sentry hidden", "new Ogre x2 body=8"],
    *["add Skiff", "set {a} side=neutral", "set {a} body+=1", "remove {a}", "hide {a}", "group {a},{b}"],
    *["board {a} {b} pilot", "position {a} {n}", "set {a} gil={n}", 'set {a} name="Guard 9{n}"'],
    *["condition {a} sleep", "condition {a},{b} poison", "condition {a} drunk dice=-{n} reaction=-1 for=1h"],
    *["condition {a},{b} haste by={c}", "condition {a} marked through={b}", "condition {a} slow rounds={n}"],
    *["condition {a} weary until=rest each_round=-1s", "init {a} {n}", "init {a} 5 keep", "init {a} -{n}"],
    *["move {a} before {b}", "move {a} after {b} keep"],
]


def set_up(table):
    """All that describes the fight, with names in place of ids."""
    state = table.state

    def name(who):
        return state.present[who].name if who in state.present else None

    def conditions(who):
        foes = (each for each in who.conditions if not each.holds and who.side != "party")
        return [(each.condition, name(each.until), name(each.by)) for each in foes]

    tied = (who for who in order.leaders(state) if who.id in state.initiative.ties)
    tied = [who.name for who in sorted(tied, key=lambda who: (order.tie_break(state, who), who.seat.number))]
    return tied[1:] and tied, {
        who.name: (
            who.own_sheet().but(name="any") if who.side != "party" else None,
            (who.hidden, who.seat.position, name(who.seat.aboard), name(who.seat.pilot)),
            [each.name for each in order.group_of(state, who)],
            (state.initiative.scores.get(who.id), who.id in state.initiative.pinned),
            conditions(who),
        )
        for who in state.present.values()
    }


@pytest.mark.parametrize("seed", range(25))
def test_loading_gives_back_any_set_up_as_it_was(open_table, seed):
    random, table = Random(seed), open_table()("add Guard x2")
    table.history.batching = True
    for _ in range(40):
        numbers = [who.seat.number for who in table.state.present.values()] or [1]
        blanks = {name: random.choice(numbers) for name in "abc"}
        with suppress(Refusal):
            table(random.choice(SETTING_UP).format(**blanks, n=random.randint(1, 8)))
    table("save encounter Saved")
    assert set_up(open_table(name="other")("load Saved")) == set_up(table)


def test_a_tie_ordered_by_hand_is_kept_when_the_scores_were_rolled(table):
    table("add Guard x2", "start", "move guard2 before guard1", "hurt guard1 3", "save encounter Post")
    table("fight Two", "load Post")
    assert (table.state.initiative.scores, table["Guard 1"].physical) == ({}, 0)
    assert table("init guard1,guard2 9", "start").actor == "Guard 2"


def test_copies_keep_their_numbers_and_their_own_conditions_among_others(table):
    table("add Guard x4", "remove guard1 ; remove guard3", "condition guard4 sleep", "save encounter Gaps")
    table("fight Two", "load Gaps", "load Gaps")
    asleep = {who.name: bool(who.conditions) for who in table.state.present.values()}
    assert asleep == {"Guard 2": False, "Guard 4": True, "Guard 5": False, "Guard 6": True}


def test_the_partys_conditions_stay_with_the_campaign(table):
    table("add Wren", "add Guard", "condition Wren,Guard poison", "save encounter Bog", "clear Wren poison")
    table("fight Two", "load Bog")
    assert (table.conditions("Wren"), table.conditions("Guard")) == ([], ["poison"])


def test_ties_needs_two_turns(table):
    table("add Guard x2 group").refuses("ties guard1,guard2", "at least two")


def test_a_prepared_fight_keeps_its_notes_its_narration_and_the_air(open_table):
    table = open_table('[[encounter]]\nname = "Sky"\nair = true\ncommands = ["add Wyvern"]')
    table("load Sky", "note It flees at half!", 'say "Wings," you think', "save encounter Again")
    other = open_table(name="other")("load Again")
    told = [event.what for event in other.history.latest().events if event.kind in ("note", "said")]
    assert (told, other.state.fight.air) == (["It flees at half!", '"Wings," you think'], True)


def test_an_encounter_may_name_a_fight_that_has_no_name_yet(open_table):
    table = open_table('[[encounter]]\nname = "Ford"\nnames_fight = true\ncommands = ["add Guard"]')
    assert table("load Ford").state.fight.name == "Ford"
    assert table("start", "end", "load Ford").state.fight.name == "Fight 2"
    assert table("fight Bridge", "rename fight Ford Old", "load Ford").state.fight.name == "Bridge"
