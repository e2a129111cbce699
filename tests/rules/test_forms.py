"""Mobs, sums, signs, adjustments, amendments to typed rolls, and values that nothing could use."""

import pytest

from rules.scene.forecast import Measure
from rules.state.events import Kind
from tests.rules.staging import line_up, rounds, shown


def attacks(table):
    entry = table.history.latest()
    return [
        f"{entry.name(each.who)[-1]}>{entry.name(each.other)}"
        for each in entry.events
        if each.kind is Kind.ATTACKED
    ]


@pytest.fixture
def mob(kit):
    kit("new Rat x4 attack=5 damage=3p group ; new Ada side=party ; new Bo side=party flying=2")
    return line_up(kit, Ada=1, Bo=1)


@pytest.mark.parametrize("targets", ["Ada,Bo", "party"])
def test_several_attackers_take_several_targets_in_turn(mob, targets):
    mob(f"rat1-4: attack {targets} hits=1,2,3,4 defend=0,0,0,0 resist=0,0,0,3")
    assert attacks(mob) == ["1>Ada", "2>Bo", "3>Ada", "4>Bo"]
    assert (mob["Ada"].physical, mob["Bo"].physical, mob("undo")["Ada"].physical) == (4 + 6, 5 + 4, 0)


@pytest.mark.parametrize("targets", ["Ada,Bo", "Bo,Ada"])
@pytest.mark.parametrize("first", ["takeoff Bo", "hurt Bo 19s"])
def test_a_mob_passes_over_a_target_that_is_down_or_out_of_reach(mob, first, targets):
    assert attacks(mob(first, f"foes: attack {targets} hits=0,0,0,0")) == ["1>Ada", "2>Ada", "3>Ada", "4>Ada"]


def test_a_mob_passes_over_its_own_fallen_and_their_typed_dice(mob):
    mob("hurt rat2 19s ; rat*: attack party hits=0,5,1,0 defend=0,0,0,0 resist=0,0,0,0")
    assert (attacks(mob), mob["Bo"].physical) == (["1>Ada", "3>Bo", "4>Ada"], 4)


def test_an_ability_that_fires_takes_no_result_meant_for_the_next_attacker(mob):
    mob("set Ada abilities=Barbs ; rat1-2: attack Ada hits=1,1 defend=0,0 resist=0,3")
    assert [roll.typed for roll in mob.rolls("resist")] == [True, False, True, False]
    assert mob("set rat3 abilities=Blast ; hurt rat3 19s resist=1").roll("resist").typed


@pytest.fixture
def duel(kit):
    kit("new Ada side=party blades=4 edge=2 weapons=Longsword magic=3 sorcery=3 spells=Crush,Salve")
    kit("set Ada items.Balm=1")
    kit("new Bo dodge=3 armor=4 ; new Tor system=dreadnought energy=9 energy_control=4 runes=Knell:2")
    return line_up(kit, Ada=12, Bo=9, Tor=3)("Tor: key Knell will=1 warm=4")


@pytest.mark.parametrize(
    ("amount", "marked"), [("7+3", (10, 0)), ("9-2s", (0, 7)), ("1+1a", (6, 0)), ("2-5", (0, 0))]
)
def test_damage_may_be_a_sum(duel, amount, marked):
    bo = duel(f"hurt Bo {amount}")["Bo"]
    assert ((bo.physical, bo.stun), duel(f"heal Bo {amount}")["Bo"].physical, duel["Bo"].stun) == (
        marked,
        0,
        0,
    )


def total(table):
    return next(event.amount for event in table.history.latest().events if event.kind is Kind.SUMMED)


def test_damage_may_be_dice_which_are_rolled_once_for_all(duel):
    assert duel.forecast("hurt Bo 2d6+1s").of(Measure.TOTAL) == 8
    assert duel("hurt Ada,Bo 2d6s")["Ada"].stun == duel["Bo"].stun == total(duel)
    assert duel("set Bo stun=15 ; heal Bo 1d4s")["Bo"].stun == 15 - total(duel)


