"""What must hold in every state that random play reaches."""

from collections import Counter
from random import Random

import pytest

from rules import legal, play
from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.checks import Trap
from rules.actions.climb import Assist, Climb
from rules.actions.keying import Key
from rules.actions.strike import Strike
from rules.actions.summoning import Summon
from rules.actions.using import Use
from rules.dice.dice import Dice
from rules.games.game import Force
from rules.profile import profile
from rules.reach import reach
from rules.record import cached
from rules.scene.forecast import Measure
from rules.scene.listeners import Log
from rules.sheets.items import ArmorRating
from rules.sheets.sheet import Sheet
from rules.sheets.values import Damage
from rules.state import ladder
from rules.state.combatant import Combatant, Seat
from rules.state.events import Kind, Why
from tests.random_play import EVERY_LINE, PARTY, play_randomly
from tests.rules.arena import KIT, library
from tests.table import Table

SEEDS, LINES_EACH = 6, 250
CACHED = [name for name, value in vars(Combatant).items() if isinstance(value, cached)]


def assert_fresh(who):
    """Reading every cached value also leaves them all there for the next copy to inherit."""
    fresh = Combatant(**{name: getattr(who, name) for name in Combatant.model_fields})
    for name in CACHED:
        kept, worked_out = getattr(who, name), getattr(fresh, name)
        if name in ("stats", "unhurt"):
            kept, worked_out = (
                {k: v for k, v in vars(each).items() if k[0] != "_"} for each in (kept, worked_out)
            )
            kept["effects"], worked_out["effects"] = (
                [e.signature for e in each["effects"]] for each in (kept, worked_out)
            )
        assert kept == worked_out, name


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    """Each line that changed something, with the states before and after it."""
    folder, found = tmp_path_factory.mktemp("random"), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKYRUNE_HOME", str(folder))
        for seed in range(SEEDS):
            table = Table(folder / f"{seed}.skyrune", [KIT], seed)
            table.history.batching = True
            before = table(*PARTY, "add Wyvern x2", "add Guard x2 group", "start air").state
            for line in play_randomly(table, Random(seed), LINES_EACH, EVERY_LINE):
                for who in table.state.present.values():
                    for name in CACHED:
                        getattr(who, name)
                if table.state is not before:
                    found.append((line, before, table.state))
                before = table.state
            table.history.close()
    return found


def some(steps, count):
    """Combatants who can act, each in its state."""
    able = [(state, who) for *_, state in steps for who in state.present.values() if who.can_act]
    return Random(0).sample(able, count)


def scene_in(state, *, overruled=False):
    return play.open_scene(state, library(), Dice("0"), Log(), overruled=overruled)


def played(state, who, action, *, overruled=False):
    scene = scene_in(state, overruled=overruled)
    play.play(scene, action, [who])
    play.close(scene)
    return scene


def test_cached_values_equal_those_of_a_fresh_copy(steps):
    assert len(CACHED) > 5
    for who in {id(who): who for *_, state in steps for who in state.present.values()}.values():
        assert_fresh(who)


def test_every_state_is_sound(steps):
    for line, _, state in steps:
        present = state.present.values()
        assert len({who.seat.number for who in present}) == len(present), line
        assert state.turn.actor is None or state.actor, line
        holds = {
            each.id for who in (*present, *state.absent.values()) for each in who.conditions if each.holds
        }
        for who in present:
            assert (
                min(who.stun, who.aggravated, who.physical - who.aggravated, who.gil or 0, who.xp or 0) >= 0
            ), line
            assert all(count > 0 for count in who.items.values()), line
            assert who.seat.position is None or (who.is_up and 0 <= who.seat.position <= 10), line
            assert who.seat.aboard is None or (ladder.craft_of(state, who) and who.seat.position is None), (
                line
            )
            assert {each.held_by for each in who.conditions} - {None} <= holds, line
            names = Counter(each.name for each in who.effects if not each.stacks)
            assert set(names.values()) <= {1}, line


def test_the_dead_stay_dead_and_heroes_keep_their_numbers(steps):
    corrections = ("undo", "redo", "amend", "edge", "retract", "rewind", "restore")
    for line, before, after in steps:
        for was in () if line.startswith(corrections) else before.present.values():
            now = after.find(was.id) or was
            raises = line.startswith(("revive", "auto")) or "Plume" in line
            assert was.status != "dead" or now.status == "dead" or raises, line
            assert not (was.is_hero and now.is_hero) or was.seat.number == now.seat.number, line


def test_every_legal_action_can_be_foreseen_and_played(steps):
    verbs, random = Counter(), Random(0)
    for state, who in some(steps, 60):
        actions = legal.legal_actions(state, library(), who)
        for action in {
            (each.verb, random.randrange(3)): each for each in random.sample(actions, len(actions))
        }.values():
            scene = scene_in(state)
            play.foresee(scene, action, [who])
            assert scene.state is state
            assert played(state, who, action).events
            verbs[action.verb] += 1
    assert verbs.keys() >= {"attack", "cast", "climb", "use", "key", "flee"}


