"""Nothing secret reaches the players, in any output."""

import re
from random import Random

import pytest

from app.drawing.scrolling import Scroll
from app.panes import audience
from app.reports import exports, page
from app.reports.chronicle import Selection, chronicle
from app.reports.players import Players
from tests.random_play import LINES, PARTY, play_randomly


def screen(table):
    picture = audience.picture(table.history, 160, 70, Scroll(), [])
    panes = (
        f"{each.box} {each.drawing.title} {each.drawing.footer} {each.drawing.lines}"
        for each in picture.placed
    )
    return "\n".join([picture.heading.plain, *panes])


def logs(table):
    story = chronicle(table.history, Selection(players=True))
    forms = (exports.as_text, exports.as_markdown, exports.as_json, page.as_html)
    return re.sub(r'"at": "[^"]*"', "", "\n".join(line for form in forms for line in form(story)))


@pytest.mark.parametrize("seed", range(8))
def test_hidden_names_notes_and_foes_numbers_never_show(table, seed):
    secrets = [
        "new Zzlurker hidden flying=4 attack=9 damage=6p passes=3",
        "new Zzbarge like=Skiff side=foes hidden",
        "note Zzplan",
        "set foes body=77",
    ]
    table(*PARTY, *secrets[:3], "add Guard x2", "start air")
    kept = [line for line in LINES if not line.startswith(("set", "undo", "rewind"))]
    for step, _ in enumerate(play_randomly(table, Random(seed), 250, kept + secrets * 2)):
        if step % 5 == 0:
            assert not re.search("Zz|/93", screen(table))
    assert not re.search(r"Zz|DV |hits to|body=|>93<", logs(table))
    assert "Zzlurker" in "\n".join(exports.as_text(chronicle(table.history, Selection())))


@pytest.mark.parametrize("seed", range(12))
def test_a_fight_looks_the_same_with_or_without_its_hidden_combatants(open_table, seed):
    random, plain, haunted = Random(seed), open_table(name="a"), open_table(name="b")
    scores = random.sample(range(5, 30), 7)
    for table in (plain, haunted):
        table.history.batching = True
        table("add Wren", f"init Wren {scores[0]} keep")
    haunted("add Wyvern x5", "hide wyvern1,wyvern3", "set wyvern3 passes=4", "new Shade hidden")
    haunted(
        f"init wyvern1 {scores[1]} keep", f"init wyvern3 {scores[2]} keep", f"init Shade {scores[3]} keep"
    )
    plain("add Wyvern x3")
    visible = {
        plain: ["Wren", "wyvern1", "wyvern2", "wyvern3"],
        haunted: ["Wren", "wyvern2", "wyvern4", "wyvern5"],
    }
    for table, names in visible.items():
        table(*(f"init {name} {score} keep" for name, score in zip(names[1:], scores[4:], strict=True)))
        table("start", f"takeoff {','.join(names[1:])} position=9")
    for _ in range(25):
        while haunted.state.actor.hidden:
            assert screen(haunted).count("▶") == 1
            haunted("note It waits", "set wyvern1 stun=1", "next")
        assert screen(haunted) == screen(plain)
        line, place = (
            random.choice(["next", "next", "hurt {} 1", "position {} 4 !", "say Hark"]),
            random.randrange(4),
        )
        for table, names in visible.items():
            table(line.format(names[place]))
    while haunted.state.actor.hidden:
        haunted("next")
    assert logs(haunted).replace('"b"', '"a"').replace(">b<", ">a<").replace("# b", "# a") == logs(plain)


def test_hiding_reaches_back_and_outlasts_the_fight(table):
    table("add Setzer", "add Goblin", "start", "Goblin: attack Setzer hits=3 defend=0 resist=0")
    assert "Goblin attacks Setzer" in logs(table)
    told = logs(table("hide Goblin", "end"))
    assert "Goblin" not in told
    assert "Setzer takes" in told


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        ("add Guard x3 ; set guard2 name=Spy ; hide Spy", ["Guard 1", "Guard 2"]),
        ("add Guard x3 ; hide guard1 ; remove guard1", ["Guard 1", "Guard 2"]),
        ("add Guard hidden ; add Guard", ["Guard"]),
        (
            "add Guard x5 hidden ; flee guard5 ; fight Gate ; add Guard x2 ; return guard5",
            ["Guard 1", "Guard 2"],
        ),
    ],
)
def test_no_gap_in_the_numbering_gives_a_hidden_copy_away(table, lines, seen):
    assert [each.name for each in Players(table(lines).state).combatants()] == seen
    assert "Guard 3" not in logs(table)


def test_what_was_done_while_hidden_stays_secret_after_the_reveal(table):
    told = logs(table("add Setzer", "add Goblin hidden", "Goblin: attack Setzer hits=0", "reveal Goblin"))
    assert "Goblin appears" in told
    assert "attacks" not in told
    assert "miss" not in told


def test_foes_health_is_in_words_and_the_partys_in_boxes(table):
    shown = screen(table("add Setzer", "add Guard", "hurt Setzer,Guard 12"))
    assert "12/19" in shown
    assert "badly hurt" in shown
    assert "12/20" not in shown


def test_espers_and_crews_hide_with_their_master(table):
    table("add Oriel", "set Oriel side=foes", "Oriel: summon Mogri hits=3 defend=0", "add Skiff", "add Guard")
    table("board Guard Skiff", "hide Oriel,Skiff")
    assert Players(table.state).combatants() == []
    assert len(Players(table("reveal Oriel,Skiff").state).combatants()) == 2


def test_a_fight_prepared_for_later_is_no_spoiler(table):
    table("add Wren", "fight Betrayal", "add Dragon", 'fight "Fight 1"')
    assert not re.search("Betrayal|Dragon", logs(table))
    assert "Dragon" in logs(table("fight Betrayal", "add party"))


def test_like_blows_from_the_unseen_are_told_in_sum(table):
    table("add Wren", "add Wolf x3 hidden", "wolf*: attack Wren hits=1,1,1 defend=0,0,0 resist=0,0,0")
    assert table["Wren"].physical == 18
    assert "Wren takes 18P." in logs(table)
