import os
import shutil
from contextlib import closing
from random import Random

import pytest

from app.session.session import Session
from app.shell.main import main
from tests.app.campaign.support import PAGE, everything, fixture, zero


@pytest.fixture
def played(table):
    table("add Guard x3", "add Setzer", "start", "hurt 1 9", "next", "undo", "undo", f"note {'long ' * 700}")
    table(*["next", "hurt 2 1", "heal 2 1"] * 12, "end", "add Bomb", "hurt Bomb 2", "undo").close()
    shutil.rmtree(os.environ["SKYRUNE_HOME"])
    return table.history.file.path


@pytest.fixture
def repair(tmp_path, capsys):
    def repair_(path):
        new, damaged = tmp_path / "new.skyrune", path.read_bytes()
        new.unlink(missing_ok=True)
        capsys.readouterr()
        assert main(["repair", str(path), "-o", str(new)]) == 0
        assert path.read_bytes() == damaged
        return new, capsys.readouterr().out

    return repair_


def test_whichever_page_is_lost_the_rest_is_kept_and_the_loss_is_told(played, repair, tmp_path):
    whole, unharmed = everything(played), 0
    pages = played.stat().st_size // PAGE
    for page in range(1, pages + 1):
        damaged = shutil.copyfile(played, tmp_path / "damaged.skyrune")
        zero(damaged, page)
        new, said = repair(damaged)
        found = everything(new)
        assert found == whole or "This was lost" in said, page
        assert sum(entry in whole[2] for entry in found[2]) > len(whole[2]) // 2
        unharmed += "Nothing was lost" in said
        session = Session(new)
        with closing(session.history):
            session.play("note it takes commands")
    assert unharmed > pages // 3


def test_a_lost_index_page_of_a_format_1_campaign_costs_nothing(repair, tmp_path):
    path = fixture("format-1.skyrune", tmp_path)
    whole = everything(path)
    zero(path, 9)
    new, said = repair(path)
    assert (everything(new), "Nothing was lost" in said) == (whole, True)


def test_a_file_cut_short_keeps_its_beginning(played, repair):
    whole = everything(played)
    played.write_bytes(played.read_bytes()[: -6 * PAGE - 100])
    new, said = repair(played)
    assert (everything(new)[3][:4], "This was lost" in said) == (whole[3][:4], True)


def test_the_newest_backup_fills_the_gaps(played, repair, open_table):
    table = open_table()
    table.history.back_up()
    table.close()
    whole = everything(played)
    data = played.read_bytes()
    for text in (b'"name":"Guard"', b'"line":"add Setzer"'):
        zero(played, data.index(text) // PAGE + 1)
    new, said = repair(played)
    assert (everything(new), "backup filled gaps" in said, "Nothing was lost" in said) == (whole, True, True)


def test_repair_overwrites_nothing_and_invents_nothing(played, tmp_path, capsys):
    (tmp_path / "diary").write_text("Dear diary" * 2000)
    assert main(["repair", str(played), "-o", str(played)]) == 1
    assert main(["repair", str(tmp_path / "diary"), "-o", str(tmp_path / "new")]) == 1
    said = capsys.readouterr().err
    assert ("already exists" in said, "nothing of a campaign" in said) == (True, True)
    assert not (tmp_path / "new").exists()


def test_scrambled_bytes_give_a_message_or_a_campaign_that_opens(played, repair, tmp_path):
    whole = played.read_bytes()
    for seed in range(115, 140):
        random, data = Random(seed), bytearray(whole)
        for _ in range(random.choice([1, 10, 200])):
            data[random.randrange(100, len(data))] ^= 1 << random.randrange(8)
        played.write_bytes(data)
        assert main(["show", str(played)]) in (0, 1)
        new, _ = repair(played)
        assert everything(new)[2], seed