def with_dummy(state):
    """With someone unarmed, whom any attack may be overruled to reach."""
    sheet, seat = Sheet(name="Dummy"), Seat(number=999)
    dummy = Combatant(
        id=10**6, name="Dummy", sheet=sheet, rules=state.rules, seat=seat, fight=state.world.fight
    )
    return state._replace(present={**state.present, dummy.id: dummy}), dummy


def first_roll(scene, name, who=None):
    made = next(roll for roll in scene.rolls if roll.name == name and who in (None, roll.who))
    return made.pool, made.difficulty


def test_the_sheets_pools_are_those_that_its_actions_roll(steps):
    checked = Counter()
    for state, who in some(steps, 150):
        shown, (state, dummy) = profile(state, who), with_dummy(state)
        flyer = ladder.carrier(state, who)
        grounded = state._replace(present={**state.present, flyer.id: flyer.seated(position=None)})
        dummy_blows = [(shown.defend_melee, Attack()), (shown.defend_ranged, Attack(weapon="Test Bow"))]
        rolls = [(each.pool, Attack(weapon=each.weapon.name).at([dummy])) for each in shown.weapons]
        rolls += [
            (each.keying, Key(each.rune.name)) for each in shown.runes if not who.rune(each.rune.name).on
        ]
        rolls += [
            (shown.strike, Strike(rune=each.rune.name).at([dummy]))
            for each in shown.runes
            if each.rune.damage
        ]
        for each in shown.spells[:2]:
            rolls += [(pool, Cast(spell=each.spell.name).at([dummy])) for pool in (shown.cast, shown.drain)]
        rolls += [
            (each.pool, Use(thing=each.ability.name).at([dummy])) for each in shown.abilities if each.pool
        ]
        rolls += [(shown.summon, Summon("Wisp"))] if shown.summon else []
        steered = ladder.steering(state, flyer)
        rolls += [(shown.assist, Assist())] if shown.assist and steered else []
        for pool, action in rolls:
            scene = played(grounded, grounded.present[who.id], action, overruled=True)
            assert first_roll(scene, pool.name) == (pool.size, pool.difficulty), (who.name, action)
            checked[action.verb] += 1
        for pool, blow in dummy_blows if shown.defend_melee and not shown.defend_melee.difficulty else ():
            scene = played(grounded, dummy, blow.at([who]), overruled=True)
            assert first_roll(scene, "defend") == (pool.size, None), (who.name, blow)
            checked["defend"] += 1
        if shown.climb and steered and flyer.seat.position is not None and who.id in (flyer.id, steered.id):
            assert first_roll(played(state, who, Climb(), overruled=True), "hits")[0] == shown.climb.size
            checked["climb"] += 1
        for kind, pool in shown.resist.items():
            force = (
                Force(Damage.parse(f"1{kind}")) if pool.difficulty else Force(Damage(1), ArmorRating(kind))
            )
            assert first_roll(played(state, who, Trap((who.id,), force)), "resist") == (
                pool.size,
                pool.difficulty,
            )
    assert checked.keys() >= {"attack", "cast", "key", "strike", "summon", "assist", "climb", "defend"}


def usual_attacks(state, who):
    for each in profile(state, who).weapons:
        yield from (Attack(weapon=each.weapon.name), Attack(weapon=each.weapon.name, thrown=True))
    yield Attack(weapon="Bare Hands")
    yield from (Cast(spell=spell.name) for spell in who.sheet.spells if spell.kind.hostile)
    yield from (Strike(rune=known.rune.name) for known in who.sheet.runes if known.rune.damage)


def test_the_ladders_cost_is_what_the_first_possible_attack_pays(steps):
    seen = Counter()
    for state, who in some(steps, 500):
        target = Random(len(seen) + who.id + state.world.last_id).choice(list(state.present.values()))
        if target is who or any(each.held or each.no_casting for each in who.effects):
            continue
        shown, aimed = reach(state, who, target), (each.at([target]) for each in usual_attacks(state, who))
        attack = next((each for each in aimed if legal.is_legal(state, library(), who, each)), None)
        if attack is None:
            # The ladder also counts a rune that is not running yet, and a craft that has nobody at its guns.
            assert not shown.can_attack or who.sheet.runes or who.sheet.is_craft, (who.name, target.name)
            seen["none"] += 1
            continue
        forecast, scene = play.foresee(scene_in(state), attack, [who]), played(state, who, attack)
        assert shown.can_attack, (who.name, target.name, attack)
        assert shown.returns_fire == any(event.kind is Kind.RETURNED_FIRE for event in scene.events)
        assert (shown.cost or 0, shown.crash_risk) == (forecast.of(Measure.COST), forecast.of(Measure.CRASH))
        paid = [event for event in scene.events if event.kind is Kind.POSITION and event.why is Why.ATTACKING]
        assert all(event.against - event.amount == min(event.against, shown.cost) for event in paid)
        seen["paid" if paid else "free"] += 1
    assert min(seen[each] for each in ("none", "paid", "free")) > 5