@pytest.mark.parametrize(
    ("dice", "totals"), [("1d4", {1, 2, 3, 4}), ("d3+10", {11, 12, 13}), ("1d6 sum", {1, 2, 3, 4, 5, 6})]
)
def test_ordinary_dice_are_added_up(table, dice, totals):
    assert {total(table(f"roll {dice}")) for _ in range(50)} == totals


def test_without_sum_d6s_and_d10s_are_a_pool(table):
    assert [table(f"roll 4{die}").roll("hits").die for die in ("d6", "d10")] == ["d6", "d10"]


def test_a_sum_keeps_its_dice_when_amended_and_can_be_struck_out(duel):
    rolled = total(duel("hurt Bo 20d20"))
    assert total(duel("amend resisted")) == rolled
    assert duel("roll 1d20", f"retract {duel.history.head + 1}").history.latest().has(Kind.RETRACTED)


def test_a_sign_adjusts_initiative(duel):
    assert [shown(duel(f"init Bo {score}"), "Bo", "initiative") for score in ("+2", "-4", "5")] == [11, 7, 5]
    duel("new Rat x3 group ; init rat1 6 ; init rat* +1")
    assert shown(duel, "Rat 3", "initiative") == 7


def test_an_adjustment_keeps_a_pinned_score_pinned_and_needs_a_score(duel):
    assert shown(rounds(duel("init Bo +2"), 1), "Bo", "initiative") == 11
    duel("fight Ford ; new Cy").refuses("init Cy +2", "no score")


def test_dv_and_ap_adjust_the_weapons_own(duel):
    duel("set Ada weapons=Katana ; attack Bo dv=+4 ap=-2 hits=1 defend=0 resist=0")
    assert (duel.pool("resist"), duel["Bo"].physical) == (3 + 4 - 1 - 2, 2 + 3 + 4 + 1)
    assert duel("Tor: attack Bo dv=-1 hits=1").pool("damage") == 3 - 1


def test_a_condition_lasts_for_a_game_time_or_until_rest(duel):
    duel("condition Bo poison for=1m ; condition Ada blessed for=1h ; condition Ada weary until=rest")
    assert (duel("wait 30s")["Bo"].physical, duel.conditions("Bo")) == (10, ["poison"])
    assert [duel(line).conditions("Ada") for line in ("wait 59m", "wait 30s", "rest 1h")] == [
        ["blessed", "weary"],
        ["weary"],
        [],
    ]


def test_only_the_condition_verb_overrules_an_immunity(duel):
    duel("set Bo immune=poison").refuses("condition Bo poison", "immune")
    assert duel("cast Taint Bo hits=3 defend=0 !").conditions("Bo") == []
    assert duel("condition Bo poison !").conditions("Bo") == ["poison"]


def test_dice_added_to_a_typed_roll_are_rolled_in_a_script_and_may_be_typed(duel):
    duel("attack Bo hits=2 defend=0 resist=0 ; amend dice=+30")
    assert (duel.pool("added"), duel.roll("hits").result) == (30, 2 + duel.roll("added").result)
    duel("undo ; amend dice=+2 defend.dice=+1 added=2,1")
    assert (duel.roll("hits").result, duel.roll("defend").result, duel["Bo"].physical) == (4, 1, 5 + 3)
    assert (duel("amend dice=+3 added=1").pool("added"), duel.roll("hits").result) == (1, 5)


def test_in_the_app_added_dice_are_asked_for_and_taking_dice_away_asks_again(duel):
    duel("attack Bo hits=2 defend=0 resist=0")
    assert (duel.ask("amend dice=+2", 1), duel.roll("hits").result) == ([("Ada", "added", 2)], 3)
    assert (duel.ask("amend dice=-1", 1), duel.roll("hits").result) == ([("Ada", "hits", 7)], 1)


def test_in_a_script_taking_dice_away_rolls_again(duel):
    duel("attack Bo hits=8 defend=0 resist=0 ; amend dice=-6")
    assert (duel.pool("hits"), duel.roll("hits").typed, duel.roll("defend").typed) == (2, False, True)


