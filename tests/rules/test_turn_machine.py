"""Nobody acts twice in a pass and nobody able is skipped, whatever happens meanwhile."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from rules.refusal import Refusal
from rules.state.combatant import Place
from tests.table import Table

SOMEONE = st.integers(0, 7)
SIDES = st.sampled_from(["party", "foes"])
CHANGES = st.sampled_from(
    [
        "hurt {} 6p",
        "hurt {} 19s",
        "heal {} 9s",
        "revive {}",
        "init {} 1",
        "init {} 25 keep",
        "move {} before {}",
        "move {} after {} keep",
        "condition {} haste rounds=2",
        "condition {} sleep",
        "clear {} sleep",
    ]
)


def unit(who):
    return who.seat.group or who.id


def moment(state):
    return state.turn.round, state.turn.pass_number


def timers(state):
    everyone = (*state.present.values(), *state.absent.values())
    return {borne.id: borne.seconds for who in everyone for borne in who.conditions}


def scores_if_able(state):
    """The score of each group or loner that has a turn in this pass."""
    able = {}
    for who in state.present.values():
        standing = [each for each in state.present.values() if unit(each) == unit(who) and each.is_up]
        wounds = min((each.physical // 5 + each.stun // 5 for each in standing), default=0)
        score = state.initiative.scores.get(who.id, 0) - wounds
        stopped = {"sleep", "surprised"} & {effect.name for effect in who.effects}
        if who.is_up and not stopped and score > 0 and who.passes >= state.turn.pass_number:
            able.setdefault(unit(who), score)
    return able


class Fight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.table = Table(Path(self.folder.name) / "fight.skyrune", None)
        self.table.history.batching = True
        self.joined, self.acted, self.holding, self.interrupted = 0, set(), set(), set()

    def teardown(self):
        self.table.history.close()
        self.folder.cleanup()

    @property
    def state(self):
        return self.table.state

    def named(self, index):
        present = list(self.state.present.values())
        return present[index % len(present)]

    def play(self, line):
        before = self.state
        try:
            self.table(line)
        except Refusal:
            assert self.state == before
            return False
        after = self.state
        assert self.table("undo").state == before
        assert self.table("redo").state == after
        return True

    def assert_turn_stood(self, before):
        after = self.state
        assert (moment(after), after.world.clock) == (moment(before), before.world.clock)
        assert (after.actor and unit(after.actor)) == (before.actor and unit(before.actor))
        assert all(timers(before).get(borne, left) == left for borne, left in timers(after).items())

    def assert_turn_moved(self, before, gone=None):
        after = self.state
        waiting = scores_if_able(before if gone is None else before._replace(present=gone))
        if moment(after) != moment(before):
            assert waiting.keys() <= self.acted, "someone able was skipped"
            self.acted, self.interrupted = set(), set()
        if after.actor is None:
            assert scores_if_able(after).keys() <= self.acted or after.turn.pass_number == 1
            return
        actor = unit(after.actor)
        if actor in self.interrupted:
            self.interrupted.remove(actor)
            return
        assert actor not in self.acted, "someone acted twice"
        waiting = {each: score for each, score in scores_if_able(after).items() if each not in self.acted}
        assert waiting[actor] == max(waiting.values())
        self.acted.add(actor)
        self.holding.discard(actor)

    @initialize(ambush=st.sampled_from(["", "ambush=party", "ambush=foes"]))
    def start(self, ambush):
        self.table("new Ada side=party passes=2 ; new Rat x3 group ; new Bo ; condition Bo mark rounds=9")
        before = self.state
        self.play(f"start {ambush}")
        self.assert_turn_moved(before)

    @rule(side=SIDES, passes=st.integers(1, 3), copies=st.sampled_from(["", "x2 group"]))
    def add(self, side, passes, copies):
        before, self.joined = self.state, self.joined + 1
        assert self.play(f"new N{self.joined}x side={side} passes={passes} {copies}")
        self.assert_turn_stood(before)

    @precondition(lambda self: self.state.present)
    @rule(line=CHANGES, one=SOMEONE, other=SOMEONE)
    def change(self, line, one, other):
        before = self.state
        self.play(line.format(self.named(one).seat.number, self.named(other).seat.number))
        self.assert_turn_stood(before)

    @precondition(lambda self: self.state.present)
    @rule(verb=st.sampled_from(["remove", "flee"]), one=SOMEONE)
    def leave(self, verb, one):
        before, who = self.state, self.named(one)
        left = {each.id: each for each in before.present.values() if each is not who}
        assert self.play(f"{verb} {who.seat.number}")
        if who is before.actor and not any(unit(each) == unit(who) and each.is_up for each in left.values()):
            self.assert_turn_moved(before, left)
        else:
            self.assert_turn_stood(before)

    @precondition(lambda self: any(who.place is Place.FLED for who in self.state.absent.values()))
    @rule(one=SOMEONE)
    def come_back(self, one):
        before, fled = self.state, [who for who in self.state.absent.values() if who.place is Place.FLED]
        assert self.play(f'return "{fled[one % len(fled)].name}"')
        self.assert_turn_stood(before)

    @rule(count=st.integers(1, 3))
    def next_turn(self, count):
        for _ in range(count):
            before = self.state
            assert self.play("next")
            self.assert_turn_moved(before)

    @precondition(lambda self: self.state.actor)
    @rule()
    def delay(self):
        before = self.state
        assert self.play("delay")
        self.holding.add(unit(before.actor))
        self.assert_turn_moved(before)

    @precondition(lambda self: self.state.present)
    @rule(one=SOMEONE)
    def step_in(self, one):
        before, who = self.state, self.named(one)
        able = any(unit(each) == unit(who) and each.can_act for each in before.present.values())
        assert self.play(f"act {who.seat.number}") == (able and unit(who) in self.holding)
        if self.state != before:
            assert (unit(self.state.actor), moment(self.state)) == (unit(who), moment(before))
            self.holding.remove(unit(who))
            self.acted.add(unit(who))
            self.interrupted |= {unit(before.actor)} if before.actor else set()


TestFight = Fight.TestCase
TestFight.settings = settings(max_examples=30, stateful_step_count=40)
