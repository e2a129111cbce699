"""A forecast against the same command played many times."""

from statistics import fmean, stdev

import pytest

from app.language.play import resolve
from rules.scene.forecast import Measure
from rules.state.events import Kind

PLAYS = 1000


def marked(scene, name):
    who = named(scene, name)
    return who.physical + who.stun


def named(scene, name):
    return next(who for who in scene.state.present.values() if who.name == name)


def told(kind):
    return lambda scene: any(event.kind is kind for event in scene.events)


def assert_foreseen(table, line, **readings):
    forecast = table.forecast(line)
    scenes = [resolve(table.history, table.session.library, line, str(salt)).scene for salt in range(PLAYS)]
    for measure, read in readings.items():
        seen = [float(read(scene)) for scene in scenes]
        assert stdev(seen), f"{measure} never varies, so it shows nothing"
        assert forecast.of(Measure(measure)) == pytest.approx(fmean(seen), abs=3.5 * stdev(seen) / PLAYS**0.5)


ON_BO = {
    "hit": told(Kind.HIT),
    "damage": lambda scene: marked(scene, "Bo") - 13,
    "drop": lambda scene: not named(scene, "Bo").is_up,
}
ON_ADA = {
    "drain": lambda scene: marked(scene, "Ada") - 15,
    "self_drop": lambda scene: not named(scene, "Ada").is_up,
}


@pytest.mark.parametrize("options", ["", "edge", "defend.dice=+3 resist.edge"])
def test_an_attack(table, options):
    table("new Ada edge=3 blades=5 weapons=Longsword ; new Bo armor=7 dodge=3 ; hurt Bo 13p")
    assert_foreseen(table, f"Ada: attack Bo {options}", **ON_BO)


def test_an_attack_that_risks_a_crash(table):
    table("new Ada flying=4 attack=6 damage=5p ; new Bo flying=1 ; position Ada,Bo 4")
    assert table.forecast("Ada: attack Bo").of(Measure.COST) == 5
    assert_foreseen(table, "Ada: attack Bo", crash=lambda scene: named(scene, "Ada").seat.crashed)


@pytest.mark.parametrize("spell", ["Thundara", "Ruin"])
def test_a_spell_and_its_drain(table, spell):
    table(f"new Ada magic=4 sorcery=6 spells={spell} ; new Bo armor=4 ; hurt Ada 15s ; hurt Bo 13p")
    assert_foreseen(table, f"Ada: cast {spell} Bo", **ON_BO, **ON_ADA)


def test_a_cure(table):
    table("new Ada magic=3 sorcery=3 spells=Cure ; new Bo ; hurt Bo 5p")
    assert_foreseen(table, "Ada: cast Cure Bo", healing=lambda scene: 5 - marked(scene, "Bo"))


def test_a_summoning(table):
    table("new Ada magic=4 summoning=3 services=Ifrit:1")
    assert_foreseen(
        table,
        "Ada: summon Ifrit",
        success=told(Kind.SUMMONED),
        services=lambda scene: sum(who.services for who in scene.state.present.values()),
        drain=lambda scene: marked(scene, "Ada"),
    )


def test_a_keying_and_a_strike(table):
    table("new Ada energy=9 energy_control=2 runes=Spark:3 ; new Bo ; hurt Bo 13p")
    assert_foreseen(table, "Ada: key Spark", success=told(Kind.KEYED), botch=told(Kind.BOTCH))
    table("Ada: key Spark will=1 warm=4")
    assert_foreseen(
        table, "Ada: strike Spark Bo", hit=lambda scene: scene.rolls[0].result > 0, damage=ON_BO["damage"]
    )


def test_a_climb(table):
    table("new Ada reaction=2 flying=2 ; position Ada 4")
    assert_foreseen(
        table,
        "Ada: climb",
        success=lambda scene: scene.rolls[0].result >= 2,
        glitch=lambda scene: scene.rolls[0].glitch,
        climb=lambda scene: named(scene, "Ada").seat.position,
    )


def test_typed_rolls_are_certain(table):
    table("new Ada attack=6 damage=5p ; new Bo")
    forecast = table.forecast("Ada: attack Bo hits=3 defend=1 resist=2")
    assert (forecast.of(Measure.HIT), forecast.of(Measure.DAMAGE)) == (1, 5)
