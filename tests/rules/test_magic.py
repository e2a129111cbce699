"""Spells, drain and magicite."""

import pytest

from rules.sheets.items import Spell
from tests.rules.staging import tracks

LANDS = "hits=2 defend=0 resist=0 drain=0"


@pytest.fixture
def mage(table):
    known = "Fire,Fira,Firaga,Fireball,Thunder,Ruin,Jolt,Heal,Cure,Protect,Blind,Life"
    return table(f"new Ada magic=4 spellcasting=5 willpower=4 intuition=2 spells={known}")


def test_the_fire_line_has_fixed_forces(mage):
    assert [spell.force for spell in mage["Ada"].sheet.spells[:3]] == [2, 4, 5]
    mage("new Bo").refuses("Ada: cast Fire Bo force=3", "fixed")


@pytest.mark.parametrize(
    ("option", "dealt", "drained"),
    [("", 6, (0, 7)), ("force=3", 5, (0, 6)), ("force=5", 7, (7, 0)), ("force=8", 10, (9, 0))],
)
def test_a_variable_spell_and_overcasting(mage, option, dealt, drained):
    mage(f"new Bo ; Ada: cast Fireball Bo {option} {LANDS}")
    assert (mage["Bo"].physical, tracks(mage, "Ada")) == (dealt, drained)


def test_force_stops_at_twice_magic(mage):
    mage("new Bo").refuses("Ada: cast Fireball Bo force=9", "too high")
    mage("set Ada magic=2").refuses("Ada: cast Firaga Bo", "too high")


def test_one_uncapped_roll_serves_every_target(mage):
    mage("new Rat x3 ; Ada: cast Fireball rat* force=1 hits=3 defend=0,2,3 resist=0,1")
    assert [roll.pool for roll in mage.rolls("hits")] == [9]
    assert [mage[f"Rat {number}"].physical for number in (1, 2, 3)] == [4, 1, 0]
    mage.refuses("Ada: cast Fire rat*", "one target")


@pytest.mark.parametrize(("spell", "pool", "marked"), [("Ruin", 5, (6, 0)), ("Jolt", 2, (0, 5))])
def test_a_direct_spell_is_opposed_and_not_resisted(mage, spell, pool, marked):
    mage("new Bo body=5 willpower=2 armor=12 counterspell=3")
    mage(f"Ada: cast {spell} Bo hits=2 defend=0 drain=0")
    assert (mage.pool("defend"), tracks(mage, "Bo"), mage.rolls("resist")) == (pool, marked, [])
    mage(f"undo ; condition Bo counterspelling ; Ada: cast {spell} Bo")
    assert mage.pool("defend") == pool + 3


def test_an_indirect_spell_meets_half_impact_whatever_its_element(mage):
    mage(f"new Bo reaction=5 dodge=4 armor=12/5 counterspell=2 ; Ada: cast Thunder Bo {LANDS}")
    assert (mage.pool("defend"), mage.pool("resist")) == (5, 3 + 2)
    assert mage(f"condition Bo counterspelling ; Ada: cast Thunder Bo {LANDS}").pool("resist") == 7


def test_half_the_robes_skill_resists_spells(mage):
    assert mage(f"new Bo armor=HempenCoat robes=5 ; Ada: cast Thunder Bo {LANDS}").pool("resist") == 3 + 1 + 2
    assert mage(f"set Bo armor=2 ; Ada: cast Thunder Bo {LANDS}").pool("resist") == 3 + 1


@pytest.mark.parametrize(
    ("target", "marked", "borne"),
    [
        ("armor=6", (6, 0), ["burning"]),
        ("armor=7", (0, 6), []),
        ("vulnerable=fire", (8, 0), ["burning"]),
        ("immune=fire", (0, 0), []),
    ],
)
def test_fire_burns_only_when_it_deals_physical(mage, target, marked, borne):
    mage(f"new Bo {target} ; Ada: cast Fire Bo {LANDS}")
    assert (tracks(mage, "Bo"), mage.conditions("Bo")) == (marked, borne)
    assert mage("wait 1m")["Bo"].physical == marked[0] + 3 * len(borne)


@pytest.mark.parametrize(
    ("tradition", "pool"), [("innate", 6), ("summon", 9), ("wizardry", 10), ("infusion", 5)]
)
def test_drain_follows_even_a_miss(mage, tradition, pool):
    mage(f"set Ada tradition={tradition} charisma=5 logic=6 infusion=1 ; new Bo")
    mage("Ada: cast Fira Bo hits=0 drain=2")
    assert (mage.pool("drain"), mage["Ada"].stun) == (pool, 3)


def test_magicite_in_hands_with_no_magic(table):
    table(f"new Ada willpower=4 magicite=Fireball:4 ; new Bo ; Ada: cast Fireball Bo magicite {LANDS}")
    assert (table.pool("hits"), table.pool("drain"), tracks(table, "Ada")) == (8, 4, (7, 4))


def test_a_caster_takes_the_larger_pool_and_a_fixed_spell_keeps_its_numbers(mage):
    mage(f"set Ada magicite=Fire:3,Thunder:6 ; new Bo ; Ada: cast Fire Bo magicite {LANDS}")
    assert (mage.pool("hits"), mage.pool("drain"), tracks(mage, "Ada")) == (9, 6, (0, 3))
    mage(f"undo ; Ada: cast Thunder Bo magicite {LANDS}")
    assert (mage.pool("hits"), tracks(mage, "Ada"), mage["Bo"].physical) == (12, (3, 2), 6)


def test_spells_are_learned_from_the_bottom_up(table):
    table("new Ada spells=Fire,Fira").refuses("Ada: learn Cura", "level 1")
    assert len(table("Ada: learn Cure ; Ada: learn Cura")["Ada"].sheet.spells) == 4
    assert "level 3" in table("new Bo side=party spells=Firaga").said


def test_the_list_spans_every_level_and_kind(table):
    spells = [table.session.library.get(Spell, name) for name in table.session.library.names(Spell)]
    assert {spell.level for spell in spells} == {1, 2, 3, 4, 5}
    assert {spell.kind for spell in spells} == {"direct", "indirect", "ailment", "heal", "support"}


def test_healing_is_a_box_a_hit_and_the_bonus(mage):
    mage("new Bo ; hurt Bo 12p")
    casts = ("Heal Bo hits=3", "Cure Bo hits=3", "Cure Bo hits=0")
    assert [mage(f"Ada: cast {each} drain=3")["Bo"].physical for each in casts] == [9, 4, 4]
    mage("hurt Bo 30p").refuses("Ada: cast Cure Bo", "dead")
    assert mage("Ada: cast Life Bo hits=1")["Bo"].is_up


def test_buffs_and_ailments_apply_conditions(mage):
    assert mage("new Bo ; Ada: cast Blind Bo hits=1 defend=1").conditions("Bo") == []
    mage("Ada: cast Blind Bo hits=2 defend=1 ; Ada: cast Protect Bo hits=1")
    assert (mage.conditions("Bo"), mage.conditions("Ada")) == (["blind", "protect"], ["sustaining"])
