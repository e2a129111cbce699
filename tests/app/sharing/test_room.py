"""What a phone is told, and what it may do."""

import json
from random import Random

import pytest

from app.reports.players import showing
from app.sharing.story import Story
from rules.dice.pool import RollName
from tests.phones import Phone, serving
from tests.random_play import LINES, PARTY, play_randomly


def row(phone, name):
    return next(each for each in phone.view["fight"]["order"] if each["name"] == name)


async def asked(table, phone, line="Guard: attack Wren hits=4"):
    table.session.play(line, ask=True)
    return await phone.until("roll")


async def test_everyone_sees_the_partys_boxes_and_only_words_for_foes(table, phone):
    tv = await phone()
    table("hurt Wren,Guard 12", "say Steel rings")
    story = await tv.until("story")
    assert row(tv, "Wren")["tracks"][0] == {"name": "Physical", "boxes": 19, "marks": {"physical": 12}}
    assert row(tv, "Guard") == {"name": "Guard", "side": "foes", "health": "badly hurt", "position": None}
    assert "Steel rings" in json.dumps(story[0])
    assert tv.view["hero"] is None


async def test_a_hero_is_held_by_one_phone_and_a_phone_holds_one_hero(phone):
    first, second = await phone("Wren"), await phone()
    assert first.view["hero"]["name"] == "Wren"
    assert {"name": "Wren", "free": False} in second.view["heroes"]
    for name in ("Wren", "Guard", "Nobody"):
        await second.say("pick", hero=name)
        assert await second.until("notice") == "That hero is not free."
    await first.say("pick", hero="Setzer")
    assert "already" in await first.until("notice")


async def test_a_hidden_ally_is_not_offered(table, phone):
    table("add Oriel hidden")
    tv = await phone()
    await tv.say("pick", hero="Oriel")
    assert await tv.until("notice") == "That hero is not free."
    assert "Oriel" not in "".join(tv.heard)


async def test_a_roll_is_asked_of_its_hero_alone_and_answered_once(table, phone):
    wren, setzer = await phone("Wren"), await phone("Setzer")
    roll = await asked(table, wren)
    assert (roll["title"], roll["dice"]) == ("Defend", table.session.questions[0].pool.size)
    await setzer.until("fight")
    assert row(setzer, "Wren")["rolling"]
    assert setzer.view["roll"] is None
    await setzer.say("hits", roll=roll["number"], hits=0)
    assert "Too late" in await setzer.until("notice")
    await wren.answer("hits", hits=1)
    await wren.say("hits", roll=roll["number"], hits=0)
    assert "Too late" in await wren.until("notice")
    assert table.session.questions[0].key.name is RollName.RESIST
    table.session.roll_the_rest()
    assert table.roll("defend").result == 1


async def test_the_game_masters_answer_stands_if_it_comes_first(table, phone):
    wren = await phone("Wren")
    await asked(table, wren)
    table.session.roll_the_rest()
    head = table.history.head
    await wren.answer("hits", hits=3)
    assert "Too late" in await wren.until("notice")
    assert table.history.head == head


async def test_a_tapped_roll_shows_its_own_dice_and_edge_adds_to_them(table, phone):
    wren = await phone("Wren")
    plain = await asked(table, wren)
    await wren.answer("edge")
    aided = await wren.until("roll")
    assert (aided["dice"], aided["edge"]) == (plain["dice"] + 3, {"spent": True, "left": 0})
    await wren.answer("edge")
    assert "do not allow" in await wren.until("notice")
    await wren.answer("roll")
    rolled = await wren.until("rolled")
    table.session.roll_the_rest()
    made = table.roll("defend")
    assert (rolled["faces"], rolled["result"]) == (made.faces + made.extra_faces, made.result)
    assert table["Wren"].edge == 2


async def test_a_dreadnought_may_spend_willpower(table, phone):
    kael = await phone("Kael")
    roll = await asked(table, kael, "roll Kael dexterity+dodge")
    assert (roll["die"], roll["difficulty"], roll["willpower"]["left"]) == ("d10", 6, 6)
    await kael.answer("hits", hits=2, glitch=True)
    assert await kael.until("notice") == "A botch has no successes."
    await kael.answer("willpower")
    await kael.until("roll")
    await kael.answer("hits", hits=2)
    assert (await kael.until("rolled"))["result"] == 3
    assert table["Kael"].willpower == 5


async def test_several_answer_at_once_in_any_order(table, phone):
    wren, setzer = await phone("Wren"), await phone("Setzer")
    table("remove Kael").session.play("start", ask=True)
    assert {(await each.until("roll"))["title"] for each in (wren, setzer)} == {"Initiative"}
    await setzer.answer("hits", hits=2)
    assert await setzer.until("roll") is None
    await wren.answer("hits", hits=5)
    await setzer.until("story")
    assert setzer.view["rolled"]["result"] == 2
    assert [each.result for each in table.rolls("initiative")][:2] == [5, 2]


