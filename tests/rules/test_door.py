"""The rules' one door: a whole fight through it, and dice drawn straight from their odds."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from rules import legal
from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.climb import Assist, Climb
from rules.actions.using import Use
from rules.campaign import fights, rewards
from rules.dice.dice import Dice, OddsDice, RollNeeded
from rules.dice.pool import Die, Part, Pool, RollName
from rules.state import order
from rules.state.events import Kind
from tests.rules.arena import calls


def crewed(arena):
    arena.make("Kite", kind="vehicle", side="party", body=9, armor=4)
    arena.make("Ada", side="party", reaction=5, pilot=4, gil=0)
    arena.make("Bo", side="party", agility=5, archery=4, weapons="Test Bow", items={"Balm": 1})
    arena.make("Owl", flying=3, unarmed=3, weapons="Test Talons", physical_max=10, gil=11)
    return arena.board("Ada,Bo", "Kite", pilot=True).start(air=True, Owl=14, Bo=11, Ada=8)


def test_a_whole_fight_from_the_first_turn_to_the_loot(arena):
    crewed(arena)
    assert (arena.actor, arena.height("Owl"), arena.height("Kite")) == ("Owl", 7, 5)
    arena.do("Owl", Attack(), "Bo", hits=3, defend=1, resist=1).next_turn()
    assert (arena["Bo"].physical, arena.height("Owl")) == (4 + 2 - 1, 7 - (5 - 2))
    arena.do("Bo", Attack(), "Owl", hits=2, defend=1, resist=1).next_turn()
    assert (arena["Owl"].physical, arena.height("Owl"), arena.height("Kite")) == (5, 3, 5)
    arena.do("Ada", Climb(), hits=4).next_turn().do("Owl", Climb(), hits=1).next_turn()
    assert (arena.state.turn.round, arena.height("Kite"), arena.height("Owl")) == (2, 7, 3)
    arena.do("Bo", Attack(), "Owl", hits=1, defend=0, resist=1, landing=0)
    assert (arena["Owl"].status, arena.height("Kite"), order.winner(arena.state)) == ("dead", 6, "party")
    arena.run(fights.end).run(rewards.loot).do("Bo", Use(thing="Balm"))
    assert (arena["Ada"].gil, arena["Bo"].gil, arena["Bo"].physical, "Owl" in arena) == (6, 5, 0, False)


def test_a_fight_of_legal_actions_chosen_at_random_is_decided(arena):
    random = Random(1)
    crewed(arena)
    for _ in range(400):
        if order.is_decided(arena.state):
            break
        actions = legal.legal_actions(arena.state, arena.library, arena.state.actor)
        arena.do(arena.actor, random.choice([each for each in actions if each.verb != "flee"])).next_turn()
    assert order.is_decided(arena.state)


def test_legal_actions_hold_what_the_rules_allow_and_nothing_else(arena):
    crewed(arena).make("Cy", magic=2, spells=["Zap", "Salve"]).make("Di", side="party")
    arena.run(lambda scene: scene.change(arena["Di"], hidden=True))

    def allowed(name):
        return legal.legal_actions(arena.state, arena.library, arena[name])

    shot, zap = Attack(weapon="Test Bow").at([arena["Owl"]]), Cast(spell="Zap")
    assert [each in allowed("Bo") for each in (Assist(), Climb(), shot)] == [True, False, False]
    assert [each in allowed("Ada") for each in (Assist(), Climb())] == [False, True]
    assert [zap.at([who]) in allowed("Cy") for who in arena.each("Bo,Di,Owl")] == [True, False, False]
    arena.do("Owl", Attack(), "Kite", hits=0)
    assert shot in allowed("Bo")
    arena.hurt("Bo", "19s")
    assert allowed("Bo") == []


class Sweep(Random):
    """Evenly spaced draws, so that each result comes up in exact proportion."""

    def __init__(self, steps):
        super().__init__()
        self.draws = ((step + 0.5) / steps for step in range(steps))

    def random(self):
        return next(self.draws)


def drawn(pool, steps):
    dice = OddsDice("", random=Sweep(steps))
    return Counter(tuple(dice.draw(pool)) for _ in range(steps))


@pytest.mark.parametrize("size", range(5))
def test_d6s_drawn_from_their_odds_fall_as_real_ones_do(size):
    falls = product(range(1, 7), repeat=size)
    expected = Counter((sum(face >= 5 for face in fall), 0 < size <= 2 * fall.count(1)) for fall in falls)
    assert drawn(Pool(RollName.HITS, 1, (Part("dice", size),)), 6**size) == expected


@pytest.mark.parametrize("difficulty", [4, 8, 11])
@pytest.mark.parametrize(("ones_cancel", "botches"), [(True, True), (True, False), (False, True)])
def test_so_do_d10s(difficulty, ones_cancel, botches):
    expected = Counter()
    for fall in product(range(1, 11), repeat=3):
        rolled, ones = sum(face >= min(10, difficulty) for face in fall), fall.count(1) if ones_cancel else 0
        expected[max(0, rolled - ones - max(0, difficulty - 10)), bool(botches and ones and not rolled)] += 1
    dice, base = (Part("dice", 3),), (Part("base", difficulty),)
    pool = Pool(RollName.HITS, 1, dice, Die.D10, base, ones_cancel=ones_cancel, botches=botches)
    assert drawn(pool, 1000) == expected


def test_and_the_one_d10_of_initiative():
    pool = Pool(RollName.INITIATIVE, 1, (Part("die", 1),), Die.FACE)
    assert drawn(pool, 10) == {(face, False): 1 for face in range(1, 11)}


def test_a_roll_that_is_asked_for_says_what_led_to_it(arena):
    arena.make("Ada").make("Bo", real_dice=True)
    with pytest.raises(RollNeeded) as needed:
        arena.do("Ada", Attack(), "Bo", dice=Dice("", calls({"hits": 1}), ask=True))
    assert (needed.value.owner, [event.kind for event in needed.value.events]) == ("Bo", [Kind.ATTACKED])
