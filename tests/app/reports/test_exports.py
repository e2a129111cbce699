import json
import re
import time
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest
from markdown_it import MarkdownIt

from app.campaign.figures import tallies
from app.reports import exporting
from app.reports.brief import MOST_CHARACTERS
from app.reports.chronicle import Selection, chronicle
from app.reports.outcome import outcome
from app.reports.totals import added_up
from app.shell.main import main
from rules.refusal import Refusal
from tests.random_play import PARTY, play_randomly

AWKWARD = ["<script>", "</script>", "[/b]", "a|b", "*_`x`_*", "[a](b)", "&amp;", "' onclick='x"]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.text += text


def in_order(text, *pieces):
    return re.search(".*".join(map(re.escape, pieces)), text, re.DOTALL)


def test_json_keeps_its_fields_and_counts_only_what_stands(evening, export):
    fight = json.loads(export("json"))["fights"][0]
    assert (fight["name"], fight["winner"]) == ("Fight 1", "party")
    assert set(fight["entries"][0]) == {
        "number",
        "command",
        "stands",
        "round",
        "time",
        "at",
        "text",
        "events",
        "rolls",
    }
    assert [entry["number"] for entry in fight["entries"] if not entry["stands"]] == [10]
    brannoch, wyvern = fight["totals"]["Brannoch"], fight["totals"]["Wyvern"]
    assert (brannoch["dealt"], brannoch["taken"], brannoch["edge"], wyvern["taken"]) == (7, 0, 1, 21)
    assert brannoch["luck"] == pytest.approx(4 - 10 * 0.4)
    assert wyvern["luck"] == pytest.approx(1 - 7 / 3 + 2 - 8 / 3, abs=0.05)


def test_a_part_can_be_chosen(evening, export):
    assert "  10  Brannoch takes 9P. (corrected later)" in export("text")
    assert "Steel" not in export("text", fight="bridge")
    assert "toll" not in export("text", fight="Fight 1")
    assert export("text", since=time.time() + 60) == ""
    brief = json.loads(export("json", brief=True))["fights"]
    commands = [entry["command"].split()[0] for fight in brief for entry in fight["entries"]]
    assert commands == ["say", "attack", "hurt"]


def test_a_write_up_leads_with_the_outcome_and_folds_the_set_up(evening, export):
    text = export("markdown")
    assert in_order(
        text,
        "## Fight 1",
        "The party won in 2 rounds.",
        "Beaten: Wyvern.",
        "Brannoch against Wyvern.",
        "Round 1",
    )
    assert not re.search("joins|initiative|9P|Retracts", text)


def test_chapters_stand_in_the_order_played(table, export):
    table("fight Bridge", "add Wolf", "fight Cellar", "add Goblin", "fight Gate", "add Brannoch", "add Guard")
    table("start", "end", "rest 1h", "fight Cellar", "add party", "start", "say Down we go", "fight Bridge")
    table("start", "end", "fight Cellar", "say Back again", "end", "rest 2h")
    titles = ["Gate", "Between fights", "Cellar", "Bridge", "Cellar, continued", "Between fights"]
    assert re.findall("^## (.*)", export("markdown"), re.MULTILINE) == titles
    assert [fight["name"] for fight in json.loads(export("json"))["fights"]] == [*titles[:4], titles[5]]


def test_like_blows_are_summed_but_never_across_a_fall(table, export):
    table("add Brannoch", "add Guard x4", "add Wolf", "start")
    hit, miss = "attack Brannoch hits=1 defend=0 resist=0", "attack Brannoch hits=0 defend=0"
    table(
        f"guard1: {hit}",
        f"Wolf: {miss}",
        f"guard2: {miss}",
        f"guard3: {hit}",
        "hurt Wolf 50",
        f"guard4: {miss}",
    )
    assert export("text", players=True).splitlines()[-4:] == [
        f"Guard 1–3 attack Brannoch with Spear: 2 of 3 hit, {table['Brannoch'].stun}S in all.",
        "Wolf misses Brannoch with Bite.",
        "Wolf is wounded. Wolf dies.",
        "Guard 4 misses Brannoch with Spear.",
    ]


def test_wounds_entered_by_hand_are_one_line(table, export):
    table("add Brannoch", "add Guard x3", "start", "hurt guard1 2", "next", "hurt guard2 3", "hurt guard1 2")
    assert "- Guard 1 takes 4P and Guard 2 3P." in export("markdown")
    assert "- Guard 1–2 are wounded." in export("markdown", players=True)


