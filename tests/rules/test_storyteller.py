"""A Dreadnought's attacks, dodges, damage and soak, all on d10s."""

import pytest

from rules.actions.attack import Attack
from rules.actions.checks import Trap
from rules.actions.climb import Assist, Climb
from rules.actions.keying import Key
from rules.actions.strike import Strike
from rules.actions.using import Use
from rules.calendar import DAY, HOUR
from rules.games.game import Force
from rules.sheets.values import Damage
from rules.state.events import Kind
from rules.time import rest

D10 = {"system": "dreadnought"}
RUNES = {"energy": 40, "willpower": 6, "energy_control": 2}
AT_ONCE = {"will": 1, "warm": 4}


def dice(arena, name):
    made = arena.roll(name)
    assert made.die == "d10"
    return made.pool, made.difficulty


@pytest.fixture
def duel(arena):
    weapons = ["Longsword", "Test Bow"]
    arena.make(
        "Ada",
        side="party",
        dexterity=4,
        strength=4,
        melee=2,
        weapons=weapons,
        runes=["Knell:2"],
        **RUNES,
        **D10,
    )
    arena.make("Bo", stamina=2, dexterity=3, dodge=2, armor="9/5", **D10)
    return arena.start(Ada=12, Bo=9).do("Ada", Key("Knell"), **AT_ONCE)


BLOWS = pytest.mark.parametrize("blow", [Attack(), Strike(rune="Knell")], ids=["attack", "strike"])


@pytest.mark.parametrize(
    ("sheet", "pool"),
    [
        ({"weapons": "Claymore"}, 3),
        ({"weapons": "Claymore", "blades": 2, "melee": 1, "brawl": 5}, 5),
        ({"weapons": "Claymore", "blades": 1, "melee": 3}, 6),
        ({"brawl": 2, "melee": 5}, 5),
        ({"brawl": 2, "unarmed": 4}, 7),
        ({"weapons": "Test Talons", "brawl": 3, "melee": 5}, 6),
        ({"weapons": "Test Bow", "archery": 1, "melee": 5, "brawl": 5}, 4),
    ],
)
def test_an_attack_is_dexterity_and_the_better_skill_with_no_reach(arena, sheet, pool):
    arena.make("Ada", **sheet, **D10).make("Bo", weapons="Club")
    assert dice(arena.do("Ada", Attack(), "Bo"), "hits") == (pool, 6)


def test_the_attackers_game_sets_the_dice(arena):
    arena.make("Ada", **D10).make("Bo", unarmed=2)
    arena.do("Ada", Attack(), "Bo", hits=1, defend=0)
    assert [roll.die for roll in arena.log.rolls] == ["d10"] * 4
    arena.do("Bo", Attack(), "Ada", hits=1, defend=0)
    assert [roll.die for roll in arena.log.rolls] == ["d6"] * 3


@pytest.mark.parametrize(("band", "difficulty"), [("short", 6), ("medium", 6), ("long", 8), ("extreme", 8)])
def test_range_raises_the_difficulty_and_takes_no_dice(duel, band, difficulty):
    assert dice(duel.do("Ada", Attack(weapon="Test Bow", range=band), "Bo"), "hits") == (4, difficulty)


def test_climbing_assisting_abilities_and_falls_need_no_d6(arena):
    arena.make("Kite", kind="vehicle").make("Ada", flying=2, athletics=1, abilities="Spit", **D10)
    arena.make("Bo", pilot=1, **D10).make("Cy", perception=3, armor=4, **D10)
    arena.board("Bo,Cy", "Kite", pilot=True).start(air=True).place(Ada=8, Kite=1)
    assert dice(arena.do("Ada", Climb(), hits=3), "hits") == (5, 6)
    assert dice(arena.do("Bo", Climb(), hits=1), "hits") == (4, 6)
    assert dice(arena.do("Cy", Assist()), "hits") == (6, 6)
    assert dice(arena.do("Ada", Use(thing="Spit"), "Cy", hits=1), "hits") == (4, 6)
    assert (dice(arena, "resist"), arena.rolls("defend")) == ((2, 6), [])


