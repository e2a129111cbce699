import pytest

from app.console.completion import offers
from app.console.preview import preview
from app.language.verb import every_verb


@pytest.fixture
def crowd(table):
    return table(
        "add Guard x12", 'add "Sky Armor" x2', "add Setzer", "new Dan", "new Daniel", 'new "O\'Hara, Jr"'
    )


def hurt(table):
    return [who.name for who in table.state.present.values() if who.physical]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("guard1", ["Guard 1"]),
        ('"GUARD 12"', ["Guard 12"]),
        ("“Sky Armor 2”", ["Sky Armor 2"]),
        ("sky1", ["Sky Armor 1"]),
        ("dan", ["Dan"]),
        ("15", ["Setzer"]),
        ("guard2-3", ["Guard 2", "Guard 3"]),
        ("13-14", ["Sky Armor 1", "Sky Armor 2"]),
        ("sky*", ["Sky Armor 1", "Sky Armor 2"]),
        ("party", ["Setzer"]),
        ("1 , set,1", ["Guard 1", "Setzer"]),
        ('"O\'Hara, Jr",dani', ["Daniel", "O'Hara, Jr"]),
    ],
)
def test_names(crowd, typed, meant):
    assert hurt(crowd(f"hurt {typed} 1")) == meant
    assert crowd[meant[0]].physical == 1


def test_a_numbered_name_is_never_a_longer_number(crowd):
    crowd("remove guard1").refuses("hurt guard1 3", "unknown name")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hurt da 3", "could be Dan, Daniel"),
        ("hurt Stezer 3", "did you mean Setzer?"),
        ("hrut Dan 3", "did you mean hurt?"),
        ("hurt Dan banana", "'banana' is not damage"),
        ("hurt Dan -3", "not damage"),
        ("hurt Dan", "DAMAGE is missing"),
        ("hurt Dan 3 resistd", "did you mean resisted?"),
        ('hurt "Dan 3', "quote is not closed"),
        ("add Gaurd", "did you mean Guard?"),
        ("add Guard x201", "1 to 200"),
        ("Dan: attack 1 wepon=Club", "did you mean weapon?"),
        ("Dan: attack 1 hits=x", "not a result"),
        ("Sky Armor 1: attack Dan", "takes quotes"),
        ("attack Dan", "nobody's turn"),
        ("remove 1 2", "one word too many"),
        ("new Ogre bdoy=8", "did you mean body?"),
        ("new Ogre weapons=Longswrod", "did you mean Longsword?"),
        ("new 12", "number or a side"),
        ("set Dan body=100", "99"),
        ("roll 301", "300"),
        ("wait 521w", "520 weeks"),
        ("note \x1b[2J", "control character"),
        ("note " + "x" * 4000, "4000 characters"),
        ("new " + "x" * 61, "60 characters"),
    ],
)
def test_a_bad_line_names_its_cause_and_changes_nothing(crowd, line, cause):
    crowd.refuses(line, cause)


def test_lines_as_people_type_them(table):
    table(
        "  ADD   sky armor  ",
        "add\tguard X2 AS Sentry",
        "# a comment",
        "",
        "set Sentry1 Body = 6  Dodge += 1",
    )
    assert [who.name for who in table.state.present.values()] == ["Sky Armor", "Sentry 1", "Sentry 2"]
    assert (table["Sentry 1"].physical_max, table["Sentry 1"].skill("dodge"), table.history.head) == (
        22,
        3,
        3,
    )


def test_a_last_argument_or_a_value_needs_no_quotes(table):
    table(
        "new Dan armor=Plate Armor weapons=Club,Atma Weapon hidden",
        "add Sky Armor",
        "save encounter Bridge Toll",
    )
    assert (
        table("Dan: attack sky weapon=Atma Weapon edge hits=0").history.latest().events[0].what
        == "Atma Weapon"
    )
    assert (table["Dan"].sheet.armor[0].name, table["Dan"].hidden) == ("Plate Armor", True)
    assert list(table("fight Next", "load bridge toll").json["combatants"]) == ["Dan", "Sky Armor"]


