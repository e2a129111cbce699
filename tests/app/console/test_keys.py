import pytest

from app.console.keys import Keymap
from rules.refusal import Refusal


def test_a_remembered_key_beats_a_default_whose_action_takes_the_freed_one():
    keys = Keymap({"next": ".", "damage": "f2"}).keys
    assert (keys["next"].key, keys["damage"].key, keys["auto"].key) == (".", "f2", "n")


def test_one_key_remembered_for_two_actions_is_refused():
    with pytest.raises(Refusal, match="key of both"):
        Keymap({"next": "g", "damage": "g"})
