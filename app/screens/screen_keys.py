"""The keys of the screens other than the fight, which `bind library.edit f2` moves."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.binding import Binding

from app.console.keys import checked_key
from rules.naming import pick
from rules.refusal import Refusal


class ScreenKey(NamedTuple):
    key: str
    hint: str  # For the footer.
    help: str


SCREEN_KEYS = {
    "library.buy": ScreenKey("ctrl+b", "buy", "Buy for the hero"),
    "library.sell": ScreenKey("ctrl+s", "sell", "Sell the hero's"),
    "library.hero": ScreenKey("ctrl+t", "hero", "Turn to the next hero"),
    "library.edit": ScreenKey("ctrl+e", "edit", "Edit the entry"),
    "library.new": ScreenKey("ctrl+n", "new", "Write a new entry"),
    "editor.save": ScreenKey("ctrl+s", "save", "Save to your folder"),
    "editor.add": ScreenKey("ctrl+n", "save and add", "Save and add, or only apply"),
    "fights.new": ScreenKey("n", "new", "Open a new fight"),
    "fights.rest": ScreenKey("r", "rest", "Rest"),
    "fights.party": ScreenKey("p", "party", "Add to the party"),
    "fights.rename": ScreenKey("ctrl+r", "rename", "Rename a fight"),
    "fights.delete": ScreenKey("ctrl+d", "delete", "Delete an unstarted fight"),
    "party.new": ScreenKey("n", "new hero", "Make a hero"),
    "party.edit": ScreenKey("e", "edit", "Edit a hero"),
    "manual.search": ScreenKey("/", "search", "Search every page"),
    "manual.link": ScreenKey("l", "link", "Pick the next link"),
    "manual.back": ScreenKey("backspace", "previous", "Go back from a link"),
    "manual.earlier": ScreenKey("[", "earlier", "Earlier section"),
    "manual.later": ScreenKey("]", "section", "Later section"),
    "victory.loot": ScreenKey("$", "share it out", "Share out the spoils"),
    "victory.rest": ScreenKey("r", "rest", "Rest"),
    "victory.shop": ScreenKey("L", "shop", "Open the shop"),
    "share.release": ScreenKey("r", "release", "Release a hero"),
    "share.dice": ScreenKey("d", "whose dice", "Let the players roll, or the app"),
    "share.address": ScreenKey("a", "next address", "Show another address"),
    "share.new_link": ScreenKey("ctrl+n", "new link", "Change the link"),
    "share.stop": ScreenKey("ctrl+o", "stop", "Stop sharing"),
}
_TYPED_IN = ("library", "editor")


def binding(action: str, *, show: bool = True, priority: bool = False) -> Binding:
    """`library.edit` runs the screen's `action_edit`. With `priority`, it beats a text field's own keys."""
    key = SCREEN_KEYS[action]
    return Binding(key.key, action.partition(".")[2], key.hint, show=show, priority=priority, id=action)


def in_use(remapped: Mapping[str, str]) -> dict[str, str]:
    """The key of every action. What cannot work is refused."""
    keys = {action: each.key for action, each in SCREEN_KEYS.items()}
    for action, key in remapped.items():
        action = pick("action", action, keys)
        keys[action] = _checked(action, key)
    taken: dict[tuple[str, str], str] = {}
    for action, key in keys.items():
        if (other := taken.setdefault((_screen(action), key), action)) != action:
            raise Refusal(f"{key} is the key of both {other} and {action}")
    return keys


def rebound(remapped: Mapping[str, str], action: str, key: str) -> dict[str, str]:
    """What to remember after this change. An action of that screen that had the key takes the freed one."""
    action, keys = pick("action", action, SCREEN_KEYS), in_use(remapped)
    key = _checked(action, key)
    for other in keys:
        if _screen(other) == _screen(action) and keys[other] == key:
            keys[other] = keys[action]
    keys[action] = key
    return moved(keys)


def moved(keys: Mapping[str, str]) -> dict[str, str]:
    return {action: key for action, key in keys.items() if key != SCREEN_KEYS[action].key}


def _screen(action: str) -> str:
    return action.partition(".")[0]


def _checked(action: str, key: str) -> str:
    key = checked_key(key)
    if _screen(action) in _TYPED_IN and (len(key) == 1 or key in ("space", "backspace", "delete")):
        raise Refusal(
            f"{key} is for typing in the {_screen(action)}; use f1 to f12 or a chord such as ctrl+g"
        )
    if key in ("tab", "q", ","):
        raise Refusal(f"{key} cannot be bound in the {_screen(action)} screen")
    return key