def test_an_item_may_be_named_by_its_start(table):
    sheet = table("new Dan armor=plate spells=fire,firag runes=spa:2")["Dan"].sheet
    assert (sheet.armor[0].name, sheet.runes[0].level) == ("Plate Armor", 2)
    assert [spell.name for spell in sheet.spells] == ["Fire", "Firaga"]


def test_a_mob_stops_once_its_target_is_dead(table):
    table(
        "add Guard x4", "add Goblin", "hurt Goblin 15", "guard*: attack Goblin hits=5,5,5,5 defend=0 resist=0"
    )
    assert (len(table.rolls("hits")), table["Goblin"].status) == (1, "dead")


def test_notes_and_narration_are_literal(table):
    table('say Run: "now, x=1 # or never!')
    assert table.history.latest().events[0].what == 'Run: "now, x=1 # or never!'


def test_a_name_may_be_a_flag(table):
    assert table("new thrown", "add Guard", "Guard: attack thrown hits=0").rolls("hits")


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("att", "attack"),
        ("Setz", "Setzer:"),
        ("add sky", '"Sky Armor"'),
        ("Setzer: attack ", "Guard1"),
        ("Setzer: attack 1 w", "weapon=Cards"),
        ("Setzer: attack 1 weapon=d", "Dagger"),
        ("Setzer: attack 1 range=m", "medium"),
        ("sky1: attack 15 sh", "range=short"),
        ("sky1: attack 15 li", "linked=2"),
        ("hurt dan,set", "Setzer"),
        ("set dan weapons+=exc", "Excalibur"),
        ("condition dan bur", "burning"),
    ],
)
def test_completion(crowd, line, first):
    assert offers(crowd.session, line).words[0] == first


def test_the_preview_shows_pools_odds_and_crash_risk_and_stores_nothing(table):
    table("add Wyvern x2", "start air", "position wyvern1,wyvern2 3", "hurt wyvern1 4", "hurt wyvern1 1")
    head = table.history.head
    shown = " ".join(
        each.plain for each in preview(table.session, "wyvern1: attack wyvern2", 200, unfinished=False)
    )
    assert "hits: 6 dice (Agility 4, unarmed +3, wounds -1)" in shown
    assert "Position 3 → -2 (cost 5)" in shown
    assert all(words in shown for words in ("% to hit", "boxes", "% to drop", "CRASH RISK"))
    assert table.history.head == head


def test_amend_completes_the_last_commands_options_and_previews_no_new_dice(crowd):
    crowd("Setzer: attack 1")
    assert offers(crowd.session, "amend range=s") == (12, ["short"])
    shown = preview(crowd.session, "edge Setzer reroll", 200, unfinished=False)[0].plain
    assert shown == "→ Setzer: attack 1, again, keeping the dice already rolled"


def test_every_verb_has_help_and_a_usage():
    assert all(verb.help and verb.usage.startswith(verb.name) for verb in every_verb())


def test_an_encounter_sets_out_the_saved_line_up(table, open_table):
    table(
        "load setzer",
        "add Guard x3 group",
        "remove guard1",
        "new Ogre x2 body=8 attack=10 damage=7p armor=4 hidden",
    )
    table("add Archer as Lookout", "set Lookout dodge=5", "init ogre2 7 keep", 'save encounter "Old Road"')
    other = open_table(name="other")("add Setzer", "load old")

    def line_up(each):
        return [
            (who.sheet.but(name="x"), who.hidden, bool(who.seat.group), bool(who.seat.aboard))
            for who in each.state.present.values()
        ]

    assert line_up(other) == line_up(table)
    assert other.json["combatants"]["Ogre 2"]["initiative"] == 7
    assert not other("undo").state.made


