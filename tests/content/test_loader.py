import pytest

from app.shell.main import main
from content import loader
from rules.library.library import Shelf
from rules.sheets.sheet import Sheet

CLEAN = """[[character]]
name = "Ysolde"
side = "party"
pain_tolerance = "high"
attributes = { body = 5 }
skills = { heavy_armor = 2, sorcery = 3 }
weapons = ["Titan's Maul"]
armor = ["Plate Armor"]
runes = [{ name = "Spark", level = 2 }]
services = { Mogri = 1 }
"""
UNTIDY = """\ufeff[[Character]]  \r
  Name = " Ysolde "\r
SIDE = "Party"\r
"Pain Tolerance" = "HIGH"\r
Body = "5"\r
Skills = { Heavy-Armour = 2, Spellcasting = 3 }\r
weapons = "titan’s maul"\r
Armour = ["plate  armour"]\r
runes = [{ Name = "spark", Level = 2 }]\r
services = { MOGRI = 1 }\r
"""


@pytest.fixture
def load(tmp_path):
    def load_(*texts):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return loader.load([tmp_path])

    return load_


def test_all_shipped_content_is_sound(open_table):
    library, _ = loader.load()
    for shelf in Shelf:
        for name in library.names(shelf.model, shelf):
            assert library.get(shelf.model, name).name == name
            if shelf is Shelf.ENCOUNTER:
                assert open_table(name=name)(f'load "{name}"').state.present


def test_a_file_as_people_save_it_reads_like_a_clean_one(load):
    clean, untidy = load(CLEAN), load(UNTIDY)
    assert untidy[1] == []
    assert untidy[0].get(Sheet, "ysolde") == clean[0].get(Sheet, "Ysolde")


def test_a_later_entry_replaces_an_earlier_one(load):
    library, _ = load(
        '[[weapon]]\nname = "spear"\ndamage = "9p"', '[[weapon]]\nname = "Spear"\ndamage = "8p"'
    )
    assert library.get(Sheet, "Guard").weapons[0].damage == "8p"


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('weapons = ["Longsord"]', "weapons: unknown weapon 'Longsord'; did you mean Longsword?"),
        ('armor = ["Chainmale"]', "did you mean Chainmail?"),
        ('spells = ["Firebal"]', "did you mean Fireball?"),
        ('magicite = [{ spell = "Fyre", force = 2 }]', "did you mean Fire?"),
        ("services = { Mogry = 1 }", "did you mean Mogri?"),
        ('runes = [{ name = "Sprak" }]', "did you mean Spark?"),
        ('runes = [{ name = "Spark", levl = 2 }]', "did you mean level?"),
        ("atributes = { body = 3 }", "did you mean attributes?"),
        ("attributes = { bdoy = 3 }", "did you mean body?"),
        ("skills = { dodeg = 3 }", "did you mean dodge?"),
        ('side = "foe"', "did you mean foes?"),
        ('vulnerable = ["watter"]', "did you mean water?"),
        ("passes = 5", "passes: should be less than or equal to 4, not 5"),
        ("attributes = { body = true }", "attributes.body"),
        ("attributes = { body = 3, stamina = 4 }", "body is given twice"),
        ("attributes = 3", "should be a table"),
        ('damage = "__import__(1)"', "cannot read the formula"),
        ('weapons = [{ name = "Stick", damage = "2p", raech = 1 }]', "did you mean reach?"),
    ],
)
def test_a_bad_entry_names_its_cause_and_costs_only_itself(load, line, fault):
    library, problems = load(f'[[character]]\nname = "Bad"\n{line}\n[[character]]\nname = "Good"')
    assert len(problems) == 1
    assert "0.toml: character 'Bad': " in problems[0]
    assert fault in problems[0]
    assert library.get(Sheet, "Good")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[[character]\n", "line 1"),
        ("[[character]]\nname = “A”", "left double quotation mark"),
        ('[[character]]\nname =\xa0"A"', "no-break space"),
        ('[[charcter]]\nname = "A"', "did you mean character?"),
        ("[[character]]\nbody = 3", "character number 1: name: is required"),
        ("[rules.damage]\nphysical_trak = 9", "did you mean physical_track?"),
        ("[rules]\nphysical_track = 9", "belongs under [rules.damage]"),
        ("[rules.damage]\nboxes_per_level = 0", "damage.boxes_per_level"),
        ("a = " + "[" * 5000, "nested more than 20 deep"),
        ('[[character]]\nname = "A"\n' + "a." * 1100 + "b = 1", "nested more than 20 deep"),
        ("[rules" + '."a"' * 400_000 + "]", "nested more than 20 deep"),
        ("[rules]\n" + ("a." * 50 + "b = {") * 30 + "}" * 30, "nested more than 20 deep"),
        ("a = " + "9" * 5000, "not valid TOML"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("#" * 2_000_001, "limit of 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_names_its_cause_and_costs_only_itself(load, text, fault):
    library, problems = load(text, CLEAN)
    assert len(problems) == 1
    assert fault in problems[0]
    assert library.get(Sheet, "Ysolde")


def test_a_broken_rules_file_leaves_the_campaigns_rules_alone(open_table):
    open_table("[rules.damage]\nphysical_track = 10")("add Guard").close()
    assert open_table("[rules.damage]\nphysical_track = ")("hurt Guard 1")["Guard"].physical_max == 14


@pytest.mark.parametrize(
    "text",
    [
        '["{}"]',
        '[[character]]\nname = "A{}"',
        '[[character]]\nname = "A"\n"{}" = 1',
        '[[character]]\nname = "A"\nweapons = ["{}"]',
        '[[character]]\nname = "A"\nside = "{}"',
        '[[character]]\nname = "A"\ndamage = "{}"',
        '[[weapon]]\nname = "A"\ndamage = "1p"\nap = "{}"',
        '[[encounter]]\nname = "A"\ncommands = ["add {}"]',
        '[rules.elements."{}"]\narmor = 3',
    ],
)
def test_escape_codes_in_a_file_never_reach_the_terminal(tmp_path, capsys, text):
    (tmp_path / "mine.toml").write_text(text.format(r"\u001b]0;x\u0007\u009b2J\r\u202e"))
    assert main(["check", str(tmp_path / "mine.toml")]) == 1
    assert all(line.isprintable() for line in "".join(capsys.readouterr()).split("\n"))


def test_a_name_is_suggested_from_among_thousands(load):
    weapons = "".join(f'[[weapon]]\nname = "Blade {number}"\ndamage = "3p"\n' for number in range(2000))
    _, problems = load(weapons + '[[character]]\nname = "A"\nweapons = ["Longsord"]')
    assert problems[0].endswith("did you mean Longsword?")
