"""One line of text being typed. It takes keys at once, so a burst is never split between widgets."""

import re
from collections.abc import Callable

from rich.cells import cell_len

from app.console.completion import Offers
from app.drawing.text import Ink, Line, Span
from rules import limits


class LineEditor:
    def __init__(self, text: str = "", offers: Callable[[str], Offers] = lambda _: Offers(0, [])) -> None:
        self._find_offers = offers
        self.set(text)

    def set(self, text: str, cursor: int | None = None) -> None:
        # One character past the limit is kept, so that the line is refused and not silently cut.
        self.text = text[: limits.LINE + 1]
        self.cursor = len(self.text) if cursor is None else min(cursor, len(self.text))
        self._offers: Offers | None = None
        self.offered: int | None = None
        self._proposed = ""

    def propose(self, word: str) -> None:
        """End the line with a word that Enter accepts and typing replaces."""
        self.set(self.text + word)
        self._proposed = word

    @property
    def offers(self) -> Offers:
        if self._offers is None:
            self._offers = self._find_offers(self.text)
        return self._offers

    def insert(self, text: str) -> None:
        text = "".join(each if each.isprintable() or each == "\u200d" else " " for each in text)
        self.set(self.text[: self.cursor] + text + self.text[self.cursor :], self.cursor + len(text))

    def complete(self, steps: int) -> None:
        """Put in the next offer. A lone one is simply taken."""
        offers = self.offers
        if not offers.words:
            return
        place = (min(steps, 0) if self.offered is None else self.offered + steps) % len(offers.words)
        word = offers.words[place]
        if len(offers.words) == 1:
            self.set(self.text[: offers.start] + word + ("" if word.endswith("=") else " "))
        else:
            self.set(self.text[: offers.start] + word)
            self._offers, self.offered = offers, place

    def press(self, key: str, character: str | None) -> bool:
        """Say whether the key was one for editing."""
        proposed, self._proposed = self._proposed, ""
        if proposed and character and character.isalnum():
            self.set(self.text.removesuffix(proposed))
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        word_start = len(re.sub(r"\S*\s*$", "", before, count=1)) if key.startswith("ctrl") else 0
        moves = {
            "left": max(0, self.cursor - 1),
            "right": min(len(self.text), self.cursor + 1),
            "ctrl+left": word_start,
            **dict.fromkeys(("home", "ctrl+a"), 0),
            **dict.fromkeys(("end", "ctrl+e"), len(self.text)),
        }
        kept = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "ctrl+w": (before[:word_start], after),
            "ctrl+u": ("", after),
            "ctrl+k": (before, ""),
        }
        if key in moves:
            self.cursor = moves[key]
        elif key in kept:
            self.set("".join(kept[key]), len(kept[key][0]))
        elif key in ("tab", "shift+tab"):
            self.complete(1 if key == "tab" else -1)
        elif character and character.isprintable():
            # An offer is a whole word, so typing on after one begins the next.
            after_offer = self.offered is not None and not after and not before.endswith("=")
            self.insert(f" {character}" if after_offer and character.isalnum() else character)
        else:
            return False
        return True

    def spans(self, width: int) -> tuple[Span, ...]:
        """The text with its cursor, slid sideways to keep the cursor in sight."""
        before = self.text[max(0, self.cursor - width) : self.cursor]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 :]
        return ((before, Ink.STRONG), (under or " ", Ink.CURSOR), (after[:width], Ink.STRONG))

    def offers_line(self, width: int) -> Line | None:
        words, chosen = self.offers.words, self.offered
        if not words:
            return None
        first = chosen or 0
        while first and cell_len("  ".join(words[first - 1 : (chosen or 0) + 2])) < width - 8:
            first -= 1
        spans: list[Span] = [(" Tab", Ink.ACCENT)]
        for place, word in enumerate(words[first : first + width // 3], first):
            spans += [("  ", Ink.PLAIN), (word, Ink.CURSOR if place == chosen else Ink.FAINT)]
        return Line(tuple(spans))
