"""Rehearses the shipped fights, and prints how they meet their goals and how each is to be labelled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

from app.language.context import Context
from app.language.parsing import parse
from app.language.performing import perform
from app.language.tokens import quote
from content import loader
from rules import legal
from rules.actions.action import Action, Plan
from rules.actions.attack import Attack
from rules.actions.climb import Climb
from rules.actions.moving import TakeOff
from rules.dice.dice import Dice
from rules.library.library import Library, Shelf
from rules.roster import flight
from rules.scene.scene import Scene
from rules.sheets.items import Encounter, Trigger
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.ladder import carrier, craft_flown_by, position
from rules.state.order import actions_left
from rules.state.state import State, new_campaign
from rules.tactics.auto import Chooser
from rules.tactics.choosing import choose
from rules.tactics.rehearsal import IDLE, Rehearsal, Tally, prepare

RUNS, SEED = 200, 1
HEROES = ("Brannoch", "Wren", "Maelis", "Oriel")
DREADNOUGHTS = ("Kael", "Sunniva", "Dagrun", "Ilse")
SHIPS = ("Blackjack", "Skiff")
MIXES = 8  # Drawn at random, beside those that are named.


@cache
def library() -> Library:
    return loader.load()[0]


def added(names: Iterable[str]) -> list[str]:
    return [f"add {quote(name)}" for name in names]


def crewed(ship: str) -> list[str]:
    return [*added((*HEROES, "Setzer", ship)), f"board Setzer,{','.join(HEROES)} {ship} pilot"]


FOUR = "Brannoch, Wren, Maelis and Oriel"
USUAL_PARTY = (f"{FOUR} win", added(HEROES))
# Where an encounter has another party: the words of its label, and the commands that add it.
PARTIES = {
    "Cloud Chase": (f"{FOUR} with Setzer win", added(HEROES)),
    "Cold Foundry": (f"{FOUR} with Setzer win", added((*HEROES, "Setzer"))),
    "Ashen Shrine": ("Kael, Sunniva, Dagrun and Ilse win", added(DREADNOUGHTS)),
    "Setzer's Escape": ("Setzer alone wins", []),
    "Eyrie": (f"{FOUR} with Setzer on the Blackjack win", crewed("Blackjack")),
    "Iron Sky": (f"{FOUR} with Setzer on the Skiff win", crewed("Skiff")),
}


def staged(lines: Iterable[str], *, air: bool | None = None) -> Rehearsal:
    scene = Scene(new_campaign(library().rules), library(), Dice(""))
    for command in filter(None, map(parse, lines)):
        perform(Context(scene), command)
    return prepare(scene.state, library(), SEED, air=air)


def encounter(name: str) -> Rehearsal:
    return staged([*PARTIES.get(name, USUAL_PARTY)[1], f"load {quote(name)}"])


def won(tally: Tally) -> float:
    return tally.share(tally.wins[Side.PARTY])


def label(name: str, tally: Tally) -> str:
    verdict, party = tally.verdict(library().rules).capitalize(), PARTIES.get(name, USUAL_PARTY)[0]
    return f"{verdict}: {party} {won(tally):.0%}, in {tally.rounds_at(0.5)} rounds"


def flyers() -> list[str]:
    """The foes that fly, apart from the bosses, which change when half hurt."""
    names = (*library().names(Sheet, Shelf.CHARACTER), *library().names(Sheet, Shelf.VEHICLE))
    sheets = [library().get(Sheet, name) for name in names]
    return [
        each.name
        for each in sheets
        if each.side is Side.FOES and each.can_fly and Trigger.HALF not in each.triggers
    ]


def mixes() -> Iterator[list[str]]:
    """Five of each kind is the slowest that its kind can be."""
    random = Random(SEED)
    yield from ([name] * 5 for name in flyers())
    yield from (sorted(random.choices(flyers(), k=3 + number % 3)) for number in range(MIXES))
    yield ["Roc", "Wyvern", "Wyvern", "Wyvern"]
    yield ["Dragon", "Sky Armor", "Sky Armor"]
    yield ["Dragon", "Roc", "Spitfire", "Harpy", "Wyvern"]


def row(met: bool, fight: str, figures: str) -> None:
    print(f"{'met' if met else 'MISSED':7}{fight:62} {figures}", flush=True)


def crewed_ships(runs: int) -> None:
    print("A crewed ship: median 10 rounds at most, under 2% unfinished, attack over 50%, idle under 10%")
    for mix in mixes():
        for ship in SHIPS:
            tally = staged([*crewed(ship), *added(mix)], air=True).run(range(runs))
            passengers = [tally.combatants[name] for name in HEROES]
            turns = sum(each.moves.total() for each in passengers)
            attack = sum(each.attacks for each in passengers) / turns
            idle = sum(each.moves[IDLE] for each in passengers) / turns
            rounds, unfinished = tally.rounds_at(0.5), tally.share(tally.unfinished)
            foes = ", ".join(f"{mix.count(name)} {name}" for name in dict.fromkeys(mix))
            row(
                rounds <= 10 and unfinished < 0.02 and attack > 0.5 and idle < 0.1,
                f"{ship}: {foes}",
                f"{rounds:2} rounds, {unfinished:.0%} unfinished, attack {attack:.0%}, idle {idle:.0%}, "
                f"won {won(tally):.0%}",
            )


def gatehouse(runs: int) -> None:
    tally = encounter("Gatehouse").run(range(runs))
    rounds = tally.rounds_at(0.5)
    fight = "Gatehouse: won 80%, median 8 rounds at most"
    row(won(tally) >= 0.8 and rounds <= 8, fight, f"won {won(tally):.0%}, {rounds} rounds")


def escape(runs: int) -> None:
    rehearsal, lasted = encounter("Setzer's Escape"), 0
    flying_late = False

    def watching(state: State, library: Library, who: Combatant, done: Sequence[Action]) -> Action | None:
        nonlocal flying_late
        setzer = next(each for each in state.present.values() if each.name == "Setzer")
        flying_late |= state.turn.round > 10 and setzer.is_up and position(state, setzer) is not None
        return choose(state, library, who, done)

    for number in range(runs):
        flying_late = False
        lasted += bool(won(rehearsal.run(range(number, number + 1), watching)) or flying_late)
    row(lasted >= runs / 2, "Setzer's Escape: won, or flying after round 10, 50%", f"{lasted / runs:.0%}")


def dragon(runs: int) -> None:
    places = {
        "on the ground": encounter("Dragon's Lair"),
        **{f"from the {ship}": staged([*crewed(ship), "add Dragon"], air=True) for ship in SHIPS},
    }
    for place, rehearsal in places.items():
        total, costly = Tally(), 0
        for number in range(runs):
            tally = rehearsal.run(range(number, number + 1))
            costly += any(tally.combatants[name].down for name in HEROES)
            total.add(tally)
        rounds = total.rounds_at(0.5)
        row(
            rounds >= 5 and costly > runs / 2,
            f"The Dragon {place}: 5 rounds, a hero down over 50%",
            f"{rounds} rounds, a hero down {costly / runs:.0%}, won {won(total):.0%}",
        )


@dataclass(frozen=True)
class Land(Action):
    def plan(self, scene: Scene, who: Combatant) -> Plan:
        return Plan(lambda: flight.land(scene, [who]), who)


def landing(state: State, library: Library, who: Combatant, done: Sequence[Action]) -> Action | None:
    if position(state, who) is not None and not done:
        return Land()
    action = choose(state, library, who, done)
    return None if isinstance(action, TakeOff) else action


def never_attacking(state: State, library: Library, who: Combatant, done: Sequence[Action]) -> Action | None:
    """The ship neither spends Position nor seeks it, and the passengers return fire."""
    return None


def climbing(state: State, library: Library, who: Combatant, done: Sequence[Action]) -> Action | None:
    return Climb() if not done and legal.is_legal(state, library, who, Climb()) else None


def diving(state: State, library: Library, who: Combatant, done: Sequence[Action]) -> Action | None:
    """At short range on the most hurt enemy in reach, whatever that costs. With none in reach, it climbs."""
    weapons = (*carrier(state, who).sheet.arms, who.sheet.arms[0])
    enemies = sorted(legal.known_enemies(state, who), key=lambda each: min(each.room))
    for enemy, weapon in product(enemies, weapons) if actions_left(state, who) > 0 else ():
        dive = Attack(weapon=weapon.name, range="short").at([enemy])
        if legal.is_legal(state, library, who, dive):
            return dive
    return climbing(state, library, who, done)


def at_the_helm(move: Chooser) -> Chooser:
    """The party's pilot makes only this move while in the air. Everyone else plays as usual."""

    def chooser(state: State, library: Library, who: Combatant, done: Sequence[Action]) -> Action | None:
        piloting = who.side is Side.PARTY and craft_flown_by(state, who)
        fixed = piloting and (move is landing or position(state, who) is not None)
        return (move if fixed else choose)(state, library, who, done)

    return chooser