def test_what_ends_a_round_is_told_in_that_round(table, export):
    table("add Brannoch", "add Guard", "condition Guard poison", "start", "next round", "say Second")
    assert in_order(export("markdown"), "Round 1", "from poison", "Round 2", "Second")


@pytest.mark.parametrize("seed", range(3))
def test_any_campaign_is_exported_and_its_brief_fits_a_chat_message(table, export, seed):
    list(play_randomly(table(*PARTY), Random(seed), 300))
    table("say " + "🐉" * 150)
    for players in (False, True):
        for form in ("text", "markdown"):
            brief = export(form, brief=True, players=players)
            assert 0 < len(brief.encode("utf-16-le")) // 2 <= MOST_CHARACTERS
            assert "|" not in brief
        assert json.loads(export("json", players=players))["fights"]
        assert export("html", players=players).endswith("</html>")
        assert len(export("markdown", players=players)) > len(brief)


def test_a_brief_of_many_fights_keeps_the_newest(table, export):
    table("add Brannoch")
    for number in range(40):
        table(f'fight "Skirmish {number}"', "add party", "add Wolf", "start", "hurt Wolf 50", "end")
    brief = export("markdown", brief=True)
    assert len(brief) <= MOST_CHARACTERS
    assert re.match(r"\(\d+ earlier parts left out\)", brief)
    assert "**Skirmish 39**: The party won in 1 round. Beaten: Wolf." in brief


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_stay_text_in_every_export(table, export, name):
    table(f'fight "{name}"', f'new "{name}" side=party flying=3', "start air", "hurt 1 3", f"say {name}")
    assert f"{name} takes 3P" in export("text")
    assert json.loads(export("json"))["fights"][0]["name"] == name
    render = MarkdownIt("gfm-like").render
    markdown, brief = (Parsed(render(export("markdown", brief=brief))) for brief in (False, True))
    page = Parsed(export("html"))
    assert page.tags.count("script") == 1
    assert "script" not in markdown.tags + brief.tags
    for html in (markdown, brief, page):
        assert not {"em", "code", "a", "link", "img"} & {*html.tags}
        assert "onclick" not in html.attributes
        assert f"“{name}”" in html.text
    assert f"{name} takes 3P." in markdown.text and f"{name} takes 3P." in page.text


def test_the_players_are_not_told_of_a_prepared_fight(table, export):
    table("add Brannoch", "add Guard", "start")
    for line in ("hurt Guard 1", "hurt Guard 50"):
        table(line)
        before = [export(form, players=True) for form in exporting.FORMATS]
        table("fight Dragonlair", "add Dragon")
        assert [export(form, players=True) for form in exporting.FORMATS] == before
        table('fight "Fight 1"')
    with pytest.raises(Refusal) as refusal:
        export("text", players=True, fight="Dragonlare")
    assert "Dragonlair" not in refusal.value.in_full()


def test_an_outcome_names_the_fallen_as_they_ended(table):
    table("add Brannoch", "add Setzer", "add Wren", "add Guard x3", "start")
    table(
        f"hurt Setzer {table['Setzer'].physical_max + 1}", "stabilise Setzer", "hurt Wren 40", "revive Wren"
    )
    table("Brannoch: attack guard1 hits=2 defend=0 resist=0", "hurt guard1,guard3 50", "remove guard3")
    assert outcome(table.history, 1).headline == "Still undecided, in round 1."
    dealt = table["Guard 1"].physical - 50
    told = outcome(table("flee guard2", "end").history, 1)
    assert (told.headline, told.winner) == ("The party won in 1 round.", "party")
    assert told.lines == [
        "Fell: Setzer (stable); Wren (up again).",
        "Beaten: Guard 1 and 3.",
        "Fled: Guard 2.",
        f"Dealt the most: Brannoch, {dealt} boxes.",
        "Took the most: Wren, 40 boxes.",
    ]


def written(table, line):
    remark = exporting.export(table.history, table.session.play(line).words)
    return table.history.file.path.with_name(remark.rsplit("/", 1)[1])


def test_export_writes_beside_the_campaign_and_over_nothing(evening):
    first, second = written(evening, "export"), written(evening, "export html")
    assert first.name.endswith("-gm.html") and second.name.endswith("-gm-2.html")
    assert "A toll is owed" in first.read_text()
    theirs = written(evening, "export players")
    assert theirs.name.endswith("-players.html") and "toll" not in theirs.read_text()
    assert written(evening, "export brief players").read_text().startswith("**Fight 1**: The party won")
    evening.refuses("export pdf", "pdf")


