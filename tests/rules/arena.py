"""A fight that is played by calling the rules, with no command line and no campaign file."""

from functools import cache
from itertools import count
from pathlib import Path

import pytest

from content import loader
from rules import play
from rules.actions.checks import Wound
from rules.dice.dice import Call, Dice
from rules.dice.pool import RollName
from rules.dice.roll import Result
from rules.effects import conditions
from rules.library import reading
from rules.refusal import Refusal, Ruling
from rules.roster import flight, roster
from rules.scene.listeners import Log
from rules.sheets.items import Condition
from rules.sheets.values import Damage
from rules.state import ladder, order
from rules.state.state import new_campaign
from rules.time import flow, initiative

KIT = Path(__file__).with_name("kit.toml")
LANDS = {"hits": 1, "defend": 0, "resist": 0}


@cache
def library():
    """The shipped content, and the tests' own."""
    found, problems = loader.load([KIT])
    assert not problems
    return found


def calls(typed):
    """Results by the name of their roll: one, or a list with one for each target."""
    listed = {name: value if isinstance(value, list) else [value] for name, value in typed.items()}
    return {
        RollName(name): Call(tuple(Result.parse(str(each)) for each in values))
        for name, values in listed.items()
    }


class Arena:
    """Combatants go by name. A keyword such as `hits=3` types in a roll, and the rest are seeded."""

    def __init__(self):
        self.library = library()
        self.state = new_campaign(self.library.rules)
        self.log, self._salts = Log(), count()

    def __getitem__(self, name):
        return next(who for who in self.state.present.values() if who.name == name)

    def __contains__(self, name):
        return any(who.name == name for who in self.state.present.values())

    def each(self, names):
        return [self[name] for name in names.split(",") if name]

    def scene(self, dice=None, *, overruled=False, **typed):
        dice = dice or Dice(str(next(self._salts)), calls(typed))
        return play.open_scene(self.state, self.library, dice, Log(), overruled=overruled)

    def run(self, rule, **typed):
        """One command, in which `rule` is given the scene."""
        scene = self.scene(**typed)
        rule(scene)
        self.state, self.log = play.close(scene), scene.log
        return self

    def aimed(self, action, targets):
        return action.at(self.each(targets)) if targets else action

    def do(self, who, action, targets="", **typed):
        return self.run(lambda scene: play.play(scene, self.aimed(action, targets), self.each(who)), **typed)

    def foresee(self, who, action, targets="", **typed):
        return play.foresee(self.scene(**typed), self.aimed(action, targets), self.each(who))

    def refuses(self, saying, who, action, targets="", **typed):
        with pytest.raises(Refusal, match=saying):
            self.do(who, action, targets, **typed)

    def forbids(self, saying, who, action, targets="", **typed):
        """Check that a rule refuses it, and that the game master can overrule that. Nothing changes."""
        before = self.state
        with pytest.raises(Ruling, match=saying):
            self.do(who, action, targets, **typed)
        self.do(who, action, targets, overruled=True, **typed).state = before

    def make(self, names, **fields):
        for name in names.split(","):
            sheet = reading.sheet(self.library, {"name": name, **fields})
            self.run(
                lambda scene, sheet=sheet: roster.join(scene, sheet, sheet.name, 1, group=False, hidden=False)
            )
        return self

    def start(self, *, air=False, ambush=None, **scores):
        """Pin these scores, and start the fight."""

        def rule(scene):
            for name, score in scores.items():
                initiative.set_score(scene, self[name], score, keep=True)
            flow.start(scene, air=air, ambush=ambush)

        return self.run(rule)

    def next_turn(self):
        return self.run(flow.next_turn)

    def rounds(self, number=1):
        for _ in range(number):
            self.run(flow.next_round)
        return self

    def board(self, names, craft, *, pilot=False):
        return self.run(lambda scene: flight.board(scene, self.each(names), self[craft], pilot=pilot))

    def place(self, **positions):
        for name, position in positions.items():
            self.run(lambda scene, who=self[name], to=position: flight.set_position(scene, who, to))
        return self

    def hurt(self, names, damage, **typed):
        wound = Wound(tuple(who.id for who in self.each(names)), Damage.parse(damage))
        return self.do("", wound, **typed)

    def afflict(self, names, label, *, by=None, **fields):
        """Apply a listed condition, or any other label, with these fields changed."""
        listed = self.library.listing(Condition, label)
        condition = (self.library.get(Condition, label) if listed else Condition(name=label)).but(**fields)
        return self.run(
            lambda scene: conditions.apply(scene, self.each(names), condition, by=by and self[by])
        )

    @property
    def actor(self):
        return self.state.actor.name if self.state.actor else None

    def height(self, name):
        return ladder.position(self.state, self[name])

    def tracks(self, name):
        return self[name].physical, self[name].stun

    def conditions(self, name):
        return [effect.name for effect in self[name].effects]

    def actions_left(self, name):
        return order.actions_left(self.state, self[name])

    def rolls(self, name):
        return [roll for roll in self.log.rolls if roll.name == name]

    def roll(self, name):
        return self.rolls(name)[0]

    def pool(self, name):
        return self.roll(name).pool

    def told(self, kind):
        return [event for event in self.log.events if event.kind is kind]
