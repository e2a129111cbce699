"""Small rules that no larger test happens to pin down."""

import pytest

from rules import legal
from rules.actions.moving import TakeHelm
from rules.actions.using import Use
from rules.calendar import duration
from rules.scene.forecast import Measure
from rules.state.events import Kind
from rules.state.order import actions_left
from tests.rules.staging import line_up, retract_last, rounds, shown, turns


@pytest.fixture
def deck(kit):
    kit("new Kite kind=vehicle weapons=TestGun ; new Ada side=party pilot=3 ; new Bo side=party")
    kit("new Owl flying=3 ; new Gus weapons=Dagger,TestBow archery=2 ; board Ada,Bo Kite pilot")
    return line_up(kit, "start air", Ada=12, Bo=9, Owl=6, Gus=3)("position Kite,Owl 5")


def test_a_built_in_crew_has_no_turn_while_someone_else_has_the_helm(deck):
    assert "Kite" not in turns(deck("set Kite crew=yes ; init Kite 20 keep"), 6)
    assert "Kite" in turns(deck("hurt Ada 19s"), 6)


def test_a_craft_with_an_empty_helm_fires_nothing_until_a_passenger_takes_it(deck):
    def may_take_over():
        return legal.is_legal(deck.state, deck.session.library, deck["Bo"], TakeHelm())

    assert not may_take_over()
    deck("hurt Ada 19s").refuses("Kite: attack Gus", "nobody is at the helm")
    assert may_take_over()
    assert actions_left(deck("next ; board Bo Kite pilot").state, deck["Bo"]) == 1


def test_a_pilot_who_steps_off_and_boards_again_is_a_passenger(deck):
    assert deck("land Kite ; unboard Ada ; board Ada Kite")["Kite"].seat.pilot is None


def test_the_ground_is_as_high_as_position_zero_and_no_higher(deck):
    deck("position Kite 1").refuses("board Gus Kite", "reach")
    assert shown(deck("position Kite 0 ; board Gus Kite"), "Gus", "position") == 0
    assert shown(deck("land Owl ; set Owl position+=2"), "Owl", "position") == 2


def test_an_attack_that_leaves_position_zero_risks_no_crash(deck):
    assert [figure.measure for figure in deck.forecast("Owl: attack Kite").figures][-1] is Measure.COST


def test_a_grounded_crew_fights_those_on_the_ground_in_melee(deck):
    assert deck("land Kite ; Gus: attack Bo hits=0 ; Bo: attack Gus hits=0").rolls("defend")


def test_wielding_changes_the_weapon_in_hand(deck):
    assert deck("Gus: wield Test Bow ; Gus: attack Owl").history.latest().events[0].what == "Test Bow"


def test_the_better_shield_counts(deck):
    assert deck("set Gus armor=Buckler,KiteShield ; hurt Gus 1 resisted").pool("resist") == 3 + 2


def test_damage_adjusted_below_nothing_leaves_the_net_hits(deck):
    assert (
        deck("condition Bo feeble damage_bonus=-9 ; Bo: attack Ada weapon=Bare hits=1 defend=0 resist=0")[
            "Ada"
        ].stun
        == 1
    )
    assert not deck.history.latest().has(Kind.UNHARMED)


def test_a_fixed_spells_drain_follows_its_own_force_in_any_stone(open_table):
    table = open_table('[[spell]]\nname = "Hex"\nforce = 2\ndrain = "F+1"')
    assert (
        table("new Ada magic=6 magicite=Hex:6 ; new Bo ; Ada: cast Hex Bo magicite drain=0")["Ada"].stun == 3
    )


def test_an_area_has_room_for_one_result_for_each_target(kit):
    kit("new Ada items.Petard=1 ; new Rat x2").refuses("Ada: use Petard rat* resist=0,0,0", "room for 2")


