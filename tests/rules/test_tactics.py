"""What the tactics choose, on sheets made for each case."""

from random import Random

import pytest

from app.language.suggestion import suggest
from rules import legal
from rules.sheets.values import Side
from rules.state import order
from rules.state.events import Kind
from rules.tactics.choosing import choose
from rules.tactics.rehearsal import prepare
from tests.rules.staging import line_up

FIGHTER = "agility=4 strength=4 blades=4 dodge=2 weapons=Longsword"
ARCHER = "agility=4 archery=4 weapons=Shortbow"
WIZARD = "magic=5 sorcery=5 willpower=5 intuition=5"
FLYER = "reaction=4 flying=4 agility=4 unarmed=4 strength=6 weapons=Claws"
ADEPT = "system=dreadnought level=4 energy=40 energy_control=4 dexterity=4 willpower=6"
CONTENT = """
[[item]]
name = "Draught"
heal = "9p"

[[ability]]
name = "Gout"
damage = "14p"
uses = 1

[[ability]]
name = "Rally"
condition = "haste"
on = "allies"

[[condition]]
name = "veiled"
spell_resist_dice = 9

[[ability]]
name = "Veil"
condition = "veiled"

[[ability]]
name = "Sweep"
damage = "14p"
on = "enemies"

[[temperament]]
name = "timid"
flees_at = 0.25
"""
MIRRORS = {
    "ground": ([f"{FIGHTER},Dagger", ARCHER, FIGHTER], False),
    "air": ([FLYER, "reaction=4 flying=4 agility=4 gunnery=4 weapons=MagitekGun"], True),
    "magic": ([f"{WIZARD} spells=Fire,Fira,Fireball,Cure,Sleep,Protect"] * 2, False),
    "runes": ([f"{ADEPT} runes=Spark:3,Blaze:2,Ward:1"] * 2, False),
}


@pytest.fixture
def table(open_table):
    return open_table(CONTENT)


def suggested(table):
    found = suggest(table.state, table.session.library)
    return found.line if found else None


def told(table, kind):
    entry = table.history.latest()
    return [(entry.name(each.who), entry.name(each.other)) for each in entry.events if each.kind is kind]


def test_the_suggestion_is_a_command_with_the_same_odds(table):
    line_up(table(f"new Ada side=party {FIGHTER},Dagger"), Ada=12, Bo=8)
    found = suggest(table.state, table.session.library)
    assert found.line == "attack Bo"
    assert found.forecast == table.forecast(found.line)


def test_an_archer_uses_both_simple_actions_and_the_turn_ends(table):
    line_up(table(f"new Ada side=party {ARCHER} ; new Bo body=20"), Ada=12, Bo=8)("auto")
    assert (told(table, Kind.ATTACKED), table.actor) == ([("Ada", "Bo")] * 2, "Bo")


def test_a_mob_spreads_its_blows(table):
    table(f"new Orc x4 group {FIGHTER} ; new Ada x4 side=party body=20 ; init orc1 20 keep ; start ; auto")
    assert sorted(target for _, target in told(table, Kind.ATTACKED)) == [f"Ada {n}" for n in range(1, 5)]


@pytest.mark.parametrize(
    ("temperament", "target"), [("hunter", "Hurt"), ('"mage hunter"', "Mage"), ("duellist", "Champion")]
)
def test_a_temperament_has_its_favourite(table, temperament, target):
    table(f"new Orc {FIGHTER} temperament={temperament} ; new Hurt side=party ; hurt Hurt 6")
    table("new Mage side=party magic=2 spells=Fire ; new Champion side=party attack=12 damage=9p")
    assert suggested(table("init Orc 30 keep ; start")) == f"attack {target}"


def test_a_temperament_of_the_groups_own_flees(table):
    line_up(table(f"new Orc {FIGHTER} temperament=timid ; new Ada side=party ; new Bo"), Orc=12, Ada=9, Bo=8)
    assert suggested(table("hurt Orc 4")) == "attack Ada"
    assert told(table("hurt Orc 1 ; auto"), Kind.FLED) == [("Orc", "")]
    assert table.actor == "Ada"


def test_a_hidden_enemy_is_left_alone_until_it_attacks_and_stays_hidden(table):
    line_up(table(f"new Ada side=party {FIGHTER} ; new Spy hidden"), Ada=12, Spy=8)
    assert suggested(table) is None
    assert suggested(table("Spy: attack Ada hits=0")) == "attack Spy"
    assert table["Spy"].hidden


def test_allies_and_neutrals_are_never_struck(table):
    table(f"new Ada side=party {WIZARD} spells=Fireball")
    table("new Pal side=party ; new Cow side=neutral ; new Orc x2")
    table("init Ada 30 keep ; start ; auto")
    assert sorted(target for _, target in told(table, Kind.CAST)) == ["Orc 1", "Orc 2"]


