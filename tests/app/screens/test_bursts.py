"""Keys as a terminal sends them: all at once, and in kitty's spelling."""

from contextlib import closing

import pytest

from app.campaign.history import History

pytest.importorskip("pty")
pytest.importorskip("fcntl")

from tests.terminal import SKYRUNE, Terminal

ESCAPE, SHIFT, CONTROL = "\x1b[27u", "\x1b[57441;2u", "\x1b[57442;5u"


def played(file, keys):
    with Terminal([*SKYRUNE, file]) as terminal:
        terminal.wait_for("to type a command")
        terminal.send(keys + ":quit\r")
        while terminal.read(30):
            pass
    with closing(History(file)) as history:
        return {who.name: who for who in history.state.present.values()}


def test_a_burst_through_several_screens_loses_nothing(tmp_path):
    keys = f"Lwyvern\r{ESCAPE}?\t{ESCAPE}M/edge{ESCAPE}qF{ESCAPE}:edit\rOgre\r\r\r\r8\x0e:hurt Ogre 7\r"
    present = played(tmp_path / "burst.skyrune", keys)
    assert list(present) == ["Wyvern", "Ogre"]
    assert (present["Ogre"].sheet.ratings["body"], present["Ogre"].physical) == (8, 7)


def test_kitty_s_modifier_keys_disturb_nothing(tmp_path, home):
    orc, five, save = f"{SHIFT}\x1b[111;2;79urc", f"{SHIFT}\x1b[40;2;53u", f"{CONTROL}\x1b[115;5u"
    keys = f":add Guard\r:edit 1\r{orc}\r\r\r\r{five}{save}:edit 1\r\r\r\r\r6{save}{save}"
    orc = played(tmp_path / "kitty.skyrune", keys)["Orc"]
    assert orc.sheet.ratings["body"] == 6
    with closing(History(tmp_path / "kitty.skyrune")) as history:
        assert history.entry(2).line == "set Guard body=5 name=Orc"
    assert "body = 6" in (home / "content" / "orc.toml").read_text()
