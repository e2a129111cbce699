import re
from contextlib import suppress
from random import Random

import pytest

from app.shell.main import main
from content import chummer, loader, writer
from rules.games import armor
from rules.refusal import Refusal
from rules.sheets.items import ArmorRating
from rules.sheets.sheet import Sheet


def tag(name, /, **fields):
    return f"<{name}>{''.join(f'<{key}>{value}</{key}>' for key, value in fields.items())}</{name}>"


def weapon(name, damage, category="Blades", kind="Melee", ap="-", mode="0", **more):
    fields = {"damage": damage, "category": category, "type": kind, "ap": ap, "mode": mode, "reach": 0}
    return tag("weapon", name=name, **fields, **more)


def gun(name="Gun", damage="5P", category="Heavy Pistols", **more):
    return weapon(name, damage, category, "Ranged", **more)


def skill(name, rating, **more):
    return tag("skill", name=name, rating=rating, **more)


def boost(kind, val=0, name="", **more):
    return tag("improvement", improvementttype=kind, val=val, improvedname=name, **more)


def power(name, extra):
    return tag("critterpower", name=name, extra=extra)


FISTS = weapon("Unarmed Attack", "(STR/2)S", "Unarmed")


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
    assert [armor.rating(who.stats, rating) for rating in ArmorRating] == [7, 6]
    assert [(each.damage, each.ap, each.element) for each in who.sheet.weapons] == [
        ("12p", 0, None),
        ("6s", "half", "electric"),
        ("(s/2)+3p", -2, None),
        ("(s/2+3)p", 0, None),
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


@pytest.fixture
def imported(tmp_path):
    def imported_(**parts):
        attributes = "".join(tag("attribute", name=name, totalvalue=4) for name in ("STR", "MAG"))
        (tmp_path / "save.chum").write_text(
            tag("character", attributes=attributes, **parts), encoding="utf-8"
        )
        sheet, left = chummer.read(tmp_path / "save.chum", loader.load()[0])
        return sheet, {each.name: each for each in sheet.weapons}, "\n".join(left)

    return imported_


def test_the_best_real_weapon_is_in_hand(imported):
    grenade = gun("Grenade: Boom", "12P (-2/m)", "Gear", useskill="Throwing Weapons")
    rifle = gun("Rifle", "7P", "Sports Rifles")
    _, weapons, _ = imported(weapons=FISTS + grenade + weapon("Knife", "(STR/2+1)P") + gun() + rifle)
    assert list(weapons) == ["Rifle", "Gun", "Knife", "Grenade: Boom", "Unarmed Attack"]


def test_natural_and_implanted_armour_add_to_what_is_worn(imported):
    coat = tag("armor", name="Coat", b=6, i=4, armormods=tag("armormod", name="Insulation", rating=3))
    sheet, _, _ = imported(
        armors=coat,
        improvements=boost("BallisticArmor", 1) + boost("ImpactArmor", 2),
        critterpowers=power("Armor (Ballistic)", 3) + power("Armor (Impact)", 5) + power("Mystic Armor", 9),
    )
    pieces = [(each.kind, each.ballistic, each.impact, each.resists) for each in sheet.armor]
    assert pieces == [("plain", 6, 4, {"ice": 3}), ("extra", 3, 5, {}), ("extra", 1, 2, {})]


@pytest.mark.parametrize(
    ("remark", "expected"),
    [
        ("Horns/Hooves: DV 7P, AP -2", [("Horns/Hooves", "7p", -2, 0)]),
        ("Tail: DV (STR/2+1)S, AP 0, Reach 2", [("Tail", "(s/2+1)s", 0, 2)]),
        ("Sting (DV 3P, AP –half)", [("Sting", "3p", "half", 0)]),
        ("Tusk (4P AP +1)", [("Tusk", "4p", 1, 0)]),
        ("DV 2P", [("Natural Weapon", "2p", 0, 0)]),
        ("Beak: DV 5P, AP -; Talons: DV 4P, AP -1", [("Beak", "5p", 0, 0), ("Talons", "4p", -1, 0)]),
        ("Gaze", []),
    ],
)
def test_a_critters_weapons_are_read_from_its_powers(imported, remark, expected):
    sheet, _, left = imported(critterpowers=power("Natural Weapon", remark))
    assert [(each.name, each.damage, each.ap, each.reach) for each in sheet.weapons] == expected
    assert ("Natural Weapon" in left) == (not expected)


@pytest.mark.parametrize(
    ("owned", "dice"),
    [
        ({}, 1),
        ({"improvements": boost("Smartlink")}, 2),
        ({"gears": tag("gear", name="Glasses", children=tag("gear", name="Smartlink"))}, 2),
        ({"gears": tag("gear", name="Smartlink", equipped="False")}, 1),
    ],
)
def test_a_smartgun_needs_a_smartlink_and_outdoes_a_laser_sight(imported, owned, dice):
    fitted = tag("weaponmod", name="Smartgun System") + tag("weaponmod", name="Laser Sight", dicepool=1)
    _, weapons, _ = imported(weapons=gun(weaponmods=fitted) + gun("Plain"), **owned)
    assert (weapons["Gun"].attack_dice, weapons["Plain"].attack_dice) == (dice, 0)


def test_bonuses_reach_a_group_a_category_or_an_attributes_skills(imported):
    sheet, weapons, left = imported(
        skills=skill("Pistols", 4, skillgroup="Firearms", spec="Heavy Pistols")
        + skill("Longarms", 4, skillgroup="Firearms")
        + skill("Con", 2, skillcategory="Social Active")
        + skill("Etiquette", 2, skillcategory="Social Active")
        + skill("Medicine", 2, attribute="LOG"),
        weapons=gun() + gun("Rifle", category="Shotguns"),
        improvements=boost("SkillGroup", 1, "Firearms")
        + boost("Skill", 1, "Pistols")
        + boost("SkillCategory", 2, "Social Active", exclude="Etiquette")
        + boost("SkillAttribute", 3, "LOG", addtorating="True")
        + boost("SkillGroup", 2, "Cracking")
        + boost("Initiative", 1),
    )
    assert sheet.skills == {"firearms": 5, "con": 4, "etiquette": 2, "medicine": 3}
    assert (weapons["Gun"].attack_dice, weapons["Rifle"].attack_dice) == (3, 0)
    assert left == "bonuses: Cracking +2, initiative +1"


@pytest.mark.parametrize(
    ("damage", "change", "expected"),
    [
        ("5P", {"damage": 1, "ap": -1}, ("6p", -2, None, None)),
        ("5P", {"damagereplace": "6S(e)", "apreplace": "-half"}, ("6s", "half", "electric", None)),
        ("5P", {"damage": -1, "damagetype": "S", "ap": 2}, ("4s", 1, None, None)),
        ("5P", {"damage": 2, "damagetype": "P(f)", "ap": 5}, ("7p", 4, None, "impact")),
        ("7P(f)", {"damage": 2, "damagetype": "P(f)", "ap": 5}, ("7p", -1, None, "impact")),
    ],
)
def test_loaded_ammunition_changes_the_weapon(imported, damage, change, expected):
    rounds = f"<gear><guid>1</guid>{tag('weaponbonus', **change)}</gear>"
    found = imported(weapons=gun(damage=damage, ap="-1", ammoloaded=1), gears=rounds)[1]["Gun"]
    assert (found.damage, found.ap, found.element, found.meets) == expected


@pytest.mark.parametrize("listed", [FISTS, ""])
def test_killing_hands_and_critical_strike(imported, listed):
    boosts = boost("UnarmedDVPhysical") + boost("UnarmedDV", 2) + boost("Reach", 1)
    fists = imported(weapons=listed, improvements=boosts)[1]["Unarmed Attack"]
    assert (fists.damage, fists.reach) == ("(s/2+2)p", 1)


def test_gear_is_thrown_or_launched_and_an_underbarrel_is_a_weapon(imported):
    tube = gun("Tube", "Grenade", "Underbarrel Weapons", useskill="Heavy Weapons")
    _, weapons, left = imported(
        weapons=gun("Rifle", underbarrel=tube + gun("Scatter", "7P(f)", "Shotguns"))
        + gun("Star", "(STR/2)P", "Gear")
        + gun("Minigrenade: Boom", "10P (-2/m)", "Gear")
        + gun("Minigrenade: Bang", "6S (10m Radius)", "Gear")
        + gun("Rocket: Big", "14P", "Gear")
    )
    assert {name: (each.skill, each.use, each.damage) for name, each in weapons.items()} == {
        "Rifle": ("firearms", "ranged", "5p"),
        "Scatter": ("firearms", "ranged", "7p"),
        "Star": ("throwing", "thrown", "(s/2)p"),
        "Tube": ("gunnery", "ranged", "10p"),
        "Bang Tube": ("gunnery", "ranged", "6s"),
    }
    assert "ammunition with no launcher: Rocket: Big" in left


def test_implanted_blades_exotic_weapons_and_activesofts_have_their_skills(imported):
    sheet, weapons, _ = imported(
        skills=skill("Dodge", 0) + skill("Unarmed Combat", 2) + skill("Exotic Melee Weapon", 5, spec="Whip"),
        weapons=weapon("Claw", "3P", "Cyberware Blades")
        + weapon("Spur", "3P", "Cyberware")
        + weapon("Whip", "8P", "Exotic Melee Weapons"),
        gears=tag("gear", name="Activesoft", extra="Dodge", rating=4),
        improvements=boost("Skillwire", 3),
    )
    assert (weapons["Claw"].skill, weapons["Spur"].skill, sheet.skills["dodge"]) == ("blades", "blades", 3)
    assert sheet.skills[weapons["Whip"].skill] + weapons["Whip"].attack_dice == 5


def test_saving_an_import_never_replaces_a_sheet_silently(tmp_path, home, capsys):
    first, second = tmp_path / "first.chum", tmp_path / "second.chum"
    first.write_bytes(SAVE.encode("utf-16"))
    second.write_bytes(SAVE.replace("Sabre", "Épée").encode("utf-16"))

    def shell(*words):
        return main(["import", *map(str, words)])

    assert (shell(first, "--save"), shell(first, "--save"), shell(second, "--save")) == (0, 0, 1)
    assert "add --as NAME to keep both" in capsys.readouterr().err
    assert shell(second, "--save", "--as", "Jay") == 0
    library, problems = loader.load([home])
    last = [library.get(Sheet, name).weapons[-1].name for name in ("Magpie", "Jay")]
    assert (last, problems) == (["Sabre", "Épée"], [])
    out = tmp_path / "new folder" / "out.toml"
    assert (shell(second, "-o", out), shell(first, "-o", out), shell(first, "-o", first)) == (0, 1, 1)
    assert "Épée" in out.read_text(encoding="utf-8")
