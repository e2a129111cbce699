"""A rehearsal plays the same fight as `auto all`, and counts it the same on any number of cores."""

import json
from math import sqrt

import pytest

from app.reports.rehearsal import ASSUMES, as_json
from app.session.rehearsing import rehearse
from app.shell.main import main
from rules.refusal import Refusal
from rules.sheets.values import Side
from rules.state import order
from rules.tactics import kits
from rules.tactics.rehearsal import Tally, prepare

DUEL = "new Ada side=party attack=9 damage=9p ; new Bo attack=9 damage=9p"
SKY = (
    "add Setzer ; add Maelis ; add Oriel ; add Kael ; add Skiff ; board Setzer,Maelis,Oriel,Kael Skiff pilot"
    ' ; add Wyvern x2 group ; add "Sky Armor"'
)


def rehearsal(table, seed=1, **options):
    return prepare(table.state, table.session.library, seed, **options)


def test_it_agrees_with_auto_all(table):
    table(DUEL)
    tally, set_up, wins, rounds, fights = rehearsal(table).run(range(400)), table.history.head, 0, 0, 80
    for _ in range(fights):
        table("start ; auto all")
        wins += order.winner(table.state) is Side.PARTY
        rounds += table.history.entry(table.history.head - 1).round
        table(f"rewind {set_up}")
    assert abs(wins / fights - tally.share(tally.wins[Side.PARTY])) < 3 * sqrt(0.25 / fights + 0.25 / 400)
    assert rounds / fights == pytest.approx(sum(tally.rounds.elements()) / 400, abs=0.5)


def test_one_seed_gives_one_result_however_it_is_shared_out(table):
    planned = rehearsal(table(SKY), air=True)
    here = as_json(planned.run(range(18)), table.state.rules)
    *_, shared = rehearse(planned, 18, workers=3)
    assert as_json(shared, table.state.rules) == here
    assert as_json(rehearsal(table, 2, air=True).run(range(18)), table.state.rules) != here


def test_a_foregone_fight_is_counted_exactly(table):
    table("new Ada side=party attack=99 damage=99p ; new Bo ; init Ada 30 keep")
    tally = rehearsal(table).run(range(10))
    found = json.loads(as_json(tally, table.state.rules))
    assert (found["wins"], found["unfinished"], found["turns"]) == ({"party": 1, "foes": 0}, 0, 10)
    assert (found["rounds"], found["verdict"]) == ({"median": 1, "p90": 1}, "easy")
    assert found["combatants"]["Ada"]["moves"] == {"attack": 1}
    assert (found["combatants"]["Bo"]["down"], found["combatants"]["Bo"]["dead"]) == (1, 1)


def test_a_stalemate_is_unfinished(open_table):
    table = open_table("[rules.tactics]\nmost_rounds = 3")
    tally = rehearsal(table(DUEL, "condition Ada,Bo petrify")).run(range(2))
    assert (tally.unfinished, tally.verdict(table.state.rules)) == (2, "stalemate")


def test_the_margin_is_the_wilson_interval():
    tally = Tally(runs=100)
    tally.wins[Side.PARTY] = 50
    assert tally.margin == pytest.approx(0.0962, abs=1e-4)


def test_a_prepared_fight_is_rehearsed_with_the_party(table):
    table("new Ada side=party ; start ; end ; fight Cellar ; new Rat ; fight Attic")
    assert set(rehearsal(table, fight="cellar").run(range(1)).combatants) == {"Ada", "Rat"}
    with pytest.raises(Refusal, match="both the party and the foes"):
        rehearsal(table)


def test_the_shell_prints_it_and_leaves_the_campaign_alone(table, capsys):
    table(DUEL).history.commit()
    file = table.history.file.path
    before = file.read_bytes()
    assert main(["rehearse", str(file), "--runs", "6", "--seed", "1"]) == 0
    assert ASSUMES in " ".join(capsys.readouterr().out.split())
    assert main(["rehearse", str(file), "--runs", "0"]) == 1
    assert "1 to 100000 runs" in capsys.readouterr().err
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("party", "encounter"),
    [("Kael,Sunniva,Dagrun,Ilse", "Ashen Shrine"), ("Brannoch,Wren,Maelis,Oriel", "Rotten Fen")],
)
def test_what_the_tactics_remember_from_other_fights_changes_none(table, party, encounter):
    planned = rehearsal(table(f"add {party}", f"load {encounter}"))

    def afresh(number):
        kits.forget()
        return planned.run(range(number, number + 1))

    alone = [afresh(number) for number in range(8)]
    planned.run(range(8, 30))
    assert [planned.run(range(number, number + 1)) for number in range(8)] == alone