@pytest.mark.parametrize("line", ["Guard: attack Wren hits=4", "Guard: attack Wren hits=4 !"])
async def test_more_hits_than_dice_are_refused_even_where_the_command_overrules(table, phone, line):
    wren = await phone("Wren")
    await asked(table, wren, line)
    await wren.answer("hits", hits=40)
    assert await wren.until("notice") == "These dice cannot show 40."
    assert table.session.questions[0].key.name is RollName.DEFEND


async def test_a_released_hero_is_lost_to_its_phone_at_once(table, server, phone):
    wren = await phone("Wren")
    roll = await asked(table, wren)
    server.room.release(table["Wren"])
    await wren.say("hits", roll=roll["number"], hits=1)
    assert "Too late" in await wren.until("notice")
    assert wren.view["hero"] is None
    assert (await phone("Wren")).view["roll"] == roll


async def test_the_link_and_the_heroes_outlast_a_restart(table, client, home):
    async with serving(table("add Wren")) as server:
        link = server.links()[0]
        before = await Phone.connect(client, link, "Wren")
    assert await before.is_dropped()
    async with serving(table, server.room.claims.port) as server:
        assert server.links() == [link]
        assert (await Phone.connect(client, link, key=before.key)).view["hero"]["name"] == "Wren"
    assert [file.stat().st_mode & 0o077 for file in (home / ".sharing").iterdir()] == [0]


async def test_a_claim_does_not_pass_to_whoever_takes_an_undone_heros_place(table, phone):
    table("add Oriel")
    oriel = await phone("Oriel")
    table("undo", "add Maelis")
    assert await oriel.until("hero") is None


async def test_a_fault_is_told_to_the_game_master_and_not_to_the_phone(table, client, monkeypatch):
    faults = []
    async with serving(table("add Wren", "add Guard", "dice party real"), faults=faults) as server:
        wren = await Phone.connect(client, server.links()[0], "Wren")
        await asked(table, wren)
        monkeypatch.setattr(table.session, "answer", lambda *_: {}["the lurking Zzdragon"])
        await wren.answer("roll")
        assert "Zz" not in await wren.until("notice")
    assert [type(fault) for fault in faults] == [KeyError]


@pytest.mark.parametrize("seed", range(2))
def test_the_story_told_a_command_at_a_time_is_the_story_told_afresh(table, seed):
    lines = [*LINES, "hide {a}", "reveal {a}", "set {a} name=Nemo{n}"]
    story, random = Story(), Random(seed)
    for line in play_randomly(table(*PARTY), random, 80, lines):
        if random.random() < 0.6:
            shown = showing(table.history)
            assert story.told(shown, table.history) == Story().told(shown, table.history), line


async def test_a_sheet_holds_the_pools_that_are_rolled_and_no_notes(table, phone):
    table("add Maelis", "hurt Maelis 9", "set Maelis notes=Traitor")
    maelis = await phone("Maelis")
    sheet = maelis.view["hero"]
    parts = {part["title"]: [each["name"] for each in part["rows"]] for part in sheet["parts"]}
    assert "Fire" in parts["Spells"]
    assert "Traitor" not in "".join(maelis.heard)
    roll = await asked(table, maelis, "Maelis: cast Fire Guard")
    assert (roll["title"], str(roll["dice"])) == ("Cast", dict(sheet["pools"])["Cast"])


async def test_a_hidden_craft_lends_nothing_to_a_sheet(table, phone):
    wren = await phone("Wren")
    before = wren.view["hero"]
    table("add Blackjack hidden", "board Wren Blackjack pilot", "say Onward")
    await wren.until("story")
    assert wren.view["hero"] == before
    assert "Blackjack" not in "".join(wren.heard)


async def test_a_dodge_may_be_declined_and_a_defence_may_not(table, phone):
    wren = await phone("Wren")
    assert not (await asked(table, wren))["optional"]
    await wren.answer("decline")
    assert "do not allow" in await wren.until("notice")
    table.session.cancel()
    assert (await asked(table, wren, "Kael: attack Wren hits=2"))["optional"]
    await wren.answer("decline")
    await wren.until("roll")
    table.session.roll_the_rest()
    assert table.rolls("defend") == []


@pytest.mark.parametrize(
    ("line", "title", "about"),
    [
        ("Guard: attack Wren weapon=Dagger !", "Defend", "Against Guard's Dagger"),
        ("Wren: attack Guard", "Attack", "Longbow"),
        ("Wren: use PinningShot Guard", "Pinning Shot", ""),
    ],
)
async def test_a_roll_says_what_it_is_for(table, phone, line, title, about):
    wren = await phone("Wren")
    table.session.play(line, ask=True)
    roll = await wren.until("roll")
    assert (roll["title"], roll["about"]) == (title, about)
