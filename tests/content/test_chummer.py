import re
from contextlib import suppress
from random import Random

import pytest

from content import chummer, loader, writer
from rules.games.armor import armor_rating
from rules.refusal import Refusal
from rules.sheets.items import ArmorRating
from rules.sheets.sheet import Sheet


def tag(name, /, **fields):
    return f"<{name}>{''.join(f'<{key}>{value}</{key}>' for key, value in fields.items())}</{name}>"


def weapon(name, damage, category="Blades", kind="Melee", ap="-", mode="0"):
    return tag("weapon", name=name, damage=damage, category=category, type=kind, ap=ap, mode=mode, reach=0)


SAVE = '<?xml version="1.0" encoding="utf-16"?>' + tag(
    "character",
    alias="Magpie",
    magenabled="False",
    attributes="".join(
        tag("attribute", name=name, value=2, totalvalue=total)
        for name, total in {"BOD": 5, "AGI": 7, "MAG": 1, "INI": 2}.items()
    ),
    skills="".join(
        tag("skill", name=name, rating=rating)
        for name, rating in {
            "Pistols": 4,
            "Longarms": 2,
            "Unarmed Combat": 3,
            "Hacking": 5,
            "Clubs": 0,
        }.items()
    ),
    armors=tag("armor", name="Coat", b=6, i=4, equipped="True")
    + tag("armor", name="Helmet", b="+1", i="+2", equipped="True")
    + tag("armor", name="Spare", b=9, i=9, equipped="False"),
    weapons=weapon("Sabre", "(STR/2+3)P")
    + weapon("Pick", "(STR/2)+3P", ap="-2")
    + weapon("Prod", "6S(e)", "Clubs", ap="-half")
    + weapon("Burp Gun", "12P(f) (-1/m)", "Machine Pistols", "Ranged", "0/-half", "SA/BF")
    + weapon("Launcher", "Grenade"),
    improvements=tag("improvement", improvementttype="InitiativePass", val=2)
    + tag("improvement", improvementttype="InitiativePass", val=1, enabled="False"),
)


@pytest.fixture
def read(tmp_path):
    library, _ = loader.load()

    def read_(text):
        (tmp_path / "save.chum").write_bytes(text.encode("utf-16"))
        sheet, left = chummer.read(tmp_path / "save.chum", library)
        return writer.as_toml(library, sheet), "\n".join(left)

    return read_


def test_a_save_becomes_a_sheet_that_fights(read, open_table):
    toml, left = read(SAVE)
    table = open_table(toml)("add Magpie", "add Guard")
    who = table["Magpie"]
    assert (who.physical_max, who.passes, who.sheet.ratings["magic"]) == (21, 3, 0)
    assert who.sheet.skills == {"firearms": 4, "unarmed": 3}
    assert [armor_rating(who, rating) for rating in ArmorRating] == [7, 6]
    assert [(each.damage, each.ap, each.element) for each in who.sheet.weapons] == [
        ("(s/2+3)p", 0, None),
        ("(s/2)+3p", -2, None),
        ("6s", "half", "electric"),
        ("12p", 0, None),
    ]
    assert table("Magpie: attack Guard weapon=Burp burst=long").pool("hits") == 11
    assert all(words in left for words in ("Hacking 5", "Longarms 2", "Spare", "Launcher", "0/-half", "-1/m"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "XML cannot be read"),
        ("<html/>", "not a Chummer character"),
        (tag("character", gameedition="SR5"), "SR5"),
        ("<character/>", "no attributes"),
    ],
)
def test_other_files_are_refused_with_the_cause(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_mangled_save_is_refused_or_gives_a_sound_sheet(read, tmp_path):
    random, sound = Random(1), 0
    values = [
        "",
        "-5",
        "999999",
        "x",
        "+",
        "1/0P",
        "STR/0P",
        '"',
        "((P",
        "()P",
        "²",
        "party",
        "a" * 300,
        "&lt;",
        "<x/>",
        "<",
    ]
    for _ in range(150):
        mangled = re.sub(
            r"(?<=>)[^<>]+(?=</)",
            lambda found: random.choice(values) if random.random() < 0.04 else found[0],
            SAVE,
        )
        with suppress(Refusal):
            (tmp_path / "out.toml").write_text(read(mangled)[0], encoding="utf-8")
            library, problems = loader.load([tmp_path / "out.toml"])
            assert problems == []
            sound += any(each.source.endswith("out.toml") for each in library.listings(Sheet))
    assert sound > 50