def test_export_can_keep_to_the_last_evening(evening, monkeypatch):
    next_week = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week)
    text = written(evening("say A week later"), "export text evening").read_text()
    assert "A week later" in text and "Steel" not in text


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("a.html", [], "<!doctype"),
        ("a.MD", [], "# campaign"),
        ("a.log", [], "== "),
        ("a.md", ["--format", "json"], "{"),
    ],
)
def test_log_writes_the_format_that_its_output_is_named_for(evening, tmp_path, name, options, start):
    assert main(["log", str(evening.history.file.path), "-o", str(tmp_path / name), *options]) == 0
    assert (tmp_path / name).read_text().startswith(start)


@pytest.mark.parametrize("form", exporting.FORMATS)
def test_a_campaign_of_the_first_release_is_exported_and_left_as_it_was(tmp_path, capsys, form):
    stored = (Path(__file__).parents[2] / "fixtures" / "format-1.skyrune").read_bytes()
    file = tmp_path / "old.skyrune"
    file.write_bytes(stored)
    assert main(["log", str(file), "--format", form]) == 0
    assert "Blackjack" in capsys.readouterr().out
    assert file.read_bytes() == stored


@pytest.mark.parametrize("players", [False, True])
def test_the_line_up_holds_an_encounter_that_brings_narration(table, export, players):
    table("add Wren", "load Cloud Chase", "add Sky Pirate x2", "start")
    text = export("markdown", players=players)
    assert "Wren, Setzer and Blackjack against Sky Pirate 1–4, Sky Armor 1–2 and Harpy." in text
    assert "- “Setzer takes your side" in text and "join" not in text
    assert ("Note:" in text) is not players
    page = export("html", players=players)
    assert page.count("Setzer takes your side") == page.count("join the party") == 1


def test_an_outcome_names_nobody_twice(table):
    table("add Wren", "add Oriel", "add Harpy x2", "add Wolf", "add Harpy", "start air", "hurt Wren,Oriel 19")
    table("heal Wren,Oriel 5", "hurt foes 40")
    assert outcome(table.history, table.history.state.world.fight).lines == [
        "Fell: Wren and Oriel (both up again).",
        "Beaten: Harpy 1–3 and Wolf.",
        "Took the most: Wren and Oriel, 19 boxes each.",
    ]


def test_climbs_in_a_row_share_a_line(table, export):
    table("add Wren", "add Wyvern x2", "start air", "position wyvern* 5")
    table("wyvern1: climb hits=3", "wyvern2: climb hits=4")
    assert "- Wyvern 1 climbs 5 → 6. Wyvern 2 climbs 5 → 7." in export("markdown")


def test_a_full_brief_keeps_a_heros_death_and_the_narration(table, export):
    table("add Wren", "add Oriel", "add Goblin x60", "start", "say They swarm.", "hurt Wren 40")
    for number in range(1, 60):
        table(f"Oriel: attack goblin{number} hits=6 defend=0 resist=0 dv=+30")
    brief = export("markdown", brief=True)
    assert in_order(brief, "They swarm.", "Wren dies.")


def test_a_brief_gives_each_fall_its_own_deed(table, export):
    table("add Wren", "add Wolf", "add Goblin x2", "start")
    for target in ("goblin1", "goblin2"):
        table(f"Wren: attack {target} hits=6g defend=0 resist=0 dv=+30")
    brief = export("text", brief=True)
    assert in_order(brief, "Wren ", "Goblin 1", "Goblin 2", "die") and "glitch" not in brief


@pytest.mark.parametrize("seed", range(2))
def test_an_exports_totals_are_those_of_its_standing_entries(table, seed):
    list(play_randomly(table(*PARTY), Random(seed), 200))
    story = chronicle(table.history, Selection())
    summed_up = [chapter for chapter in story.chapters if chapter.totals]
    assert summed_up
    for last in summed_up:
        told = [each for chapter in story.chapters if chapter.fight == last.fight for each in chapter.told]
        entries = [each.entry for each in sorted(told, key=lambda each: each.source) if each.stands]
        assert last.totals == added_up(
            table.history.state.rules, (row for each in entries for row in tallies(each))
        )