@pytest.mark.parametrize("blow", ["attack Bo", "strike Knell Bo"])
def test_real_dice_offer_a_dodge(duel, blow):
    line = f"Tor: {blow} hits=2 damage=2 resist=0"
    assert duel("dice Bo real").ask(line, "no") == [("Bo", "defend", 6)]
    assert (duel["Bo"].stun, duel.conditions("Bo")) == (6, [])
    duel("undo").ask(line, 2)
    assert (duel["Bo"].stun, duel.conditions("Bo")) == (0, ["full defence"])


def test_a_dodge_may_be_declared_by_amending(duel):
    assert duel("Tor: attack Bo hits=2 damage=2 resist=0 ; amend defend=2")["Bo"].stun == 0


@pytest.mark.parametrize("blow", ["attack Bo", "strike Knell Bo"])
def test_typed_damage_previews_without_typed_hits(duel, blow):
    forecast = duel.forecast(f"Tor: {blow} damage=5 resist=1")
    assert forecast.of(Measure.DAMAGE) == pytest.approx(forecast.of(Measure.HIT) * 4 * 3)
    assert 0 < forecast.of(Measure.HIT) < 1


@pytest.mark.parametrize(
    "line",
    [
        "attack Bo drain=1",
        "attack Bo damage=2",
        "attack Bo crash=1",
        "attack Bo hits=1,2",
        "attack Bo defend=1,2",
        "attack Bo difficulty=+1",
        "attack Bo willpower",
        "attack Bo unaware defend=1",
        "attack Bo unaware full_defence",
        "attack Bo shield_arm",
        "attack Bo range=long",
        "attack Bo thrown melee",
        "Tor: attack Bo edge",
        "Tor: attack Bo ap=-1",
        "Tor: strike Knell Bo shield_arm",
        "Tor: key Knell hits=1",
        "cast Crush Bo resist=1",
        "cast Salve Bo defend=1",
        "use Balm hits=1 !",
        "use Aim Bo",
        "use Repair Bo",
        "use Stabilise Bo",
        "hurt Bo 3 resist=1",
        "hurt Bo 3 ap=-1",
        "hurt Bo 3 resisted resist=1,1",
        "hurt Tor 3 resisted ap=-1",
        "heal Bo 3 hits=1",
        "next hits=1",
        "next round initiative=1,1,1,1",
        "edge Ada first reroll=1",
        "roll 1d20 vs=3",
        "roll 0d20",
        "roll 4 difficulty=7",
        "set Tor stun_max=3",
        "set Bo aggravated=1",
        "condition Bo blind rounds=1 for=1h",
        "amend defend.dice=+2",
    ],
)
def test_a_value_that_no_rule_could_ever_use_is_refused(duel, line):
    duel.refuses(line)


@pytest.mark.parametrize(
    "line", ["attack Bo hits=0 resist=1", "Tor: attack Bo hits=0 damage=1 resist=1", "next initiative=1"]
)
def test_a_value_that_chance_leaves_out_is_ignored(duel, line):
    assert not duel(line).rolls("resist")
    assert duel.history.latest().line == line


def test_only_a_spell_that_is_not_hostile_is_cast_on_oneself_by_default(duel):
    assert duel("hurt Ada 4p ; cast Salve hits=3 drain=2")["Ada"].physical == 1
    duel.refuses("cast Crush", "name its target")


def test_results_beyond_the_commands_own_go_to_abilities_that_fire(mob):
    line = "rat1-2: attack Ada hits=1,1 defend=0,0 resist=0,1,2,3"
    assert mob("set Ada abilities=Barbs").forecast(line).actors == 2
    assert [(roll.result, roll.typed) for roll in mob(line).rolls("resist")] == [
        (n, True) for n in (0, 2, 1, 3)
    ]
    assert not mob("rat3: attack Ada hits=0 resist=0,1").rolls("resist")


def test_the_log_tells_a_d10_blow_in_that_games_words(duel):
    assert ": 2 successes, damage 3 bashing, soaks 1," in duel("Tor: attack Bo hits=2 damage=3 resist=1").said
    assert "2 successes to 0," in duel("Tor: attack Bo hits=2 defend=0").said