def test_an_encounter_keeps_a_mixed_group_and_binds_its_names_to_its_own_members(table):
    table(
        "add Guard x3 group",
        "set guard2 body=9",
        "add Skiff",
        "set Skiff side=foes",
        "board guard1 Skiff pilot",
    )
    table("position Skiff 3", "save encounter Mob", "fight Gate", "add Guard x2", "load Mob")
    guards = [table[f"Guard {number}"] for number in range(1, 6)]
    assert [who.seat.group is not None for who in guards] == [False, False, True, True, True]
    assert len({who.seat.group for who in guards[2:]}) == 1
    assert (guards[3].physical_max, table["Skiff"].seat.pilot, table["Skiff"].seat.position) == (
        25,
        guards[2].id,
        3,
    )


def test_rolls_from_the_actors_sheet_and_lone_dice(crowd):
    assert crowd("Setzer: roll body").pool("hits") == 3
    assert crowd("roll Setzer willpower").pool("hits") == 3
    assert "success" in crowd("roll d10 hits=1").said
    crowd.refuses("roll party", "POOL is missing")
    assert offers(crowd.session, "roll party intu").words == ["intuition"]


def test_spaces_inside_an_alias_or_a_damage(table):
    assert table("add Black Mage as Bad Guy hidden", "hurt bad 3 s")["Bad Guy"].stun == 3


def test_amend_cannot_turn_one_automatic_turn_into_many(table):
    table("add Setzer ; add Guard x2 ; init Setzer 0 ; start ; auto")
    table.refuses("amend foes", "amend changes one turn")


def test_a_quoted_sign_still_adjusts_initiative(crowd):
    assert crowd('init Dan 10 ; init Dan "+2"').json["combatants"]["Dan"]["initiative"] == 12


def test_a_sum_of_dice_may_have_spaces(crowd):
    spaced = crowd("roll 2d6 + 1").said
    assert spaced.startswith("2d6+1 (")


@pytest.mark.parametrize(
    ("effects", "cause"),
    [
        ("for=0s", "for is at least 1s"),
        ("for=1h until=rest", "not both"),
        ("name=other", "takes no name="),
    ],
)
def test_a_condition_drops_no_typed_value(crowd, effects, cause):
    crowd.refuses(f"condition Dan blind {effects}", cause)


@pytest.mark.parametrize("amount", ["20 gil", "gil 20", "gil x20"])
def test_gil_is_given_only_in_a_stated_amount(crowd, amount):
    crowd.refuses("give Dan gil", "say how much")
    assert crowd(f"give Dan {amount}")["Dan"].gil == 20


def test_share_on_names_no_host(table):
    assert table.session.play("share on") == table.session.play("share")


@pytest.mark.parametrize(("line", "number"), [("rest 1h", "8h"), ("hurt Dan 3", "4"), ("roll 1d20", "2")])
def test_amend_never_joins_a_number_to_the_last_argument(crowd, line, number):
    crowd(line).refuses(f"amend {number}", "amend adds options")


def test_add_takes_a_list_as_one_entry(table):
    table("add Wren, oriel,Sky Armor")
    assert (list(table.json["combatants"]), table.history.head) == (["Wren", "Oriel", "Sky Armor"], 1)
    table.refuses("add Guard,Archer as Bob", "one sheet")
    table.refuses("add Guard,Nobody", "unknown sheet 'Nobody'")


def test_a_list_passes_over_heroes_who_are_already_here(table):
    table("add Wren ; add Wren,Oriel,Guard ; start").refuses("add Wren,Oriel", "Wren is already here")
    assert list(table("end ; add Wren,Oriel,Wolf").json["combatants"]) == ["Wren", "Oriel", "Wolf"]


def test_a_comma_in_a_sheets_name_is_not_a_list(crowd):
    assert len(crowd("add O'Hara, Jr").state.present) == len(crowd("undo").state.present) + 1