def test_a_fall_is_soaked(arena):
    arena.make("Ada", flying=2, armor=4, physical_max=20, **D10).place(Ada=6).hurt("Ada", "20b", landing=2)
    assert (dice(arena, "landing"), arena["Ada"].physical) == ((2, 6), 5 - 2)


@pytest.mark.parametrize(
    ("borne", "shot", "cut"), [("cover", 7, 6), ("prone", 5, 5), ("vanish", 8, 8), ("cover,prone", 6, 5)]
)
def test_half_the_defence_dice_from_conditions_go_on_the_difficulty(duel, borne, shot, cut):
    for label in borne.split(","):
        duel.afflict("Bo", label)
    blows = (Attack(weapon="Test Bow"), Strike(rune="Knell"), Attack())
    assert [duel.do("Ada", blow, "Bo", hits=0).roll("hits").difficulty for blow in blows] == [shot, shot, cut]


@BLOWS
def test_only_a_target_on_full_defence_dodges(duel, blow):
    assert not duel.do("Ada", blow, "Bo", hits=1, damage=0).rolls("defend")
    assert dice(duel.afflict("Bo", "full defence").do("Ada", blow, "Bo", hits=1), "defend") == (3 + 2, 6)


@BLOWS
def test_a_typed_dodge_declares_full_defence_and_cancels_successes(duel, blow):
    assert not duel.do("Ada", blow, "Bo", hits=2, defend=2).rolls("damage")
    assert duel.conditions("Bo") == ["full defence"]
    plain = duel.do("Ada", blow, "Bo", hits=1, defend=0, damage=0).pool("damage")
    assert duel.do("Ada", blow, "Bo", hits=4, defend=1, damage=0).pool("damage") == plain + 2
    assert duel.next_turn().actions_left("Bo") == 0


def test_the_helpless_do_not_dodge(duel):
    assert (
        duel.afflict("Bo", "full defence")
        .afflict("Bo", "stop")
        .do("Ada", Attack(), "Bo", hits=1)
        .rolls("damage")
    )
    assert not duel.rolls("defend")


