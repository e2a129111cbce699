import json
import time
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from app.reports import exports, page, review
from app.reports.chronicle import Selection, chronicle
from app.reports.recap import recap

AWKWARD = ["<script>", "[/b]", "a|b", "*_`x`_*", "[a](b)", "&amp;"]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts.append(text.strip())


def export(table, form, **selection):
    return "\n".join(form(chronicle(table.history, Selection(**selection))))


@pytest.fixture
def evening(table):
    table(
        "add Brannoch",
        "add Wyvern",
        "init 1 9 keep",
        "init 2 5 keep",
        "start",
        "takeoff 2",
        "land 2",
        "say Steel!",
    )
    table(
        "attack 2 edge hits=4 defend=1 resist=2", "hurt 1 9", "retract 10", "next round", "hurt 2 14", "end"
    )
    return table("fight Bridge", "add party", "note A toll is owed")


def test_totals_count_only_what_stands(evening):
    totals = json.loads(export(evening, exports.as_json))["fights"][0]["totals"]
    assert (totals["Brannoch"]["dealt"], totals["Brannoch"]["taken"], totals["Brannoch"]["edge"]) == (7, 0, 1)
    assert totals["Wyvern"]["taken"] == 21
    assert totals["Brannoch"]["luck"] == pytest.approx(4 - 10 * 0.4)
    assert totals["Wyvern"]["luck"] == pytest.approx(1 - 7 / 3 + 2 - 8 / 3, abs=0.05)


def test_charts_follow_the_rounds_to_the_end(evening):
    assert {line.name: line.damage for line in review.series(evening.history, 1)}["Wyvern"] == {
        1: 0,
        2: 7,
        3: 21,
    }


def test_a_part_can_be_chosen(evening):
    assert "corrected later" in export(evening, exports.as_text)
    assert "Steel" not in export(evening, exports.as_text, fight="bridge")
    assert "toll" not in export(evening, exports.as_text, fight="Fight 1")
    assert export(evening, exports.as_text, since=time.time() + 60) == ""
    brief = json.loads(export(evening, exports.as_json, brief=True))["fights"]
    assert [entry["command"].split()[0] for fight in brief for entry in fight["entries"]] == [
        "say",
        "attack",
        "hurt",
    ]


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_stay_text_in_every_export(table, name):
    table(
        f'fight "{name}"', f'new "{name}" side=party flying=3', "start air", f'hurt "{name}" 3', f"say {name}"
    )
    assert f"{name} takes 3P" in export(table, exports.as_text)
    assert json.loads(export(table, exports.as_json))["fights"][0]["name"] == name
    markdown = MarkdownIt("gfm-like").render(export(table, exports.as_markdown))
    for html in map(Parsed, (markdown, export(table, page.as_html))):
        assert not html.tags & {"script", "em", "code", "a", "link", "img"}
        assert html.texts.count(name) >= 2
        assert f"{name} takes 3P." in html.texts


def test_the_recap_tells_where_things_stand(table):
    table(
        "load setzer",
        "add Kael",
        "board Kael Blackjack",
        "init Kael 1",
        "start air",
        "note Old",
        "retract 6",
        "say Hold on!",
    )
    table(
        "Kael: key Spark will=1 warm=4",
        "set Kael Spark.rounds_used=10",
        "condition Setzer dazed rounds=1",
        "hurt sky1 30",
    )
    told = "\n".join(line for lines in recap(table.history).values() for line in lines)
    for words in (
        "Sky Armor 2's turn",
        "Hold on!",
        "Spark overheats",
        "dazed, 1 round",
        "crashes",
        "Sky Armor 2 at 6 can reach Blackjack",
    ):
        assert words in told
    assert "Old" not in told
