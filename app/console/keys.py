"""The keys of the fight screen. Each one writes a command, so whatever a key does can be typed."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.naming import pick
from rules.refusal import Refusal


class Key(NamedTuple):
    """A command that ends in a space opens the command line holding it. Any other runs at once.

    The blanks in braces are filled from the screen, by `Blanks`.
    """

    action: str
    key: str
    command: str
    help: str
    group: str = ""


_BY_GROUP = {
    "Taking a turn": (
        Key("command", ":", " ", "Type a command"),
        Key("next", "n", "next", "Next turn"),
        Key("auto", ".", "auto", "Play the suggested move"),
        Key("tweak", ",", "{suggested} ", "Change the suggested move"),
        Key("foes", "*", "auto {foes}", "Play the foes' turns"),
        Key("attack", "a", "{group}attack ", "Attack"),
        Key("use", "/", "{acting}use ", "Use an item or ability"),
        Key("again", "&", "{again}", "Repeat the last action"),
        Key("delay", "w", "delay", "Hold this turn"),
        Key("act", "W", "act {holding}", "Step in"),
        Key("roll", "t", "roll ", "Roll a test"),
        Key("as", "@", "{one}: ", "Act as the selected"),
        Key("note", "'", "note ", "Private note"),
        Key("say", '"', "say ", "Narrate"),
    ),
    "Harm and conditions": (
        Key("damage", "d", "hurt {chosen} ", "Damage"),
        Key("heal", "h", "heal {chosen} ", "Heal"),
        Key("condition", "o", "condition {chosen} ", "Apply a condition"),
        Key("clear", "O", "clear {chosen} ", "Clear a condition"),
    ),
    "Magic and runes": (
        Key("cast", "c", "{caster}cast ", "Cast a spell"),
        Key("summon", "C", "{summoner}summon ", "Summon an esper"),
        Key("rune", "r", "{bearer}key ", "Key a rune"),
        Key("strike", "s", "{bearer}strike{running} ", "Strike with a rune"),
        Key("drop", "D", "{hottest}", "Drop the hottest rune"),
    ),
    "In the air": (
        Key("climb", "m", "{group}climb ", "Climb"),
        Key("assist", "S", "{group}assist ", "Assist the helm"),
        Key("position", "p", "position {chosen} ", "Set Position"),
        Key("takeoff", "T", "takeoff {chosen} ", "Take off"),
    ),
    "Setting up": (
        Key("add", "+", "add ", "Add from the library"),
        Key("new", "N", "new ", "Make a sheet"),
        Key("set", "=", "set {chosen} ", "Set a value"),
        Key("remove", "-", "remove {chosen} ", "Remove"),
        Key("flee", "<", "flee {chosen} ", "Flee"),
        Key("return", ">", "return{fled} ", "Return"),
        Key("reveal", "v", "{conceal}", "Hide or reveal"),
        Key("initiative", "i", "init {one} ", "Set initiative"),
        Key("earlier", "K", "move {one} before {above}", "Move up the order"),
        Key("later", "J", "move {one} after {below}", "Move down the order"),
        Key("rehearse", "P", "rehearse{aloft}", "Rehearse the fight"),
        Key("start", "b", "{stage} ", "Begin or end the fight"),
    ),
    "Putting things right": (
        Key("undo", "u", "undo", "Undo"),
        Key("redo", "U", "redo", "Redo"),
        Key("amend", "A", "amend ", "Amend the last command"),
        Key("edge", "e", "edge {one} ", "Spend Edge"),
        Key("retract", "x", "retract {entry}", "Retract the log's entry"),
    ),
    "Looking about": (
        Key("mark", "space", "mark {row}", "Mark, to act on several"),
        Key("fold", "f", "fold", "Unfold a group"),
        Key("pane", "tab", "pane", "Next pane"),
        Key("zoom", "z", "zoom", "Fill the screen"),
        Key("back", "[", "back", "Earlier round"),
        Key("forward", "]", "forward", "Later round"),
    ),
    "Screens": (
        Key("history", "H", "history", "History and charts"),
        Key("library", "L", "library", "Library"),
        Key("fights", "F", "fights", "Fights and party"),
        Key("recap", "R", "recap", "Recap"),
        Key("victory", "V", "victory", "Outcome and spoils"),
        Key("edit", "E", "edit {one}", "Edit the sheet"),
        Key("manual", "M", "manual", "Manual and rules"),
        Key("help", "?", "help", "Help"),
        Key("quit", "q", "quit", "Quit"),
    ),
}
KEYS = tuple(key._replace(group=group) for group, keys in _BY_GROUP.items() for key in keys)
FIXED = {
    "1 2 3 …": "Select by number",
    "↑ ↓": "Select, or scroll",
    "Enter": "Show an entry's dice",
    "Esc": "Back; clear marks",
    "ctrl+p": "Command palette",
}
_CHORDS = {"ctrl+z": "undo", "ctrl+y": "redo"}
# ctrl+h, i, j and m arrive as other keys, and the app keeps ctrl+c, p and q.
_NAMED = {
    "space",
    "tab",
    "delete",
    "insert",
    "backspace",
    *(f"f{n}" for n in range(1, 13)),
    *(f"ctrl+{c}" for c in "abdefgklnorstuvwxyz"),
}


class Keymap:
    def __init__(self, remapped: Mapping[str, str]) -> None:
        self.keys = {key.action: key for key in KEYS}
        chosen = {pick("action", action, self.keys): checked_key(key) for action, key in remapped.items()}
        # A remembered key beats a default one, whose action takes a key that the remembered ones left free.
        freed = [self.keys[action].key for action in chosen if self.keys[action].key not in chosen.values()]
        displaced = [
            each.action for each in KEYS if each.action not in chosen and each.key in chosen.values()
        ]
        for action, key in (chosen | dict(zip(displaced, freed, strict=False))).items():
            self.keys[action] = self.keys[action]._replace(key=key)
        self._by_key: dict[str, Key] = {}
        for each in self.keys.values():
            if (other := self._by_key.setdefault(each.key, each)) is not each:
                raise Refusal(f"{each.key} is the key of both {other.action} and {each.action}")

    def find(self, key: str, character: str | None) -> Key | None:
        return (
            self._by_key.get(character or "") or self._by_key.get(key) or self.keys.get(_CHORDS.get(key, ""))
        )

    def rebound(self, action: str, key: str) -> dict[str, str]:
        """What to remember after this change. An action that had the key takes the freed one."""
        action, key = pick("action", action, self.keys), checked_key(key)
        keys = {name: each.key for name, each in self.keys.items()}
        if other := self._by_key.get(key):
            keys[other.action] = keys[action]
        keys[action] = key
        return {each.action: keys[each.action] for each in KEYS if keys[each.action] != each.key}


def checked_key(key: str) -> str:
    if len(key) == 1 and key.isprintable() and not (key.isdigit() or key.isspace()):
        return key
    if key.lower() in _NAMED:
        return key.lower()
    raise Refusal(f"'{key}' cannot be bound; use a letter, a sign, f1 to f12 or a chord such as ctrl+d")
