"""Bad content is told with its file, entry, field and cause, and all of an entry's faults at once."""

import pytest

from content import loader

ENTRIES = {
    "item": {
        'heal = "lots"': "not damage",
        "cost = -5": "0",
        'element = "fier"': "fire",
        "aera = true": "area",
    },
    "ability": {
        'when = "sometimes"': "sometimes",
        'pool = "agility+swiming"': "swimming",
        "recharge = 0": "1",
        'condition = "hast"': "haste",
        'action = "slow"': "slow",
    },
    "weapon": {
        'damage = "3q"': "3q",
        'ammo = "Nothings"': "Nothings",
        'abilities = ["Strangel"]': "Strangle",
    },
    "spell": {'drain = "F/"': "F/", 'cures = ["posion"]': "poison", "level = 9": "5"},
    "condition": {
        'each_round = "--2p"': "not damage",
        'reflects = "often"': "often",
        'ends = "soon"': "soon",
    },
    "temperament": {'prefers = "nobody"': "nobody", "boldness = -1": "0.1", "weights = { hael = 2 }": "hael"},
    "rune": {"per_level = { luck = 1 }": "luck", "power = 5": "4"},
    "character": {
        "items = { Nothings = 1 }": "Nothings",
        'abilities = ["Grapel"]': "Grapple",
        "gil = -1": "0",
        "physical_max = 0": "1",
        'immune = ["boredom"]': "boredom",
    },
}


@pytest.mark.parametrize("shelf", ENTRIES)
def test_all_of_an_entrys_faults_are_named_at_once(tmp_path, shelf):
    file = tmp_path / "ours.toml"
    file.write_text("\n".join([f"[[{shelf}]]", 'name = "Oddity"', *ENTRIES[shelf]]), encoding="utf-8")
    (problem,) = loader.load([file])[1]
    assert problem.startswith(f"{file}: {shelf} 'Oddity': ")
    for line, cause in ENTRIES[shelf].items():
        assert cause in problem.partition(f" {line.split()[0]}: ")[2], line


@pytest.mark.parametrize(
    ("shelf", "lines", "fields"),
    [
        ("ability", 'on = "attacker"; threshold = 3; rounds = 2; ap = -2', "on: threshold: rounds: ap:"),
        ("item", "sustained = true; cost = -1", "sustained: cost:"),
        ("character", "items = { Nothings = 1, Potion = -1 }", "Nothings items.Potion:"),
        ("temperament", 'weights = { hael = 2, heal = "a" }', "hael weights.heal:"),
    ],
)
def test_one_fault_hides_no_other(tmp_path, shelf, lines, fields):
    file = tmp_path / "ours.toml"
    file.write_text("\n".join([f"[[{shelf}]]", 'name = "Oddity"', *lines.split("; ")]), encoding="utf-8")
    (problem,) = loader.load([file])[1]
    assert [each for each in fields.split() if each not in problem] == []
