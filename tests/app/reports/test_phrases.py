import pytest

from app.reports.phrase import Tag, Tone
from app.reports.summary import summary, told
from app.reports.telling import phrases
from app.reports.wordings import WORDINGS
from rules.sheets.values import Side
from rules.state.events import Kind


def scanned(table, *lines):
    return summary(table(*lines).history.latest())


def tones(table, *lines):
    return [phrase.tone for phrase in phrases(table(*lines).history.latest())]


@pytest.fixture
def brawl(table):
    return table("add Guard x4", "new Vivi side=party body=5")


def test_every_event_has_a_wording():
    assert set(WORDINGS) == set(Kind)


def test_a_blow_is_tagged_and_its_arithmetic_is_kept_for_the_details(brawl):
    entry = brawl("guard1: attack Vivi hits=3 defend=1 resist=2").history.latest()
    (phrase,) = phrases(entry)
    assert (phrase.text, phrase.tone) == ("Guard 1 hits Vivi with Spear: 4P.", Tone.HARM)
    assert [part for part in phrase.parts if part.tag is not Tag.PLAIN] == [
        ("Guard 1", Tag.ACTOR, Side.FOES),
        ("Vivi", Tag.TARGET, Side.PARTY),
        ("Spear", Tag.ACTION, None),
        ("4P", Tag.RESULT, None),
    ]
    whole = "Guard 1 attacks Vivi with Spear: 3 hits to 1, DV 6P, resists 2, takes 4P."
    assert brawl.said == told(entry, "") == whole


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("guard1: attack Vivi hits=1 defend=1", "Guard 1 misses Vivi with Spear."),
        ("guard1: attack Vivi hits=1 defend=0 resist=5", "Guard 1 hits Vivi with Spear: no damage."),
        ("guard1: attack Vivi hits=1g defend=1", "Guard 1 misses Vivi with Spear. Guard 1 glitches."),
        (
            "guard1-3: attack Vivi hits=1,0,1 defend=0,0,0 resist=3,0,3",
            "Guard 1–3 attack Vivi with Spear: 2 of 3 hit, 4P in all.",
        ),
        ("guard1-2: attack Vivi hits=0,0 defend=0,0", "Guard 1–2 attack Vivi with Spear: 2 misses."),
        ("condition guard1,guard2,Vivi prone", "Guard 1–2 and Vivi are prone."),
        ("condition Vivi poison ; clear Vivi poison", "Vivi is no longer poisoned."),
        ("condition Vivi haste", "Vivi is under haste."),
        ("hurt guard* 40", "Guard 1–4 take 40P. Guard 1–4 die."),
        (
            "roll guard1,Vivi body vs=2 hits=2,1",
            "A roll of body against 2: Guard 1 gets 2, Vivi gets 1 (fails).",
        ),
        ("heal Vivi 2", "Vivi heals nothing."),
    ],
)
def test_the_log_is_brief(brawl, line, words):
    assert scanned(brawl, line) == words


def test_a_death_is_unlike_a_fall_or_a_glitch(brawl):
    assert tones(brawl, "guard1: attack Vivi hits=1g defend=1") == [Tone.MISS, Tone.GLITCH]
    assert tones(brawl, f"hurt Vivi {brawl['Vivi'].physical_max}") == [Tone.HARM, Tone.FALL]
    assert tones(brawl, "hurt Vivi 13") == [Tone.HARM, Tone.DEATH]
    assert tones(brawl, "revive Vivi") == [Tone.HEAL]


def test_only_the_last_state_under_a_volley_is_told(brawl):
    words = scanned(brawl, "hurt Vivi 6", "guard1-2: attack Vivi hits=6,6 defend=0,0 resist=0,0")
    assert words == "Guard 1–2 attack Vivi with Spear: 2 of 2 hit, 20P in all. Vivi is dying."


def test_repeated_healing_is_told_in_sum(table):
    table("new A side=party", "new B side=party", "hurt A,B 8s", "rest 4h mend=2,2,2,2,2,1,2,1")
    assert "A heals 8S and B 6S by rest." in table.said


