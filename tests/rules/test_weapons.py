"""Attack, defence and resistance."""

import pytest

from tests.rules.staging import line_up, tracks

LANDS = "hits=1 defend=0 resist=0"


def duel(table, ada, bo="", options=LANDS):
    return table(f"new Ada {ada} ; new Bo {bo} ; Ada: attack Bo {options}")


def test_the_attack_is_agility_skill_and_the_difference_in_reach(table):
    duel(table, "agility=4 blades=3 weapons=Claymore", "clubs=4 weapons=Club", "hits=0")
    assert table.pool("hits") == 8
    assert table("Bo: attack Ada").pool("hits") == 6


def test_bare_hands_stun(table):
    assert tracks(duel(table, "strength=6 unarmed=2"), "Bo") == (0, 4)
    assert table.pool("hits") == 5


@pytest.mark.parametrize(
    ("guard", "pool"),
    [
        ("", 2),
        ("dodge=2", 5),
        ("dodge=2 unarmed=3", 6),
        ("dodge=2 unarmed=3 blades=4 weapons=Shortsword", 7),
        ("dodge=2 blades=4", 5),
        ("dodge=2 archery=6 weapons=Longbow", 5),
    ],
)
def test_melee_meets_the_best_guard(table, guard, pool):
    assert duel(table, "", guard).pool("defend") == pool


def test_a_shot_meets_reaction_alone(table):
    assert duel(table, "weapons=Pistol", "reaction=4 dodge=5").pool("defend") == 4


def test_each_defence_since_ones_turn_costs_a_die(table):
    line_up(table("new Bo dodge=3"), Ada=12, Bo=9)
    assert [table("attack Bo hits=0").pool("defend") for _ in range(3)] == [6, 5, 4]
    assert table("next ; Ada: attack Bo hits=0").pool("defend") == 6


def test_several_attackers_are_one_command(table):
    table("new Rat x3 attack=4 damage=2p ; new Bo dodge=3")
    table("rat1-3: attack Bo hits=1,0,2 defend=0,0,0 resist=0,0,0")
    assert [roll.pool for roll in table.rolls("defend")] == [6, 5, 4]
    assert (table["Bo"].physical, table("undo")["Bo"].physical) == (7, 0)


def test_the_down_and_the_unaware_do_not_defend(table):
    assert not duel(table, "", options="unaware").rolls("defend")
    assert not table("hurt Bo 19s ; Ada: attack Bo").rolls("defend")


def test_net_hits_add_and_resistance_takes_away(table):
    duel(table, "strength=4 axes=4 weapons=Greataxe", "body=4 armor=1/5", "hits=4 defend=1 resist=2")
    assert (table.pool("resist"), table["Bo"].physical) == (4 + 5 - 2, 6 + 3 - 2)


@pytest.mark.parametrize(
    ("weapon", "options", "armor", "pool"),
    [
        ("Greataxe", "", "1", 3),
        ("Dagger", "", "2/6", 9),
        ("Dagger", "thrown", "2/6", 5),
        ("Pistol", "", "2/6", 5),
        ("Shortbow", "", "2/6", 9),
    ],
)
def test_which_armour_resists(table, weapon, options, armor, pool):
    assert duel(table, f"weapons={weapon}", f"armor={armor}", f"{LANDS} {options}").pool("resist") == pool


@pytest.mark.parametrize(
    ("weapon", "options", "armor", "marked"),
    [
        ("Longsword", "", 6, (6, 0)),
        ("Longsword", "", 7, (0, 6)),
        ("Katana", "", 7, (6, 0)),
        ("FlameSabre", "", 11, (5, 0)),
        ("FlameSabre", "", 12, (0, 5)),
        ("MagitekGun", "burst=long", 10, (0, 10)),
    ],
)
def test_a_blow_under_the_armour_stuns(table, weapon, options, armor, marked):
    assert tracks(duel(table, f"weapons={weapon}", f"armor={armor}", f"{LANDS} {options}"), "Bo") == marked


@pytest.mark.parametrize(
    ("element", "pool"), [("electric", 4), ("fire", 6), ("ice", 6), ("holy", 14), ("water", 7), ("wind", 7)]
)
def test_elements(open_table, element, pool):
    table = open_table(f'[[weapon]]\nname = "Wand"\ndamage = "10p"\nelement = "{element}"')
    duel(table, "weapons=Wand", f"body=2 willpower=5 armor=5/9 vulnerable={element}")
    assert (table.pool("resist"), table["Bo"].physical) == (pool, 13)
    assert tracks(table(f"new Cy immune={element} ; Ada: attack Cy {LANDS}"), "Cy") == (0, 0)


def test_a_thrown_weapon_is_gone_until_recovered_or_the_fight_ends(table):
    duel(table, "side=party throwing=4 weapons=Spear", options="thrown hits=0")
    assert table.pool("hits") == 7
    table.refuses("Ada: attack Bo weapon=Spear", "thrown")
    assert table("Ada: recover Spear")["Ada"].held_weapons
    assert not table("Ada: attack Bo thrown")["Ada"].held_weapons
    assert table("end")["Ada"].held_weapons


def test_a_sword_is_not_thrown_and_a_bow_fires_no_burst(table):
    table("new Ada weapons=Longsword,Longbow ; new Bo").refuses("Ada: attack Bo thrown", "cannot be thrown")
    table.refuses("Ada: attack Bo weapon=Longbow burst=long", "bursts")


@pytest.mark.parametrize(
    ("worn", "impact", "ballistic"),
    [
        ("armor=Chainmail heavy_armor=5 light_armor=4", 6, 4),
        ("armor=ChainVest heavy_armor=4 light_armor=5", 6, 2),
        ("armor=LeatherArmor,Chainmail", 6, 2),
        ("armor=Chainmail,KiteShield", 8, 3),
        ("armor=Chainmail,KiteShield weapons=Katana", 6, 2),
    ],
)
def test_armour_skills_and_shields(table, worn, impact, ballistic):
    assert duel(table, "weapons=Club,Pistol", worn).pool("resist") == 3 + impact
    assert table(f"Ada: attack Bo weapon=Pistol {LANDS}").pool("resist") == 3 + ballistic


def test_half_the_shield_skill_helps_to_dodge(table):
    assert duel(table, "", "dodge=2 shields=5 armor=Buckler").pool("defend") == 7
    assert table("new Cy dodge=2 shields=5 ; Ada: attack Cy").pool("defend") == 5


@pytest.mark.parametrize(
    ("gear", "options", "pool"),
    [
        ("armor=Buckler weapons=Dagger", "", 7),
        ("armor=Buckler weapons=Dagger", "shield_arm", 6),
        ("armor=Escutcheon weapons=Dagger", "", 6),
        ("armor=KiteShield weapons=Dagger", "", 5),
        ("armor=KiteShield weapons=Katana", "", 8),
    ],
)
def test_shields_cost_attack_dice(table, gear, options, pool):
    assert duel(table, f"blades=4 {gear}", options=options).pool("hits") == pool


def test_heavy_armour_costs_the_weak_on_attack_and_defence(table):
    weak = "strength=2 unarmed=4 armor=PlateArmor"
    assert (duel(table, weak, weak).pool("hits"), table.pool("defend")) == (5, 5)


def test_range_on_the_ground(table):
    assert duel(table, "archery=4 weapons=Longbow", options="hits=0").pool("hits") == 7
    bands = ("short", "medium", "long", "extreme")
    assert [table(f"Ada: attack Bo hits=0 range={band}").pool("hits") for band in bands] == [7, 6, 5, 4]
