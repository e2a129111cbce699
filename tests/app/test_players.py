"""Nothing secret reaches the players, in any output."""

import re
from random import Random

import pytest

from app.reports import exports
from app.reports.chronicle import Selection, chronicle
from app.reports.players import showing
from tests.random_play import LINES, PARTY, play_randomly
from tests.twins import Twins, logs, screen


def names(table):
    return [each.name for each in showing(table.history).combatants()]


@pytest.mark.parametrize("seed", range(2))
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


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_looks_the_same_with_or_without_its_hidden_combatants(open_table, seed):
    random, plain, haunted = Random(seed), open_table(name="plain"), open_table(name="haunted")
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
            assert sum(each.acting for each in showing(haunted.history).combatants()) == 1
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
    assert logs(haunted) == logs(plain)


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
        ("add Guard x4 ; remove guard1,guard3", ["Guard 1", "Guard 2"]),
        ("add Wren ; add Guard x4 ; hide guard1,guard3", ["Guard 1", "Guard 2", "Wren"]),
        (
            "add Guard x5 hidden ; flee guard5 ; fight Gate ; add Guard x2 ; return guard5",
            ["Guard 1", "Guard 2"],
        ),
    ],
)
def test_no_gap_in_the_numbering_gives_a_hidden_copy_away(table, lines, seen):
    assert sorted(names(table(lines, "start"))) == seen
    assert "Guard 3" not in logs(table)


def test_what_was_done_while_hidden_stays_secret_after_the_reveal(table):
    told = logs(table("add Setzer", "add Goblin hidden", "Goblin: attack Setzer hits=0", "reveal Goblin"))
    assert "Goblin appears" in told
    assert "attacks" not in told
    assert not re.search("misses|a miss", told)


def test_foes_health_is_in_words_and_the_partys_in_boxes(table):
    shown = screen(table("add Setzer", "add Guard", "hurt Setzer,Guard 12"))
    assert "12/19" in shown
    assert "badly hurt" in shown
    assert "12/20" not in shown


def test_espers_and_crews_hide_with_their_master(table):
    table("add Oriel", "set Oriel side=foes", "Oriel: summon Mogri hits=3 defend=0", "add Skiff", "add Guard")
    table("board Guard Skiff", "hide Oriel,Skiff", "start")
    assert showing(table.history).combatants() == []
    assert len(showing(table("reveal Oriel,Skiff").history).combatants()) == 2


def test_a_fight_prepared_for_later_is_no_spoiler(table):
    table("add Wren", "fight Betrayal", "add Dragon", 'fight "Fight 1"')
    assert not re.search("Betrayal|Dragon", logs(table))
    assert "Dragon" in logs(table("fight Betrayal", "add party"))


def test_like_blows_from_the_unseen_are_told_in_sum(table):
    table("add Wren", "add Wolf x3 hidden", "wolf*: attack Wren hits=1,1,1 defend=0,0,0 resist=0,0,0")
    assert table["Wren"].physical == 18
    assert "Wren takes 18P." in logs(table)


@pytest.mark.parametrize("seed", range(3))
def test_secrets_added_to_a_random_campaign_change_nothing_that_players_see(open_table, monkeypatch, seed):
    twins = Twins(open_table, monkeypatch, seed)
    for line in twins.play(90):
        assert screen(twins.haunted) == screen(twins.plain), line
    assert logs(twins.haunted) == logs(twins.plain)
    assert twins.haunted.history.head > twins.plain.history.head + 20


@pytest.mark.parametrize("then", ["note Ready", "end", "fight Other"])
def test_a_prepared_fight_is_secret_even_while_current_or_after_its_end(table, then):
    table("add Wren", "say The road is quiet", "end")
    before = screen(table), logs(table)
    table("fight Betrayal", "add Dragon", "say The duke draws his knife", then)
    assert (screen(table), logs(table)) == before


def test_with_only_a_prepared_fight_the_players_wait(table):
    table("add Dragon", "add Skiff", "say It stirs")
    assert not re.search("Dragon|stirs|Fight 1", screen(table) + logs(table))
    assert "Waiting for the party" in screen(table)


@pytest.mark.parametrize("opening", ["start", "add Wren"])
def test_a_prepared_fight_opens_without_the_second_thoughts_of_its_preparation(table, opening):
    table("fight Gate", "add Dragon", "add Guard as Assassin", "remove Dragon", "set Assassin name=Cook")
    told = screen(table("say A gate looms", opening)) + logs(table)
    assert "Cook joins" in told
    assert "A gate looms" in told
    assert not re.search("Dragon|Assassin", told)


@pytest.mark.parametrize("then", ["note Here", "remove Masked", "end"])
@pytest.mark.parametrize("first", ["note Setting out", "start"])
def test_a_name_changed_in_hiding_is_never_told(table, first, then):
    table("add Wren", first, 'add Guard as "Duke Traitor"', "hurt Duke 2", "hide Duke")
    table('set Duke name="Masked Man"', "reveal Masked", then)
    told = screen(table) + logs(table)
    assert "Masked Man appears" in told
    assert "Duke" not in told