def test_an_area_item_is_legal_at_several_targets(arena):
    arena.make("Ada", side="party", items={"Petard": 1}).make("Bo,Cy")
    assert Use(thing="Petard").at(arena.each("Bo,Cy")) in legal.legal_actions(
        arena.state, arena.library, arena["Ada"]
    )


@pytest.mark.parametrize("shelf", ["item", "ability"])
def test_a_thing_may_be_only_for_a_user_who_bears_a_condition(open_table, shelf):
    table = open_table(f'[[{shelf}]]\nname = "Rave"\nduring = "berserk"\ncondition = "haste"')
    table(f"new Ada {'items' if shelf == 'item' else 'abilities'}=Rave").refuses("Ada: use Rave", "berserk")
    assert table("condition Ada berserk ; Ada: use Rave").conditions("Ada") == ["berserk", "haste"]


def test_a_score_of_one_has_a_turn_in_a_later_pass(kit):
    assert turns(line_up(kit("new Bo passes=2"), Ada=9, Bo=1), 4) == ["Ada", "Bo", "Bo", "Ada"]


def test_a_merged_group_goes_by_its_first_member_who_is_yet_to_act(deck):
    assert shown(deck("next ; group Ada,Owl,Gus"), "Ada", "initiative") == 6


def test_one_who_joins_the_acting_group_no_longer_holds_a_turn(deck):
    deck("delay ; group Ada,Bo ; next").refuses("act Ada", "not delaying")


def test_an_esper_in_a_paused_fight_stays_there(kit):
    kit(
        "new Ada side=party magic=3 summoning=3 services=Wisp:1 ; start ; summon Wisp hits=3 defend=0 drain=2"
    )
    assert list(kit("fight Ford ; add Ada ; wait 1m").json["combatants"]) == ["Ada"]
    assert kit('fight "Fight 1"')["Wisp"].services == 3


def test_a_check_previews_its_mean_or_its_chance(deck):
    assert deck.forecast("roll 6").of(Measure.MEAN) == pytest.approx(2)
    assert deck.forecast("roll 2 vs=2").of(Measure.SUCCESS) == pytest.approx(1 / 9)


def test_a_group_has_skills_of_its_own(open_table):
    assert (
        open_table('[rules]\nextra_skills = ["cooking"]')("new Ada cooking=4 ; roll Ada logic+cooking").pool(
            "hits"
        )
        == 7
    )


def test_a_duration_in_words():
    assert [duration(seconds) for seconds in (0, 90, 3600)] == ["0s", "1m 30s", "1h"]


def test_setting_one_kind_of_level_leaves_the_other(kit):
    kit("new Tor system=dreadnought ; hurt Tor 2a ; set Tor lethal=3")
    assert (shown(kit, "Tor", "lethal"), shown(kit, "Tor", "aggravated")) == (3, 2)


def test_an_empty_value_takes_a_sheets_own_track_away(kit):
    assert kit("new Ada physical_max=5 ; set Ada physical_max=")["Ada"].physical_max == 19


@pytest.fixture
def lit(kit):
    return line_up(kit("new Tor system=dreadnought energy=60 runes=Knell"), Tor=9)("key Knell will=1 warm=4")


def test_a_lock_is_lifted_by_hand(lit):
    assert lit("set Tor Knell.locked=1h ; set Tor Knell.locked=0")["Tor"].rune("Knell").phase == "idle"


def test_a_rune_that_has_cooled_starts_its_count_again(lit):
    assert not rounds(lit, 11)("drop Knell ; wait 59s").history.latest().has(Kind.HEALED)
    assert (lit("wait 1s")["Tor"].stun, lit["Tor"].rune("Knell").rounds_used) == (0, 0)


def test_retracting_a_condition_leaves_those_gained_since(deck):
    assert retract_last(deck("condition Gus blind"), "condition Gus prone").conditions("Gus") == ["prone"]


