"""Each rule's preview, real dice, amendment and retraction agree with simply playing it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from math import prod

import pytest

from app.language import roll_options
from app.language.context import Context
from app.language.parsing import parse
from app.language.performing import perform
from rules import play
from rules.dice import odds
from rules.dice.dice import Dice
from rules.dice.roll import Result
from rules.scene.forecast import Measure
from rules.scene.listeners import Log
from rules.state.events import Kind
from tests.rules.arena import KIT
from tests.rules.cases import CASES, CERTAIN, LINE_UP
from tests.table import Table

EVERY = CASES | {name: (*case, "") for name, case in CERTAIN.items()}


@pytest.fixture(scope="module")
def lined_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKYRUNE_HOME", str(folder))
        table = Table(folder / "cases.skyrune", [KIT])
        table.history.batching = True
        table(*LINE_UP)
    yield table, table.history.head
    table.history.close()


@pytest.fixture
def table(lined_up):
    table, entry = lined_up
    table.session.cancel()
    return table(f"rewind {entry}") if table.history.head > entry else table


@dataclass(frozen=True)
class Branching(Dice):
    """Dice that fall as a path says. `forks` gathers the chances of each roll's results."""

    path: tuple[int, ...] = ()
    forks: list = field(default_factory=list)
    glitches: bool = False

    def throw(self, key, pool):
        if pool.difficulty is None:
            hits, glitched = odds.d6(pool.size), odds.d6_glitches(pool.size)
        else:
            hits, glitched = odds.d10(pool.size, pool.difficulty), (odds.botch(pool.size, pool.difficulty),)
        if key.name == "landing":
            hits = (1.0,)  # No figure depends on it.
        glitched = glitched if self.glitches and key.name == "hits" else ()
        results = [
            (Result(hits=count, glitch=glitch), chance)
            for count, (whole, part) in enumerate(zip_longest(hits, glitched, fillvalue=0))
            for glitch, chance in ((False, whole - part), (True, part))
            if chance > 1e-12
        ]
        self.forks.append([chance for _, chance in results])
        choice = self.path[len(self.forks) - 1] if len(self.forks) <= len(self.path) else 0
        return results[choice][0], "0" * pool.size, ""


def every_outcome(table, line, *, glitches):
    """Each way in which the command can go, with its chance."""
    command, library, state = parse(line), table.session.library, table.state
    dice = Branching("", roll_options.read(command.rolls, command.verb.rolls[0]), glitches=glitches)
    context = Context(play.open_scene(state, library, replace(dice, forks=[])))
    perform(context, command)
    paths = [()]
    while paths:
        path, forks = paths.pop(), []
        scene = play.open_scene(state, library, replace(dice, path=path, forks=forks), Log())
        play.play(scene, context.action, context.actors)
        taken = path + (0,) * (len(forks) - len(path))
        for depth in range(len(path), len(forks)):
            paths += [(*taken[:depth], choice) for choice in range(1, len(forks[depth]))]
        yield scene, prod(fork[choice] for fork, choice in zip(forks, taken, strict=True))


def events(scene, kind, who):
    return [event for event in scene.events if event.kind is kind and who in (None, event.who)]


def amount(kind):
    return lambda scene, who: sum(
        each.damage.amount for each in events(scene, kind, who) if each.damage and not each.what
    )


def happens(kind):
    return lambda scene, who: bool(events(scene, kind, who))


def climber(scene):
    return scene.state.present[events(scene, Kind.CLIMBED, None)[0].who]


def assistance(state):
    return sum(who.seat.assisted for who in state.present.values())


