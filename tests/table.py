"""A campaign to play commands into, by the same path as the app and the shell."""

import json

import pytest

from app.language import names
from app.reports.sentences import sentence
from app.reports.state_json import as_json
from app.session.session import Session
from rules.dice.roll import Result
from rules.refusal import Refusal
from rules.scene.forecast import Forecast


class Table:
    def __init__(self, path, content=(), seed=1):
        self.session = Session(path, content, seed)
        self.history = self.session.history

    def __call__(self, *lines):
        """Play lines. A string may hold several, parted by ` ; `."""
        for line in lines:
            for each in line.split(" ; "):
                self.session.play(each)
        return self

    def __getitem__(self, name):
        return names.one(self.state.present.values(), f'"{name}"')

    @property
    def state(self):
        return self.history.state

    @property
    def actor(self):
        return self.state.actor.name if self.state.actor else None

    @property
    def json(self):
        return json.loads(as_json(self.state, self.history.latest()))

    @property
    def said(self):
        """The last entry, in words."""
        return sentence(self.history.latest())

    def rolls(self, name):
        return [roll for roll in self.history.latest().rolls if roll.name == name]

    def roll(self, name):
        return self.rolls(name)[0]

    def pool(self, name):
        return self.roll(name).pool

    def conditions(self, name):
        return [effect.name for effect in self[name].effects]

    def refuses(self, line, saying=""):
        """Check that the line is refused, in words that hold `saying`, and that nothing changes."""
        before = (self.state, self.history.head)
        with pytest.raises(Refusal) as refusal:
            self.session.play(line)
        assert saying in str(refusal.value)
        assert (self.state, self.history.head) == before

    def ask(self, line, *results):
        """Play a line with real dice, and return whose rolls were asked for, their names and sizes.

        Each result answers the next question, and "no" declines it.
        """
        before, asked = self.state, []
        self.session.play(line, ask=True)
        for result in results:
            question = self.session.questions[0]
            assert self.state is before
            asked.append((question.owner, question.key.name, question.pool.size))
            if result == "no":
                self.session.decline(question)
            else:
                self.session.answer(question, Result.parse(str(result)))
        assert not self.session.questions
        return asked

    def forecast(self, line):
        forecast = self.session.foresee(line)
        assert isinstance(forecast, Forecast)
        return forecast

    def close(self):
        self.history.commit()
        self.history.close()
