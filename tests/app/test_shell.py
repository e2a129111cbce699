import json
import signal
import subprocess

import pytest

from app import settings
from app.shell.main import main
from tests.terminal import SKYRUNE, Terminal


@pytest.fixture
def shell(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line, script=None):
        if script is not None:
            (tmp_path / "script").write_bytes(script if isinstance(script, bytes) else script.encode())
        return (main(line.split()), *capsys.readouterr())

    return call


def test_a_refused_line_stops_the_run_and_earlier_ones_stand(shell):
    status, out, err = shell("run c script", "add Guard\n# pause\nhurt Gaurd 3\nhurt Guard 9")
    assert (status, out) == (1, "Guard joins the foes.\n")
    assert err == "line 3: unknown name 'Gaurd'; did you mean Guard?\n"
    assert json.loads(shell("show c --json")[1])["combatants"]["Guard"]["physical"] == 0


def test_the_seed_fixes_the_dice_and_show_agrees_with_run(shell):
    script = "load Gatehouse\nadd Wren\nstart\nWren: attack Commander"
    first, again, other = (
        shell(f"run {name} script --json --seed {seed}", script)[1] for name, seed in ("a1", "b1", "c2")
    )
    assert first == again == shell("show a --json")[1] != other


def test_a_script_as_windows_saves_it(shell):
    status, out, _ = shell(
        "run c script --json", "\ufeffADD guard  \r\n\r\n  Hurt GUARD 7P\r\nsay Déjà vu\r\n"
    )
    assert (status, json.loads(out)["combatants"]["Guard"]["physical"]) == (0, 7)


def test_a_script_that_is_not_utf_8_is_refused_at_its_line(shell):
    status, _, err = shell("run c script", "add Guard\nsay Déjà vu".encode("cp1252"))
    assert (status, err.split(";")[0]) == (1, "line 2: the script is not UTF-8 text")


def test_show_gives_an_earlier_round_as_it_began(shell):
    shell("run c script", "add Guard\nstart\nhurt 1 2\nnext round\nhurt 1 3\nnext round\nend")
    assert json.loads(shell("show c --json --round 2")[1])["combatants"]["Guard"]["physical"] == 2
    assert "2/20" in shell("show c --round 2")[1]
    assert shell("show c --round 9")[::2] == (1, "skyrune: Fight 1 has no round 9\n")


@pytest.mark.parametrize(
    "line",
    ["show c", "log c", "watch c", "run c nowhere", "run c - --content nowhere", "check c", "import c"],
)
def test_a_missing_file_is_named_and_nothing_is_created(shell, tmp_path, line):
    status, _, err = shell(line)
    assert (status, "such file" in err, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize("line", ["help", "shwo", "dem", "frobnicate c"])
def test_a_slip_in_a_subcommand_creates_no_campaign(shell, tmp_path, line):
    with pytest.raises(SystemExit):
        shell(line)
    assert list(tmp_path.iterdir()) == []


def test_a_fault_of_the_system_is_a_message(shell):
    status, _, err = shell(f"check {'x' * 300}")
    assert (status, "too long" in err) == (1, True)


def test_check_names_file_entry_field_and_cause(shell, tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[[character]]\nname = "Ysolde"\nweapons = ["Rapeir"]\n'
        '[[encounter]]\nname = "Road"\ncommands = ["add Gobiln"]'
    )
    status, _, err = shell("check mine.toml")
    assert status == 1
    assert "mine.toml: character 'Ysolde': weapons: unknown weapon 'Rapeir'; did you mean Rapier?" in err
    assert "encounter 'Road'" in err
    assert "did you mean Goblin?" in err


def test_check_notes_a_top_heavy_spell_list_without_failing(shell, tmp_path):
    (tmp_path / "mine.toml").write_text('[[character]]\nname = "Lich"\nspells = ["Ultima"]')
    status, out, _ = shell("check .")
    assert (status, "knows more level 5 spells than level 4" in out) == (0, True)


def test_a_broken_content_file_does_not_stop_a_campaign(shell, home):
    home.mkdir()
    (home / "broken.toml").write_text("[[character")
    status, out, err = shell("run c script", "add Guard")
    assert (status, "Guard joins" in out, "broken.toml: not valid TOML" in err) == (0, True, True)


def test_run_answers_each_piped_line_before_waiting_for_the_next(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*SKYRUNE, "run", tmp_path / "c", "-"], **pipes) as process:
        print("add Guard", file=process.stdin, flush=True)
        assert process.stdout.readline() == "Guard joins the foes.\n"
        print("nonsense", file=process.stdin, flush=True)
        assert process.wait(30) == 1