READINGS = {
    Measure.HIT: happens(Kind.HIT),
    Measure.DAMAGE: amount(Kind.HURT),
    Measure.LEVELS: amount(Kind.HURT),
    Measure.DRAIN: amount(Kind.DRAINED),
    Measure.HEALING: amount(Kind.HEALED),
    Measure.DROP: lambda scene, who: not scene.state.present[who].is_up,
    Measure.FELLS: happens(Kind.CRASHED),
    Measure.CRASH: happens(Kind.CRASHED),
    Measure.CONDITION: happens(Kind.GAINED),
    Measure.CURE: happens(Kind.LOST),
    Measure.STABILISING: happens(Kind.STABILISED),
    Measure.BOTCH: happens(Kind.BOTCH),
    Measure.GLITCH: lambda scene, _: scene.rolls[0].glitch,
    Measure.CLIMB: lambda scene, _: climber(scene).seat.position or 0,
    Measure.ASSISTANCE: lambda scene, _: assistance(scene.state) - assistance(scene.began),
}


@pytest.mark.parametrize("name", CASES)
def test_the_preview_is_the_exact_odds_of_playing_it(table, name):
    first, line, measures = CASES[name]
    forecast = table(first).forecast(line)
    given = {figure.measure for figure in forecast.figures}
    assert set(measures.split()) <= given
    outcomes = list(every_outcome(table, line, glitches=bool(given & {Measure.BOTCH, Measure.GLITCH})))
    assert sum(chance for _, chance in outcomes) == pytest.approx(1)
    for figure in forecast.figures:
        if read := READINGS.get(figure.measure):
            mean = sum(read(scene, figure.about) * chance for scene, chance in outcomes)
            assert figure.value == pytest.approx(mean, abs=1e-6), figure.measure
    rolled = {
        (roll.name, roll.who, roll.pool, roll.difficulty) for scene, _ in outcomes for roll in scene.rolls
    }
    assert {(pool.name, pool.who, pool.size, pool.difficulty) for pool in forecast.pools} <= rolled


def combatants(table):
    """A service that is not held may be listed at 0, and a round in which a rune struck counts anyway."""
    return {
        who.name: who.model_dump(exclude={"runes": {"__all__": {"struck"}}})
        | {"purchased": +Counter(who.purchased), "conditions": set(map(repr, who.conditions))}
        | {"sheet": who.sheet}
        for who in table.state.present.values()
    }


@pytest.mark.parametrize("name", [*CASES, "a chain"])
def test_real_dice_give_what_the_apps_dice_gave(table, name):
    first, line, _ = EVERY[name]
    session = table(first, "dice party,foes real").session
    expected, rolls = (
        combatants(table(line)),
        [roll for roll in table.history.latest().rolls if not roll.typed],
    )
    hits = [roll.result for roll in table.rolls("hits")]
    table("undo")
    session.play(line, ask=True)
    while session.questions:
        question = session.questions[0]
        made = next((roll for roll in rolls if (roll.name, roll.who) == question.key[:2]), None)
        if question.optional:
            assert made is None
            session.decline(question)
        else:
            assert (made.pool, made.difficulty) == (question.pool.size, question.pool.difficulty)
            rolls.remove(made)
            session.answer(question, Result(hits=made.result, glitch=made.glitch))
    assert combatants(table) == expected
    assert [roll for roll in rolls if roll.pool and hits != [0]] == []


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "hits=" not in case[1]])
def test_amending_a_roll_gives_what_typing_it_would_have(table, name):
    first, line, _ = CASES[name]
    rolls = Counter(pool.name for pool in table(first).forecast(line).pools)
    lead, *rest = rolls
    typed = [f"{each}={','.join('1' * rolls[each])}" for each in rest if f"{each}=" not in line]
    line, others = f"{line} {' '.join(typed)} landing=0,0,0 crash=0", ",0" * (rolls[lead] - 1)
    expected = combatants(table(f"{line} {lead}=2{others} !"))
    table("undo", f"{line} {lead}=0{others} !", f"amend {lead}=2{others}")
    assert combatants(table) == expected


@pytest.mark.parametrize("name", EVERY)
def test_retracting_gives_everything_back(table, name):
    first, line, _ = EVERY[name]
    before = combatants(table(first))
    if name in CASES and "hits=" not in line and table.forecast(line).pools[0].name == "hits":
        line += " hits=3 !"
    entry = table(line).history.head
    assert combatants(table) != before
    assert combatants(table("note later", f"retract {entry}")) == before
