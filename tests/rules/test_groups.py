"""Groups split and merge in mid-fight, and nobody gains or loses a turn by it."""

from collections import Counter
from random import Random

import pytest

from rules.scene import budget
from rules.sheets.items import Takes
from rules.state import order
from rules.time import flow, grouping

PASSES = {"Ada": 1, "Bo": 2, "Cy": 1, "Di": 2, "Ed": 1}


class Round:
    """Everyone uses each turn that they are given, so that the turns can be counted."""

    def __init__(self, arena, random, *, delaying):
        self.arena, self.random, self.delaying = arena, random, delaying
        self.turns, self.steps = Counter(), []

    @property
    def state(self):
        return self.arena.state

    def unspent(self):
        acting = (who for who in self.state.present.values() if order.has_the_turn(self.state, who))
        return [who for who in acting if order.actions_left(self.state, who) > 0]

    def take(self, who):
        self.steps.append(f"{who.name} acts")
        self.turns[who.name] += 1
        self.arena.run(lambda scene: budget.spend(scene, who, Takes.COMPLEX))

    def regroup(self):
        names = ",".join(self.random.sample(list(PASSES), self.random.randint(1, 3)))
        self.steps.append(f"group {names}")
        self.arena.run(lambda scene: grouping.form_group(scene, self.arena.each(names)))

    def holders(self):
        held = (self.state.present[each] for each in sorted(self.state.turn.delaying))
        return [who for who in held if not order.has_the_turn(self.state, who)]

    def step_in(self):
        who = self.random.choice(self.holders())
        self.steps.append(f"act {who.name}")
        self.arena.run(lambda scene: flow.step_in(scene, who))

    def move_on(self):
        """A held turn is taken before its pass ends, so that it cannot lapse."""
        more_to_come = order.yet_to_act(self.state) or self.state.turn.interrupted
        if self.delaying and self.unspent() and order.yet_to_act(self.state) and self.random.random() < 0.3:
            self.steps.append(f"{self.arena.actor} delays")
            self.arena.run(lambda scene: flow.delay(scene, self.state.actor))
            return
        for who in self.unspent():
            self.take(who)
        if self.holders() and (not more_to_come or self.random.random() < 0.3):
            self.step_in()
        else:
            self.steps.append("next")
            self.arena.next_turn()

    def play(self):
        number = self.state.turn.round
        while self.state.turn.round == number:
            chance = self.random.random()
            if chance < 0.3:
                self.regroup()
            elif chance < 0.5 and self.unspent():
                self.take(self.random.choice(self.unspent()))
            else:
                self.move_on()
        return self


@pytest.mark.parametrize("delaying", [False, True], ids=["in order", "with held turns"])
def test_everyone_has_one_turn_for_each_of_their_passes(arena, delaying):
    for name, passes in PASSES.items():
        arena.make(name, passes=passes)
    start = arena.start(Ada=20, Bo=16, Cy=12, Di=8, Ed=4).state
    for seed in range(80):
        arena.state, random = start, Random(seed)
        for _ in range(2):
            played = Round(arena, random, delaying=delaying).play()
            assert played.turns == PASSES, f"seed {seed}: {'; '.join(played.steps)}"
