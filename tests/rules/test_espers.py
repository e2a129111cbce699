"""Summoning, services and buying them."""

import pytest

from rules.library.library import Shelf
from rules.sheets.sheet import Sheet
from tests.rules.staging import line_up, rounds, tracks


@pytest.fixture
def fight(table):
    table("new Ada side=party magic=4 summoning=4 charisma=5 tradition=wizardry services=Mogri:2,Alexander:1")
    return line_up(table, Ada=20, Bo=1)


def present(table):
    return list(table.json["combatants"])


def test_there_are_twenty_three(table):
    library = table.session.library
    espers = {name: library.get(Sheet, name) for name in library.names(Sheet, Shelf.ESPER)}
    assert (len(espers), espers["Mogri"].level, espers["Alexander"].level) == (23, 1, 5)
    assert all(esper.themes for esper in espers.values())


def test_services_are_net_hits_and_those_spent(fight):
    fight("summon Mogri hits=3 defend=1 spend=1")
    assert (fight.pool("hits"), fight.pool("defend")) == (8, 2)
    assert (fight["Mogri"].services, fight["Mogri"].side, fight["Ada"].purchased["Mogri"]) == (3, "party", 1)


def test_with_no_services_it_stays_away(fight):
    assert present(fight("summon Mogri hits=1 defend=1")) == ["Ada", "Bo"]
    assert fight("summon Mogri hits=0 defend=2 spend=2")["Mogri"].services == 2


def test_it_takes_a_purchased_service_to_try(fight):
    fight.refuses("summon Shiva", "no purchased")
    fight.refuses("summon Mogri spend=3", "cannot spend")


@pytest.mark.parametrize(
    ("call", "drained"),
    [("Mogri defend=0", (0, 1)), ("Mogri defend=2", (0, 3)), ("Alexander defend=4", (7, 0))],
)
def test_drain_is_twice_the_espers_hits(fight, call, drained):
    fight(f"summon {call} hits=0 drain=1")
    assert (fight.pool("drain"), tracks(fight, "Ada")) == (3 + 5, drained)


def test_it_leaves_at_the_end_of_the_round_of_its_last_service(fight):
    assert rounds(fight("summon Mogri hits=4 defend=0"), 1)["Mogri"].services == 3
    assert "Mogri" in present(fight("charge Mogri 2 ; next ; next"))
    assert "Mogri" not in present(fight("next"))


def test_summoned_again_it_has_its_own_name(fight):
    rounds(fight("summon Mogri hits=1 defend=0"), 1)("summon Mogri hits=1 defend=0")
    assert present(fight) == ["Ada", "Bo", "Mogri"]


@pytest.mark.parametrize("line", ["hurt Ada 19s", "remove Ada", "flee Ada"])
def test_it_leaves_with_its_summoner_even_in_its_own_turn(fight, line):
    assert fight("summon Mogri hits=4 defend=0 drain=2 ; next").actor == "Mogri"
    assert ("Mogri" in present(fight(line)), fight.actor) == (False, "Bo")


def test_it_leaves_if_its_summoner_falls_in_a_skipped_turn(fight):
    fight("summon Mogri hits=4 defend=0 drain=2 ; Bo: attack Mogri hits=0 ; init Bo 19")
    fight("condition Ada hardy body=+3 until=Bo ; hurt Ada 19p ; next round")
    assert present(fight) == ["Ada", "Bo"]


def test_one_that_fled_does_not_outlast_the_fight(fight):
    assert present(fight("summon Mogri hits=4 defend=0 ; flee Mogri ; end ; add party")) == ["Ada"]


def test_services_are_bought_from_the_bottom_up(table):
    table("new Ada").refuses("Ada: buy Ifrit", "level 1")
    table("Ada: buy Mogri ; Ada: buy Ifrit").refuses("Ada: buy Shiva", "level 1")
    table.refuses("Ada: buy Alexander", "level 3")
    assert table("Ada: buy Bako ; Ada: buy Shiva")["Ada"].purchased["Shiva"] == 1


@pytest.mark.parametrize("line", ["Ada: buy Mogri x98", "set Ada services+=Mogri:98"])
def test_services_have_a_limit(fight, line):
    fight.refuses(line, "99")