def test_retracting_a_climb_after_a_later_move_takes_back_only_its_own_gain(deck):
    assert shown(retract_last(deck("Owl: climb hits=5"), "hurt Owl 5s"), "Owl", "position") == 5 + 3 - 1 - 3


def test_each_offer_of_a_dodge_is_a_question_of_its_own(kit):
    kit("new Tor x2 system=dreadnought ; new Bo ; start ; dice Bo real")
    kit.ask("tor*: attack Bo hits=1,1 damage=0,0 resist=0,0", "no", 2)
    kit("amend resist=1,1")
    assert [roll.result for roll in kit.rolls("defend")] == [2]


def test_a_dreadnought_has_edge_only_if_its_sheet_gives_it(lit):
    lit.refuses("edge Tor pass", "no Edge")
    assert lit("set Tor edge_max=2 ; edge Tor pass")["Tor"].edge == 1


def test_a_repair_is_by_default_of_the_craft_that_one_is_aboard(deck):
    assert deck("hurt Kite 4 ; Bo: use Repair hits=2")["Kite"].physical == 2


def test_where_melee_does_not_reach_a_weapon_that_does_is_suggested(deck):
    deck.refuses("Gus: attack Owl", "try weapon=Test Bow")
    deck("set Gus weapons=Club,Spear").refuses("Gus: attack Owl", "try weapon=Spear thrown")


def test_a_nights_rest_ends_a_sustained_spell_and_a_short_one_does_not(deck):
    assert deck("condition Bo lifted by=Ada ; end ; rest 7h").conditions("Bo") == ["lifted"]
    assert (deck("rest 1h").conditions("Bo"), deck.conditions("Ada")) == ([], [])


@pytest.mark.parametrize("spell", ["Fireball", "Crush"])
def test_the_dead_gain_no_condition_from_the_blow_and_lose_theirs_in_silence(kit, spell):
    kit(f"new Ada magic=4 sorcery=4 spells={spell} ; new Imp body=0 physical_max=2")
    kit("condition Imp marked rounds=1")
    assert kit(f"Ada: cast {spell} Imp hits=2 defend=0").conditions("Imp") == ["marked"]
    assert (kit("wait 1m").history.latest().has(Kind.LOST), kit.conditions("Imp")) == (False, [])


def test_cooling_set_to_nothing_by_hand_takes_the_heat_with_it(lit):
    assert rounds(lit, 11)("drop Knell ; set Tor Knell.cooling=0")["Tor"].pain == 0


@pytest.mark.parametrize("idle", ["init Owl 0 keep ; set Owl passes=2", "set Kite crew=yes passes=2"])
def test_no_pass_opens_for_one_who_has_no_turn_in_it(deck, idle):
    assert turns(deck(idle), 5).count("Ada") == 2
    assert not any(deck("next").history.latest().has(Kind.PASS) for _ in range(5))


def test_a_craft_with_nobody_aboard_is_warned_of_and_can_be_put_in_the_air(kit):
    kit("new Kite kind=vehicle ; new Wasp kind=vehicle crew=yes ; start air")
    warned = [event.who for event in kit.history.latest().events if event.kind is Kind.REMARK]
    assert (warned, shown(kit("land Kite ; takeoff Kite"), "Kite", "position")) == ([kit["Kite"].id], 1)


def test_a_blast_is_not_refused_for_a_corpse_in_it(kit):
    assert (
        kit("new Ada items.Petard=1 ; new Rat x2 ; hurt rat1 30 ; Ada: use Petard rat* resist=0,0")[
            "Rat 2"
        ].physical
        == 7
    )


def test_a_refused_melee_attack_says_what_stands_between(deck):
    deck.refuses("Gus: attack Owl", "in the air")
    deck.refuses("Bo: attack Owl weapon=Bare", "until it closes")


def test_a_field_that_is_left_out_is_told_as_required(open_table):
    assert "damage: is required" in open_table('[[weapon]]\nname = "Stick"').session.problems[0]