def fixed_moves(runs: int) -> None:
    print("No one move beats playing the ladder, by more than the margin of error: the party's wins")
    # A fight that the party wins whatever its pilot does would show nothing.
    fights = {name: encounter(name) for name in ("Setzer's Escape", "Iron Sky")}
    fights["Blackjack: 5 Spitfire"] = staged([*crewed("Blackjack"), "add Spitfire x5"], air=True)
    for ship in SHIPS:
        foes = added(["Dragon", "Sky Armor", "Sky Armor"])
        fights[f"{ship}: 1 Dragon, 2 Sky Armor"] = staged([*crewed(ship), *foes], air=True)
    for name, rehearsal in fights.items():
        ladder = rehearsal.run(range(runs))
        others = {
            move.__name__.replace("_", " "): rehearsal.run(range(runs), at_the_helm(move))
            for move in (landing, never_attacking, diving, climbing)
        }
        met = all(won(each) - won(ladder) <= max(each.margin, ladder.margin) for each in others.values())
        row(
            met,
            name,
            ", ".join(f"{move} {won(each):.0%}" for move, each in ({"ladder": ladder} | others).items()),
        )


def labels(runs: int) -> None:
    print("The encounters' labels")
    for name in library().names(Encounter):
        print(f"{name:17}{label(name, encounter(name).run(range(runs)))}", flush=True)


def report(runs: int = RUNS) -> None:
    """There are many crewed fights, so each gets a quarter of the runs."""
    crewed_ships(max(1, runs // 4))
    for goal in (gatehouse, escape, dragon, fixed_moves, labels):
        goal(runs)
