"""Playing a fight out many times, and counting how it goes."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import NamedTuple, Self

from rules import play
from rules.campaign import fights
from rules.dice.dice import Dice, OddsDice
from rules.library.library import Library
from rules.refusal import Refusal
from rules.roster import roster
from rules.scene.scene import Scene
from rules.sheets.house import Rules
from rules.sheets.values import Side
from rules.state import order
from rules.state.combatant import Combatant, Place, Status
from rules.state.fight import Stage
from rules.state.state import State
from rules.tactics.auto import Chooser, play_turn
from rules.tactics.choosing import choose
from rules.time import flow

IDLE = "none"
_Z = 1.96  # For a margin that holds 95 times in 100.


@dataclass
class Fortunes:
    """One combatant's counts over all the runs."""

    side: Side
    is_hero: bool
    down: int = 0  # Runs in which it fell at some time, or died.
    dead: int = 0
    moves: Counter[str] = field(default_factory=Counter)  # Turns, by the verb of the first thing done.
    attacks: int = 0  # Turns in which it attacked, or used a hostile spell, strike or ability.
    spent: Counter[str] = field(default_factory=Counter)


@dataclass
class Tally:
    runs: int = 0
    turns: int = 0
    wins: Counter[Side] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)  # The round in which each run ended.
    combatants: dict[str, Fortunes] = field(default_factory=dict)

    def of(self, who: Combatant) -> Fortunes:
        if who.name not in self.combatants:
            self.combatants[who.name] = Fortunes(who.side, who.is_hero)
        return self.combatants[who.name]

    def add(self, other: Self) -> None:
        self.runs, self.turns = self.runs + other.runs, self.turns + other.turns
        self.wins += other.wins
        self.rounds += other.rounds
        for name, theirs in other.combatants.items():
            ours = self.combatants.setdefault(name, Fortunes(theirs.side, theirs.is_hero))
            ours.down, ours.dead = ours.down + theirs.down, ours.dead + theirs.dead
            ours.attacks += theirs.attacks
            ours.moves += theirs.moves
            ours.spent += theirs.spent

    @property
    def unfinished(self) -> int:
        """Runs that reached the limit of rounds, or left nobody standing."""
        return self.runs - self.wins.total()

    def share(self, count: int) -> float:
        return count / self.runs if self.runs else 0.0

    @property
    def margin(self) -> float:
        """Half the width of the Wilson interval round the party's share of wins."""
        runs, share = self.runs or 1, self.share(self.wins[Side.PARTY])
        return _Z * sqrt(share * (1 - share) / runs + (_Z / (2 * runs)) ** 2) / (1 + _Z**2 / runs)

    def rounds_at(self, share: float) -> int:
        """The round by which this share of the runs had ended."""
        ended = 0
        for number in sorted(self.rounds):
            ended += self.rounds[number]
            if ended >= share * self.runs:
                return number
        return 0

    def verdict(self, rules: Rules) -> str:
        if self.unfinished > max(self.wins.values(), default=0):
            return "stalemate"
        won = self.share(self.wins[Side.PARTY])
        reached = [(least, word) for word, least in rules.tactics.verdicts.items() if won >= least]
        return max(reached, default=(0, "deadly"))[1]


class Rehearsal(NamedTuple):
    """A fight as it stands, and how it would be started."""

    state: State
    library: Library
    seed: int
    air: bool | None = None
    ambush: Side | None = None

    def run(self, numbers: range, chooser: Chooser = choose) -> Tally:
        """Each run has its own seed, so that the runs can be shared out in any way."""
        tally = Tally()
        for number in numbers:
            scene = Scene(self.state, self.library, OddsDice("", random=Random(f"{self.seed}/{number}")))
            if not self.state.turn.round:
                flow.start(scene, air=self.air, ambush=self.ambush)
                flow.carry_on(scene)
            _play_out(scene, tally, chooser)
        return tally


def prepare(
    state: State,
    library: Library,
    seed: int,
    *,
    fight: str | None = None,
    air: bool | None = None,
    ambush: Side | None = None,
) -> Rehearsal:
    """A fight set out for later is rehearsed with the party in it."""
    scene = play.open_scene(state, library, Dice(""))
    chosen = fights.find(state, fight) if fight else state.fight
    if chosen.stage is Stage.ENDED or (state.between_fights and not fight):
        raise Refusal(
            f"{chosen.name} is over" if fight else "there is no fight to rehearse; add some foes first"
        )
    if chosen.id != state.world.fight:
        fights.switch(scene, chosen.name)
    if scene.state.turn.round and (ambush or (air and not chosen.air)):
        raise Refusal(f"{chosen.name} has started, so it is rehearsed as it stands")
    if not scene.state.turn.round and Side.PARTY not in order.sides_standing(scene.state):
        for who in scene.state.party:
            if who.place is not Place.FLED:
                roster.rejoin(scene, scene.now(who))
    if len(order.sides_standing(scene.state)) < 2:
        raise Refusal("a rehearsal needs someone up among both the party and the foes")
    return Rehearsal(scene.state, library, seed, air, ambush)


def _play_out(scene: Scene, tally: Tally, chooser: Chooser) -> None:
    began, fallen = scene.began, dict[str, Fortunes]()
    last_round = scene.state.turn.round + scene.rules.tactics.most_rounds - 1
    ended_in = scene.state.turn.round
    for who in began.present.values():
        tally.of(who)
    while not order.is_decided(scene.state) and scene.state.turn.round <= last_round:
        ended_in = scene.state.turn.round
        for who, done in play_turn(scene, chooser):
            fortunes = tally.of(who)
            fortunes.moves[done[0].verb if done else IDLE] += 1
            if who.id in scene.attackers:
                fortunes.attacks += 1
            tally.turns += 1
        scene.attackers.clear()
        for who in scene.state.present.values():
            if not who.is_up and who.name not in fallen:
                fallen[who.name] = tally.of(who)
    tally.runs += 1
    tally.rounds[ended_in] += 1
    if side := order.winner(scene.state):
        tally.wins[side] += 1
    for fortunes in fallen.values():
        fortunes.down += 1
    _count_the_cost(began, scene.state, tally)


def _count_the_cost(began: State, ended: State, tally: Tally) -> None:
    for who in ended.present.values():
        tally.of(who).dead += who.status is Status.DEAD
    for was in began.present.values():
        now = ended.find(was.id)
        if now and was.is_hero:
            spent = {name: count - now.items.get(name, 0) for name, count in was.items.items()}
            spent["services"] = sum(was.purchased.values()) - sum(now.purchased.values())
            spent["energy"] = was.energy - now.energy
            spent["levels" if was.unhurt.health.in_levels else "boxes"] = (
                now.physical + now.stun - was.physical - was.stun
            )
            tally.of(was).spent += Counter(spent)
