"""Entries say why, and what fires by itself announces itself."""

import pytest

from app.campaign.entry import Entry
from app.reports.beats import DEEDS
from app.reports.phrase import Tone
from app.reports.summary import summary
from app.reports.telling import phrases
from rules.state.events import Kind

KIT = """
[[item]]
name = "Salve"
heal = "4p"

[[ability]]
name = "Last Gasp"
when = "down"
damage = "3p"
on = "enemies"

[[ability]]
name = "Breaks Off"
when = "half"
notes = "It flees next turn."
"""


def scanned(table, *lines):
    return summary(table(*lines).history.latest())


def as_released(entry):
    """The entry without the fields that the first release lacked."""
    stored = entry.model_dump()
    for event in stored["events"]:
        event.update(why=None, shortfall=None, height=None)
        if event["kind"] is Kind.CRASHED:
            event.update(other=None, amount=None, against=None)
    return Entry.model_validate(stored)


@pytest.fixture
def sky(table):
    table("add Setzer", "add Wren", "add Blackjack", "board Setzer,Wren Blackjack pilot", "add Wyvern")
    return table("start air")


def test_a_crash_names_the_fall_the_failed_test_and_the_fallen_pilot(sky):
    sky("position Blackjack 0", "hurt Setzer 40")
    words = scanned(sky, "hurt Blackjack 10 crash=0 landing=0,0")
    assert (
        "Blackjack is knocked 2 below 0, fails to pull up with its pilot Setzer down, and crashes." in words
    )
    assert "fails to pull up (0 hits against 3)" in sky.said
    older = summary(as_released(sky.history.latest()))
    assert "Blackjack falls below 0, fails to pull up with nobody at the helm, and crashes." in older


def test_a_fall_says_from_where(sky):
    assert "Wyvern falls out of the sky from Position 5 and crashes: 11P." in scanned(
        sky, "hurt Wyvern 21 landing=1"
    )
    assert "Wyvern falls out of the sky and crashes: 11P." in summary(as_released(sky.history.latest()))
    assert "Wren falls to the ground from Position 5: 10P." in scanned(sky, "unboard Wren landing=2")


def test_a_dive_that_is_pulled_out_of_is_told(sky):
    words = scanned(sky, "position Wyvern 0", "Wyvern: climb hits=0g crash=4")
    assert "Wyvern falls 1 below 0, but pulls up." in words


def test_crews_return_fire_and_assist(sky):
    words = scanned(sky, "position Wyvern 9", "Wyvern: attack Blackjack hits=0 defend=0")
    assert words.startswith("Wyvern misses Blackjack with Claws. Wyvern dives 9 → ")
    assert "Wyvern is exposed to those aboard Blackjack." in sky.said and "exposed" not in words
    assert scanned(sky, "Wren: attack Wyvern hits=0 defend=0").startswith(
        "Wren returns fire and misses Wyvern"
    )
    assert scanned(sky, "next round", "Wren: assist hits=2") == "Wren assists the helm: 2 dice in hand."


def test_items_and_abilities_are_told(open_table):
    table = open_table(KIT)("new Vivi side=party items=Salve:2", "new Imp", "new Ogre")
    table('set Imp abilities+="Last Gasp"', 'set Ogre abilities+="Breaks Off"', "start", "hurt Vivi 5")
    assert scanned(table, "Vivi: use Salve") == "Vivi uses Salve: heals 4P."
    assert scanned(table, "Vivi: give Ogre Salve") == "Vivi gives Salve to Ogre."
    assert "Imp's Last Gasp triggers on going down, on Vivi: " in scanned(table, "hurt Imp 40")
    assert "Reminder for Ogre: Breaks Off: It flees next turn." in scanned(table, "hurt Ogre 12")
    assert scanned(table, "hurt Ogre 40").endswith("Ogre dies. The party wins.")
    assert scanned(table, "award Vivi,Ogre gil=1500 xp=2") == "Vivi and Ogre each get 1,500 gil and 2 xp."


def test_a_spell_that_fails_or_is_reflected_says_so(table):
    table("add Maelis", "add Guard", "condition Guard reflect")
    assert scanned(table, "Maelis: cast Fire Guard hits=2 defend=0 resist=0 drain=6") == (
        "Maelis casts Fire on Guard. Guard reflects Fire back at Maelis: "
        f"{table['Maelis'].physical}P. Maelis is burning."
    )
    assert scanned(table, "Maelis: cast Protect Maelis hits=0 drain=4") == "Maelis casts Protect: a failure."


def test_like_moves_are_told_together(table):
    table("add Guard", "add Wyvern x2", "start air", "position wyvern* 9")
    assert "Wyvern 1–2 dive 9 → 8." in scanned(table, "wyvern*: attack Guard hits=0,0 defend=0,0")


def test_an_automatic_turn_tells_its_actions_and_then_the_turn_passing(table):
    table("add Wren", "add Dragon", "init Wren 30", "init Dragon 1", "start")
    told = phrases(table("auto").history.latest())
    assert told[0].parts[0].text == "Wren" and told[0].kind in DEEDS
    assert (told[-1].text, told[-1].tone) == ("Dragon's turn.", Tone.ROUTINE)


def test_ordinary_dice_show_their_faces(table):
    assert scanned(table, "roll 2d6 sum").startswith("2d6 (")