def test_the_charmed_turn_on_their_own(table):
    line_up(table(f"new Orc {FIGHTER} ; new Ada side=party ; condition Orc charm"), Orc=12, Ada=9, Bo=8)
    assert suggested(table) == "attack Bo"


def test_a_weakness_is_used_and_an_immunity_avoided(table):
    table(f"new Ada side=party {WIZARD} spells=Fire,Thunder,Ice ; new Bo immune=fire vulnerable=ice")
    assert suggested(line_up(table, Ada=12, Bo=8)) == "cast Ice Bo"


def test_a_caster_near_collapse_does_not_risk_the_drain(table):
    table(f"new Ada side=party {WIZARD} spells=Firaga weapons=Staff clubs=1")
    assert suggested(line_up(table, Ada=20, Bo=8)) == "cast Firaga Bo"
    assert suggested(table("hurt Ada 20s")) == "attack Bo"


def test_the_badly_hurt_are_healed_and_the_scratched_are_not(table):
    table(f"new Ada side=party {WIZARD} spells=Cura,Jolt ; new Pal side=party {FIGHTER}")
    assert suggested(line_up(table, Ada=12, Pal=9, Bo=8)("hurt Pal 3")) == "cast Jolt Bo"
    assert suggested(table("hurt Pal 13")) == "cast Cura Pal"


def test_a_dying_friend_is_stabilised(table):
    table("new Ada side=party logic=4 first_aid=4 ; new Pal side=party body=6")
    assert suggested(line_up(table, Ada=12, Pal=9, Bo=8)("hurt Pal 26")) == "use Stabilise Pal"


def test_the_groups_own_items_and_abilities_need_no_code(table):
    line_up(table("new Ada side=party abilities=Gout items=Draught ; new Bo body=30"), Ada=30, Bo=8)
    assert suggested(table) == "use Gout Bo"
    assert suggested(table("auto ; next ; hurt Ada 16")) == "use Draught"


def test_a_boon_is_cast_once(table):
    table(f"new Ada side=party {WIZARD} spells=Haste ; new Pal side=party attack=12 damage=9p")
    assert suggested(line_up(table, Ada=12, Pal=9, Bo=8)) == "cast Haste Pal"
    assert suggested(table("condition Pal haste")) != "cast Haste Pal"


def test_a_summoner_calls_one_esper(table):
    line_up(table(f"new Ada side=party {WIZARD} charisma=5 summoning=6 services=Bako:1"), Ada=30, Bo=8)
    assert suggested(table) == "summon Bako"
    assert "summon" not in suggested(table("summon Bako hits=4 defend=0 drain=2 initiative=0 ; next round"))


def test_a_flyer_climbs_rather_than_risk_a_crash(table):
    line_up(table(f"new Ada side=party {FLYER} ; new Bo {FLYER}"), "start air", Ada=12, Bo=8)
    assert suggested(table("position Ada,Bo 1")) == "climb"
    assert suggested(table("position Ada 6")) == "attack Bo"


def test_height_is_spent_on_range_and_bursts(table):
    table("new Ada side=party flying=4 gunnery=3 weapons=MagitekGun ; new Bo flying=4 body=9")
    line_up(table, "start air", Ada=12, Bo=8)
    assert suggested(table("position Ada 10 ; position Bo 2")) == "attack Bo range=short burst=full"
    assert "burst=full" not in suggested(table("position Ada,Bo 4"))


@pytest.fixture
def crew(table):
    table("new Ship kind=vehicle side=party ; new Cap side=party pilot=4 ; new Ada side=party perception=3")
    table(f"new Bo {FLYER} ; board Cap,Ada Ship pilot")
    return line_up(table, "start air", Ada=12, Cap=9, Bo=8)("position Ship 3 ; position Bo 9")


def test_a_passenger_with_nobody_in_reach_assists(crew):
    assert suggested(crew) == "assist"


def test_an_empty_helm_is_taken(crew):
    assert suggested(crew("hurt Cap 19s")) == "board Ada Ship pilot"


def test_a_rune_is_keyed_struck_with_and_dropped_before_it_burns(table):
    line_up(table(f"new Ada side=party {ADEPT} strength=1 runes=Blaze:3"), Ada=30, Bo=8)
    assert suggested(table) == "key Blaze"
    assert suggested(table("key Blaze will=1 warm=4")) == "strike Blaze Bo"
    assert suggested(table("set Ada Blaze.rounds_used=10")) == "drop Blaze"


def test_no_rune_ignites_in_a_long_fight(table):
    table(f"new Ada side=party {ADEPT} energy=900 strength=1 temperament=reckless runes=Spark:3")
    table("new Wall body=1 physical_max=900 stun_max=900 ; condition Wall stop rounds=99 ; start")
    for _ in range(30):
        assert not told(table("auto"), Kind.IGNITED)
    assert table["Ada"].rune("Spark").heat == 2


