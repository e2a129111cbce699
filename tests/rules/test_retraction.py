"""Every field of a combatant is either given back by `retract`, or listed as exempt with a reason."""

from operator import attrgetter

import pytest

from rules.corrections.retraction import EXEMPT
from rules.state.combatant import Combatant, Seat
from tests.rules.staging import line_up, retract_last

# For each field: whose it is, what comes first, and a command that changes it.
REVERSED = {
    "name": ("Bo", "", "set Bo name=Beau"),
    "sheet": ("Ada", "", "Ada: buy Dagger"),
    "physical": ("Bo", "hurt Bo 2p", "hurt Bo 3p"),
    "stun": ("Bo", "hurt Bo 4s", "heal Bo 3s"),
    "aggravated": ("Tor", "hurt Tor 1l", "hurt Tor 2a"),
    "dead": ("Bo", "hurt Bo 23p ; condition Bo giant body=+9", "set Bo physical=2"),
    "stable": ("Bo", "hurt Bo 20p", "stabilise Bo"),
    "edge_spent": ("Ada", "", "Ada: roll 3 edge"),
    "energy_spent": ("Tor", "", "Tor: key Knell will=0"),
    "willpower_spent": ("Tor", "", "Tor: roll 3d10 willpower"),
    "conditions": ("Bo", "condition Bo blind rounds=2", "condition Bo blind"),
    "runes": ("Tor", "Tor: key Knell will=0", "Tor: key Knell will=1"),
    "purchased": ("Ada", "", "Ada: buy Wisp"),
    "learned": ("Ada", "", "Ada: learn Zap"),
    "items": ("Ada", "", "Ada: use Balm !"),
    "gil": ("Bo", "", "Ada: give Bo 5 gil"),
    "xp": ("Ada", "", "Ada: learn Zap"),
    "services": ("Wisp", "Ada: summon Wisp hits=3 defend=0", "charge Wisp 2"),
    "seat.position": ("Kite", "", "Ada: climb hits=3"),
    "seat.crashed": ("Owl", "", "hurt Owl 19s"),
    "seat.defended": ("Bo", "", "Owl: attack Bo hits=0"),
    "seat.attacked": ("Bo", "", "Owl: attack Bo hits=0"),
    "seat.owes_action": ("Bo", "", "Owl: attack Bo hits=0 full_defence"),
    "seat.thrown": ("Ada", "", "Ada: attack Tor hits=0"),
    "seat.has_attacked": ("Owl", "hide Owl", "Owl: attack Bo hits=0"),
    "seat.exposed_to": ("Owl", "", "Owl: attack Bo hits=0"),
    "seat.assisted": ("Kite", "", "Bo: assist hits=1"),
    "seat.used": ("Ada", "", "Ada: use Gasp !"),
}


@pytest.fixture
def fight(kit):
    kit("new Ada side=party pilot=3 magic=3 summoning=3 gil=99 xp=20 services=Wisp:1 weapons=Javelin")
    kit("set Ada abilities=Gasp items.Balm=1 ; new Bo side=party ; new Kite kind=vehicle ; new Owl flying=2")
    kit("new Tor system=dreadnought energy=9 runes=Knell ; board Ada,Bo Kite pilot")
    return line_up(kit, "start air", Ada=20, Bo=9)("position Kite 6 ; position Owl 10")


def test_no_field_is_forgotten():
    fields = {*Combatant.model_fields, *(f"seat.{name}" for name in Seat.model_fields)} - {"seat"}
    assert fields == REVERSED.keys() | EXEMPT.keys()
    assert not REVERSED.keys() & EXEMPT.keys()


@pytest.mark.parametrize("field", REVERSED)
def test_a_field_is_given_back(fight, field):
    name, first, line = REVERSED[field]
    who = fight(first)[name].id

    def value():
        return attrgetter(field)(fight.state.present[who])

    before = value()
    fight(line)
    assert value() != before
    retract_last(fight, "note later")
    assert value() == before


def test_a_retracted_shot_frees_the_gun(fight):
    fight("set Kite weapons=TestGun ; Bo: attack Tor weapon=TestGun hits=0")
    assert retract_last(fight, "note later")("Ada: attack Tor weapon=TestGun").rolls("hits")


def test_a_retracted_blow_takes_back_what_it_set_off(fight):
    retract_last(fight("set Owl abilities=Fury ; hurt Owl 10s"), "note later")
    assert (fight.conditions("Owl"), fight("hurt Owl 10s").conditions("Owl")) == ([], ["haste"])


def test_what_was_spent_since_is_not_taken_back(fight):
    retract_last(fight("Ada: buy Balm x2"), "Ada: use Balm !", "Ada: use Balm !")
    assert (fight["Ada"].gil, fight["Ada"].items) == (99, {})
    assert "spent since" in fight.said


@pytest.mark.parametrize("lines", [("loot", "note later"), ("loot", "end"), ("end ; loot", "note later")])
def test_retracted_loot_can_be_shared_again(fight, lines):
    retract_last(fight("set Tor gil=10 ; hurt Tor 7l", lines[0]), lines[1])
    assert (fight["Ada"].gil, fight["Bo"].gil) == (99, None)
    assert (fight("loot")["Ada"].gil, fight["Bo"].gil) == (104, 5)