def test_an_area_spell_lists_a_few_targets_and_sums_up_many(table):
    table("add Maelis", "add Goblin x7")
    assert scanned(table, "Maelis: cast Fireball goblin6-7 hits=1 defend=0,1 resist=0 drain=9").startswith(
        "Maelis casts Fireball: 5P to Goblin 6, a miss on Goblin 7."
    )
    many = "Maelis: cast Fireball goblin1-5 hits=1 defend=0,0,0,0,1 resist=0,0,0,0 drain=1"
    assert scanned(table, many) == (
        "Maelis casts Fireball on Goblin 1–5: 4 of 5 hit, 20P in all. "
        "Goblin 1–4 are burning. Maelis takes 6S drain."
    )


@pytest.mark.parametrize(
    ("hits", "words"),
    [
        ("4", "Wyvern climbs 5 → 7."),
        ("2", "Wyvern climbs, but gets no higher."),
        ("1", "Wyvern fails to climb, and drops 5 → 4."),
        ("2g", "Wyvern climbs, but slips 5 → 4. Wyvern glitches."),
    ],
)
def test_a_climb_says_how_it_went(table, hits, words):
    assert scanned(table, "add Wyvern", "start air", "position Wyvern 5", f"climb hits={hits}") == words


def test_a_name_that_looks_like_a_template_stays_text(table):
    assert scanned(table, 'new "{who} [*x*]"', "hurt 1 2") == "{who} [*x*] takes 2P."


def test_a_flyer_that_is_shot_down_is_told_of_once(table):
    table("add Harpy", "add Wolf", "add Wren", "start air", "position Harpy 4")
    assert scanned(table, "hurt Harpy 14 landing=0g") == (
        "Harpy takes 14P. Harpy falls out of the sky from Position 4 and crashes: 12P. Harpy dies."
    )
    assert "Harpy is down." in table.said and "Harpy takes 12P from the crash." in table.said


def test_a_crew_takes_a_crash_each_for_themselves(table):
    table("load setzer", "start air", "position Blackjack 2")
    assert "crashes. Blackjack takes 11P and Setzer 10P from the crash." in scanned(
        table, "hurt Blackjack 30 landing=0,1"
    )


def test_nothing_more_is_said_of_the_runes_of_the_dead(table):
    table("add Kael", "add Dagrun", "add Wolf", "start", "Kael: key Ward will=3 warm=5")
    assert scanned(table, "hurt Kael 9a") == "Kael takes 9 aggravated. Kael dies."


def test_a_dodge_says_what_it_cost(table):
    table("add Kael", "add Dagrun", "init Kael 20 keep", "init Dagrun 1 keep", "start")
    attack = table("attack Dagrun hits=1 defend=2").history.latest()
    # An automatic turn holds both in one entry.
    turn = attack.model_copy(update={"events": attack.events + table("next").history.latest().events})
    assert summary(turn) == (
        "Kael misses Dagrun with Bare Hands. Dagrun gives up an action for full defence. Dagrun's turn."
    )


def test_healing_for_many_is_told_in_sum(table):
    table("add Oriel", "add Wren", "add Maelis", "add Brannoch", "hurt Wren 2", "Oriel: use Prayer")
    assert told(table.history.latest(), "").endswith("and Brannoch: heals 2P in all.")
    assert scanned(table, "Oriel: cast Cure Wren hits=2 drain=5").endswith("on Wren: heals nothing.")


def test_an_espers_glitch_is_not_its_summoners(table):
    assert "glitch in the opposing roll." in scanned(
        table, "add Oriel", "Oriel: summon Bako hits=3 defend=0g"
    )


def test_a_hull_is_repaired_and_not_healed(table, export):
    table("add Setzer", "add Blackjack", "add Sky Armor", "hurt Blackjack,skyarmor 9", "hurt Setzer 2")
    assert (
        scanned(table, "Setzer: use RepairKit Blackjack")
        == "Setzer uses Repair Kit on Blackjack: repairs 6 boxes."
    )
    assert scanned(table, "heal Setzer,Blackjack 1") == "Setzer heals 1P. Blackjack is repaired: 1 box."
    assert scanned(table, "heal skyarmor 9") == "Sky Armor is repaired: 9 boxes."
    assert "Sky Armor is repaired." in export("text", players=True)
    assert scanned(table, "heal skyarmor 1") == "Sky Armor needs no repair."


def test_a_cure_for_the_unhurt_says_nothing_of_healing(table):
    healing = table("add Wren", "condition Wren poison", "heal Wren 2").history.latest()
    both = healing.model_copy(
        update={"events": healing.events + table("clear Wren poison").history.latest().events}
    )
    assert summary(both) == "Wren is no longer poisoned."