@pytest.mark.parametrize(
    ("weapon", "pool", "soak", "marked"),
    [("Longsword", 4 // 2 + 3, 2, (2, 0)), ("Bare Hands", 4, 2 + 2, (0, 2))],
)
def test_damage_dice_and_soak(duel, weapon, pool, soak, marked):
    duel.do("Ada", Attack(weapon=weapon), "Bo", hits=3, damage=3, resist=1)
    assert (dice(duel, "damage"), dice(duel, "resist"), duel.tracks("Bo")) == (
        (pool + 2, 6),
        (soak, 6),
        marked,
    )


def test_levels_on_a_sheet_with_boxes_are_three_each(duel):
    assert duel.make("Cy").do("Ada", Attack(), "Cy", hits=1, damage=2, resist=0).tracks("Cy") == (6, 0)


@pytest.mark.parametrize(
    ("damage", "soak", "marked"),
    [("7p", 2, (2, 0)), ("7s", 4, (0, 2)), ("3l", 2, (2, 0)), ("3b", 4, (0, 2)), ("3a", 2, (2, 0))],
)
def test_a_trap_is_soaked(duel, damage, soak, marked):
    duel.do("", Trap((duel["Bo"].id,), Force(Damage.parse(damage))), resist=1)
    assert (dice(duel, "resist"), duel.tracks("Bo")) == ((soak, 6), marked)
    assert duel["Bo"].aggravated == (2 if damage == "3a" else 0)


@BLOWS
def test_damage_and_soak_never_botch(duel, blow):
    before, ones_alone = duel.state, 0
    for _ in range(40):
        duel.do("Ada", blow, "Bo", hits=1).state = before
        ones_alone += any("1" in roll.faces and not set(roll.faces) & set("67890") for roll in duel.log.rolls)
        assert not duel.told(Kind.BOTCH)
    assert ones_alone
    duel.refuses("never botches", "Ada", blow, "Bo", hits=1, damage="botch")
    assert duel.do("Ada", blow, "Bo", hits="botch").told(Kind.BOTCH)


def test_aggravated_levels_share_the_track_and_are_physical_to_boxes(duel):
    assert duel.hurt("Bo", "3a").hurt("Bo", "1l").hurt("Bo", "2b")["Bo"].wound_penalty == 5
    assert duel.hurt("Bo", "1a")["Bo"].status == "down"
    assert duel.make("Cy").hurt("Cy", "2a").tracks("Cy") == (6, 0)


def test_an_aggravated_strike_meets_half_impact_alone(duel):
    duel.make("Cy", runes=["Rend:2"], **RUNES, **D10).do("Cy", Key("Rend"), **AT_ONCE)
    duel.do("Cy", Strike(rune="Rend"), "Bo", hits=1, damage=3, resist=1)
    assert (duel.pool("resist"), duel["Bo"].aggravated) == (2, 2)


def test_an_aggravated_level_heals_in_a_week_and_by_no_potion(arena):
    arena.make("Ada", items={"Balm": 1}, **D10).hurt("Ada", "2a").do("Ada", Use(thing="Balm"), overruled=True)
    spans = (7 * DAY - HOUR, HOUR, 6 * DAY, DAY)
    left = [arena.run(lambda scene, span=span: rest.rest(scene, span))["Ada"].aggravated for span in spans]
    assert (left, arena["Ada"].physical) == ([2, 1, 1, 0], 0)


def test_recurring_damage_is_summed_before_it_becomes_levels(duel):
    duel.afflict("Bo", "rot", each_round="1p", rounds=7)
    assert [duel.rounds()["Bo"].physical for _ in range(8)] == [1, 1, 1, 2, 2, 2, 3, 3]


def test_recurring_healing_is_summed_too_and_levels_are_not(duel):
    duel.hurt("Bo", "5l").afflict("Bo", "knit", each_round="-1p", rounds=5).afflict(
        "Ada", "rot", each_round="1b"
    )
    assert (duel.rounds(5)["Bo"].physical, duel["Ada"].stun) == (3, 5)


@pytest.mark.parametrize(
    ("rune", "target", "pool", "boxes"),
    [
        ("Cinder", {}, 2, 6),
        ("Cinder", {"vulnerable": "fire"}, 4, 6),
        ("Cinder", {"vulnerable": "ice", "immune": "water"}, 2, 6),
        ("Cinder", {"immune": "fire"}, None, 0),
        ("Knell", {"vulnerable": "fire", "immune": "fire"}, 2, 6),
    ],
)
def test_a_runes_element_is_its_series(arena, rune, target, pool, boxes):
    arena.make("Ada", runes=[rune], **RUNES, **D10).make("Bo", **target).do("Ada", Key(rune), **AT_ONCE)
    arena.do("Ada", Strike(rune=rune), "Bo", hits=1, damage=2, resist=0)
    assert ([roll.pool for roll in arena.rolls("damage")] or [None], sum(arena.tracks("Bo"))) == (
        [pool],
        boxes,
    )


@pytest.mark.parametrize(("level", "armor", "strength"), [(1, 1, 3), (3, 5, 5)])
def test_a_runes_condition_grows_with_its_level(arena, level, armor, strength):
    arena.make("Ada", runes=[f"Shellac:{level}"], **RUNES, **D10).do("Ada", Key("Shellac"), **AT_ONCE)
    assert (arena["Ada"].effects[0].armor, arena["Ada"].attribute("strength")) == (armor, strength)


def test_when_runes_fail_their_conditions_lapse_for_the_round(arena):
    arena.make("Ada", runes=["Shellac:3", "Knell"], **RUNES, **D10).make("Bo", **D10).start(Ada=9, Bo=3)
    arena.do("Ada", Key("Shellac"), **AT_ONCE).rounds().do("Ada", Key("Knell"), will=0)
    blow = Attack(), "Ada"
    assert (arena.do("Bo", *blow, hits=1, damage=0).pool("resist"), arena.conditions("Ada")) == (3, [])
    assert arena.rounds().do("Bo", *blow, hits=1, damage=0).pool("resist") == 3 + 5 // 2
