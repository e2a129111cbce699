import re
from importlib import resources

import pytest

from app.console.keys import KEYS
from app.language.verb import vocabulary
from app.manual import pages
from content import loader
from rules import limits


def written(name):
    return resources.files("app.manual").joinpath(f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", pages.MADE)
def test_generated_pages_are_up_to_date(name):
    assert written(name) == pages.text(name, loader.load()[0]), "run python -m app.manual.pages"


def test_charts_in_the_app_show_house_rules(open_table):
    library = open_table("[rules.damage]\nphysical_track = 12").session.library
    assert re.search(r"physical_track \| 12", pages.text("charts", library))


def test_links_lead_to_pages():
    assert {link for name in pages.NAMES for link in re.findall(r"\]\((\w+)\.md\)", written(name))} <= set(
        pages.NAMES
    )


def test_the_limits_are_those_stated():
    stated = sorted(map(int, re.findall(r"\| (\d+) \|", written("limits"))))
    assert stated == sorted(value for name, value in vars(limits).items() if name.isupper())


def test_the_content_examples_work(open_table):
    table = open_table("\n".join(re.findall(r"```toml\n(.*?)```", written("content"), re.DOTALL)))
    assert table.session.problems == []
    assert table("add Ysolde", "add Torvald", "load Bridge")["Ysolde"].physical_max == 16


def test_every_key_writes_a_command():
    verbs = {
        re.sub(r"\{\w+\}:?", "", key.command).split()[0]
        for key in KEYS
        if re.search(r"(^|\})[a-z]", key.command)
    }
    assert len(verbs) > 30
    assert verbs <= set(vocabulary())


def test_charts_list_items_abilities_and_encounters(open_table):
    table = open_table(
        '[[item]]\nname = "Tonic"\ncost = 50\nheal = "6p"\n'
        '[[ability]]\nname = "Knit"\nwhen = "round"\nheal = "2p"\n'
        '[[encounter]]\nname = "Squall"\nair = true\nrehearsed = "Easy"\ncommands = ["add Roc"]'
    )
    rows = pages.text("charts", table.session.library).splitlines()
    assert "| Tonic | heals 6P | 50 gil | H |" in rows
    assert "| Knit | each round, heals 2P | H |" in rows
    assert "| Squall | air | Easy | H |" in rows
