"""One random campaign played twice, with secrets added to one copy, and what the players see of each."""

import re
from dataclasses import replace
from random import Random

from app.drawing.scrolling import Scroll
from app.panes import audience
from app.reports.chronicle import Selection, chronicle
from app.reports.exporting import FORMATS
from app.session.session import Session
from rules.dice.dice import Dice
from rules.refusal import Refusal
from tests.random_play import LINES, PARTY, SHEETS

# These point at entries, and a secret is an entry.
_OF_ENTRIES = ("undo", "redo", "amend", "retract", "rewind", "edge {a} reroll", "restore")
_FOES = [sheet for sheet in SHEETS if sheet != "Skiff"]
_SHARED = [line for line in LINES if not line.startswith(_OF_ENTRIES)]


def screen(table):
    picture = audience.picture(table.history, 160, 70, Scroll(), [])
    panes = (
        f"{each.box} {each.drawing.title} {each.drawing.footer} {each.drawing.lines}"
        for each in picture.placed
    )
    return "\n".join([picture.heading.plain, *panes])


def logs(table):
    """Every form of the players' log, less the file's name and the wall time."""
    stories = [chronicle(table.history, Selection(players=True, brief=brief)) for brief in (False, True)]
    text = "\n".join(line for story in stories for form in FORMATS.values() for line in form(story))
    return re.sub(r'"at": "[^"]*"|\b(plain|haunted)\b', "", text)


class Twins:
    """The hidden take no turns here: a turn of theirs may part one entry of the story into two."""

    def __init__(self, open_table, monkeypatch, seed):
        self.plain, self.haunted = open_table(name="plain"), open_table(name="haunted")
        self.random, self.step = Random(seed), 0
        throw = Dice.throw

        def alike(dice, key, pool):
            return throw(replace(dice, salt=f"{dice.salt}/{pool.size}"), key._replace(who=None), pool)

        # Secrets shift ids and revisions, which seed the dice.
        monkeypatch.setattr(Dice, "throw", alike)
        monkeypatch.setattr(Session, "_salt", lambda _: f"{seed}/{self.step}")
        for table in (self.plain, self.haunted):
            table.history.batching = True
            table(*PARTY)

    def play(self, count, more=(), *, ask=False):
        """Yield after each line, shared or secret. With `ask`, also while each real roll is open."""
        for self.step in range(count):
            if self.random.random() < 0.25:
                for line in self._secret():
                    self.haunted(line)
                    yield line
            if line := self.shared(self.random.choice([*_SHARED, *more]), ask=ask):
                yield line
            while self.plain.session.questions:
                for session in (self.plain.session, self.haunted.session):
                    try:
                        session.answer(session.questions[0], None)
                    except Refusal:
                        session.cancel()
                yield line

    def shared(self, line, **options):
        """Play a line at both tables, on the same people. Return it, unless it was refused."""
        places = {blank: self.random.randrange(1000) for blank in "abc"}
        blanks = {"n": self.random.randrange(1, 11), "sheet": self.random.choice(SHEETS)}
        for table in (self.plain, self.haunted):
            numbers = [
                who.seat.number for _, who in sorted(table.state.present.items()) if not who.hidden
            ] or [999]
            chosen = {blank: numbers[place % len(numbers)] for blank, place in places.items()}
            try:
                table.session.play(line.format(**chosen, **blanks), **options)
            except Refusal:
                if table is self.haunted:
                    raise
                return None
        return line

    def _secret(self):
        state, sheet = self.haunted.state, self.random.choice(_FOES)
        kind = self.random.randrange(3)
        if kind == 0 or not self.plain.state.present:
            yield f"note Secret {self.step}"
        elif kind == 1 and not state.between_fights:
            yield f"add {sheet} hidden"
            newest = self.haunted.state.present[max(self.haunted.state.present)].seat.number
            yield f"init {newest} 0 keep"
            yield f"hurt {newest} 2"
        else:
            yield from (
                f'fight "Ambush {self.step}"',
                f"add {sheet} x2",
                "say They spring out",
                "hurt foes 3",
            )
            if state.between_fights:
                # The way back to camp is `end`, and leaving camp for any fight clears its decks.
                self.plain(f'fight "Empty {self.step}"', "end")
            yield "end" if state.between_fights else f'fight "{state.fight.name}"'