def test_auto_is_refused_where_it_makes_no_sense(table):
    table("new Ada side=party ; new Bo").refuses("auto", "has not started")
    line_up(table, Ada=12, Bo=8).refuses("auto foes", "Ada's turn")
    table.refuses("Bo: auto", "not Bo's turn")
    table("hurt Bo 30").refuses("auto all", "decided")


def test_a_stalemate_stops_at_the_limit_of_rounds(open_table):
    table = open_table("[rules.tactics]\nmost_rounds = 3")
    line_up(table("new Ada side=party ; new Bo ; condition Ada,Bo petrify"), Ada=12, Bo=8)("auto all")
    assert table.state.turn.round == 4


def at_random(random):
    """Any legal action but running away."""

    def chooser(state, library, who, done):
        if who.side is Side.PARTY:
            return choose(state, library, who, done)
        actions = [each for each in legal.legal_actions(state, library, who) if each.verb != "flee"]
        # Manoeuvres would be most of the list, and make random play look worse than it is.
        actions = [each for each in actions if each.verb != "use"]
        return random.choice(actions) if actions and order.actions_left(state, who) > 0 else None

    return chooser


def mirror(table, kind, runs):
    """The share of fights that the tactics win against random play."""
    sheets, air = MIRRORS[kind]
    for number, sheet in enumerate(sheets):
        table(f"new Hero{number} side=party {sheet} ; new Foe{number} {sheet}")
    tally = prepare(table.state, table.session.library, 1, air=air).run(range(runs), at_random(Random(1)))
    return tally.share(tally.wins[Side.PARTY])


@pytest.mark.parametrize("kind", MIRRORS)
def test_the_tactics_beat_random_play_in_mirror_fights(table, kind):
    assert mirror(table, kind, 40) >= 0.8


def test_nobody_attacks_a_charmed_friend_or_nurses_a_charmed_enemy(table):
    table(f"new Ada side=party {FIGHTER} ; new Cy side=party ; new Bo {FIGHTER} body=9 ; give Bo Remedy")
    line_up(table("hurt Cy 9 ; condition Cy charm"), Ada=12, Bo=8, Cy=2)
    assert "attack Bo" in suggested(table)
    assert "attack Ada" in suggested(table("next"))


def test_the_last_enemy_is_attacked_even_when_charmed(table):
    line_up(table(f"new Ada side=party {FIGHTER} ; new Bo ; condition Bo charm"), Ada=12, Bo=8)
    assert "attack Bo" in suggested(table)


@pytest.mark.parametrize("temperament", ["fair", "hunter"])
def test_an_enemy_who_can_act_comes_before_one_who_cannot(table, temperament):
    table(f"new Ada side=party {FIGHTER} temperament={temperament} ; new Bo ; new Cy")
    line_up(table("hurt Bo 5 ; condition Bo sleep"), Ada=12, Bo=8, Cy=4)
    assert "attack Cy" in suggested(table)


def test_a_weapon_comes_before_bare_hands_whatever_the_tracks(table):
    line_up(table(f"new Ada side=party {FIGHTER} unarmed=4 ; new Bo ; hurt Bo 9s"), Ada=12, Bo=8)
    assert suggested(table) == "attack Bo"


def test_an_ability_for_a_whole_side_is_suggested_bare_and_reaches_all_of_it(table):
    line_up(
        table("new Ada side=party abilities=Rally ; new Pal x6 side=party ; new Bo armor=30"), Ada=12, Bo=8
    )
    assert suggested(table) == "use Rally"
    table("auto")
    assert all(table[f"Pal {number}"].conditions for number in range(1, 7))


def test_a_blow_at_every_enemy_spares_an_empty_craft_on_the_ground(table):
    line_up(table("new Ada abilities=Sweep ; new Bo side=party ; add Skiff"), Ada=12, Bo=8)("use Sweep")
    assert (table["Bo"].physical > 0, table["Skiff"].physical) == (True, 0)


def test_a_deciding_blow_does_not_begin_another_round(table):
    table("new Ada side=party agility=12 strength=12 blades=12 weapons=Longsword ; new Bo physical_max=1")
    line_up(table, Bo=12, Ada=8)("next ; auto")
    assert (order.winner(table.state), table.state.turn.round) == (Side.PARTY, 1)


@pytest.mark.parametrize(("foe", "wanted"), [("spells=Fire magic=3", True), ("", False)])
def test_nobody_guards_against_spells_that_no_enemy_has(table, foe, wanted):
    table(f"new Ada side=party abilities=Veil ; new Bo armor=30 {foe}")
    line_up(table, Ada=12, Bo=8)
    assert ("Veil" in (suggested(table) or "")) is wanted


@pytest.mark.parametrize(("foes", "wanted"), [("Bo", False), ("Bo x2", True)])
def test_nobody_puts_the_last_enemy_to_sleep(table, foes, wanted):
    table(f"new Ada side=party {WIZARD} spells=Sleep ; new {foes} {FIGHTER} armor=30 willpower=1")
    table("init Ada 40 keep ; start")
    assert ("Sleep" in (suggested(table) or "")) is wanted