def test_a_full_disk_stops_the_run_at_the_first_unsaved_line(tmp_path, shell):
    resource = pytest.importorskip("resource")

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    script = "".join(f"note {number} {'x' * 900}\n" for number in range(2000))
    command = [*SKYRUNE, "run", tmp_path / "c", "-"]
    done = subprocess.run(
        command, input=script, capture_output=True, text=True, preexec_fn=small_disk, check=False
    )
    saved = json.loads(shell("show c --json")[1])["entry"]
    assert (done.returncode, done.stdout.count("\n")) == (1, saved)
    assert done.stderr.startswith(f"line {saved + 1}: ")
    assert "disk is full" in done.stderr


def test_a_burst_of_keys_in_a_real_terminal_is_taken_whole(tmp_path, shell):
    shell("run c script", "add Guard x12\nstart")
    with Terminal([*SKYRUNE, tmp_path / "c"]) as terminal:
        terminal.wait_for("Initiative")
        terminal.send("3d12\r12d7s\r11d1\ru?q:say finished\r")
        terminal.wait_for("“finished”")
        terminal.send("q")
        terminal.settle(0.3)
        assert terminal.process.wait(30) == 0
    found = json.loads(shell("show c --json")[1])["combatants"]
    assert (found["Guard 3"]["physical"], found["Guard 12"]["stun"], found["Guard 11"]["physical"]) == (
        12,
        7,
        0,
    )


def test_the_first_run_offers_a_new_campaign_and_the_second_reopens_it(home):
    with Terminal(SKYRUNE) as terminal:
        terminal.wait_for("Start a new campaign")
        terminal.send("nVector\r")
        terminal.wait_for("Initiative")
        terminal.send("+Behemoth\r")
        terminal.wait_for("Sheet: Behemoth")
        terminal.settle(0.3)
    with Terminal(SKYRUNE) as terminal:
        terminal.wait_for("Sheet: Behemoth")
    assert (home / "campaigns" / "Vector.skyrune").exists()


@pytest.mark.parametrize("line", ["show", "log", "rehearse --runs 1 --json"])
def test_a_command_that_only_reads_defaults_to_the_last_campaign(shell, tmp_path, line):
    assert "no campaign has been opened yet" in shell(line)[2]
    shell("run c script", "add Wren\nadd Behemoth")
    settings.remember(last_campaign=str(tmp_path / "c"))
    before = (tmp_path / "c").read_bytes()
    status, out, _ = shell(line)
    assert (status, "Behemoth" in out, (tmp_path / "c").read_bytes()) == (0, True, before)


def test_a_run_prints_every_entry_of_a_line_and_says_what_it_sets_aside(shell):
    out = shell("run c script --seed 1", "add Wren\nadd Bomb\nundo\nadd Goblin\nstart\nauto all")[1]
    assert "Goblin joins the foes. (Set aside 1 undone entry.)" in out
    assert out.count("\n") == json.loads(shell("show c --json")[1])["entry"] + 2 > 6


def test_a_script_can_export(shell, tmp_path):
    status, _, _ = shell("run c script", "add Behemoth\nexport markdown")
    (export,) = tmp_path.rglob("*.md")
    assert (status, "Behemoth" in export.read_text(encoding="utf-8")) == (0, True)


def test_an_output_file_never_replaces_a_campaign(shell):
    shell("run c script", "add Guard")
    assert "is a campaign" in shell("log c -o c")[2]
    assert shell("show c")[0] == 0


def test_a_bad_address_to_share_at_creates_nothing(shell, tmp_path):
    status, _, err = shell("c --share nonsense")
    assert (status, "not an address" in err, list(tmp_path.iterdir())) == (1, True, [])


def test_a_script_can_rehearse_without_changing_the_campaign(shell, monkeypatch):
    monkeypatch.setattr("app.session.rehearsing.RUNS", 3)
    status, out, _ = shell("run c script", "add Wren\nadd Goblin\nrehearse")
    assert (status, "%" in out, json.loads(shell("show c --json")[1])["entry"]) == (0, True, 2)