def test_a_name_changed_in_the_open_stays_in_the_story(table):
    table("add Wren", "add Guard as Stranger", "start", "hurt Stranger 2")
    told = logs(table("set Stranger name=Duke", "heal Duke 1"))
    assert "Stranger is wounded" in told
    assert "Duke heals" in told


def test_a_revealed_copy_takes_the_next_number_and_its_fellows_keep_theirs(table):
    table("add Wren", "add Guard hidden", "add Guard x2", "hurt guard3 12")
    assert names(table) == ["Wren", "Guard 1", "Guard 2"]
    table("reveal 2", "add Guard")
    assert names(table) == ["Wren", "Guard 3", "Guard 1", "Guard 2", "Guard 4"]
    assert "Guard 2 is wounded" in logs(table)


@pytest.mark.parametrize("told_apart", ["start", "hurt guard3 2"])
def test_hiding_a_copy_renumbers_none_that_the_players_can_tell_apart(table, told_apart):
    table("add Wren", "add Guard x3", told_apart, "hide guard2")
    assert sorted(names(table)) == ["Guard 1", "Guard 3", "Wren"]
    assert sorted(names(table("reveal guard2"))) == ["Guard 1", "Guard 2", "Guard 3", "Wren"]


@pytest.mark.parametrize("seed", range(2))
def test_no_name_seen_in_a_fight_ever_changes_by_itself(table, seed):
    lines = ["add Guard", "add Guard x2", "add Guard x2 hidden", "hide {a}", "reveal {a}", "reveal {b}"]
    table("add Wren", "start")
    seen = {}
    for _ in play_randomly(table, Random(seed), 80, [*lines, "remove {a}", "flee {a}", "return *", "next"]):
        players = showing(table.history).players
        for who in filter(players.may_see, table.state.present.values()):
            name = players.name(1, who.id, who.name)
            assert seen.setdefault(who.id, name) == name
    assert len(set(seen.values())) == len(seen) > 10


def test_a_campaign_that_stored_no_players_names_keeps_its_secrets_and_its_numbers(table, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr("rules.roster.secrecy._names_now", lambda *_: {})
        table("add Wren", "add Guard hidden", "add Guard x2", 'add Wolf as "Duke Traitor"', "start")
        table("hide Duke", "set Duke name=Stranger", "reveal Stranger", "remove Stranger", "hurt guard3 12")
    assert table.state.fight.known_as == {}
    assert sorted(names(table)) == ["Guard 1", "Guard 2", "Wren"]
    told = logs(table("reveal 2"))
    assert "Guard 3 appears" in told
    assert "Guard 2 is wounded" in told
    assert "Duke" not in told


def test_the_next_to_act_is_never_someone_hidden(table):
    table(
        "add Wren", "add Guard", "add Wolf hidden", "init Wren 20", "init Wolf 15", "init Guard 10", "start"
    )
    for _ in range(2):
        marks = [(each.name, each.acting, each.next) for each in showing(table.history).combatants()]
        assert marks == [("Wren", True, False), ("Guard", False, True)]
        table("next")


KIT = """
[[ability]]
name = "Zzbreath"
damage = "9p"
[[ability]]
name = "Zzomen"
when = "start"
notes = "Zzremind"
[[item]]
name = "Zztonic"
heal = "2p"
[[character]]
name = "Drake"
abilities = ["Zzbreath", "Zzomen"]
items = { Zztonic = 1 }
gil = 4321
"""


def test_a_foes_kit_is_secret_until_it_is_used_in_the_open(open_table):
    table = open_table(KIT)("add Wren", "add Drake", "start", "hurt Drake 3")
    assert not re.search("Zz|4,?321", screen(table) + logs(table))
    told = logs(table("Drake: use Zzbreath Wren !", "Drake: use Zztonic !"))
    assert set(re.findall("Zz[a-z]+", told)) == {"Zzbreath", "Zztonic"}


def test_a_hidden_foe_who_has_attacked_stays_secret_with_what_it_used(open_table):
    table = open_table(KIT)("add Wren", "add Drake hidden", "start")
    table("Drake: use Zzbreath Wren resist=0 !", "Drake: attack Wren hits=0 !")
    told = screen(table) + logs(table)
    assert "Wren takes" in told
    assert not re.search("Zz|Drake", told)


def test_the_last_visible_foe_falls_alike_whether_or_not_another_lurks(open_table):
    plain, haunted = (open_table(name=name)("add Wren", "add Guard") for name in ("plain", "haunted"))
    haunted("add Wolf hidden", "init Wolf 0 keep")
    for table in (plain, haunted):
        table("init Wren 20 keep", "init Guard 9 keep", "start", "hurt Guard 40")
    assert (screen(haunted), logs(haunted)) == (screen(plain), logs(plain))


def test_the_stable_are_called_stable(table):
    table("add Wren", "add Guard", "hurt Wren 20", "hurt Guard 21", "stabilise Wren,Guard")
    assert [each.health for each in showing(table.history).combatants()] == ["stable", "stable"]
    assert "dying" not in screen(table).partition("Story")[0]
