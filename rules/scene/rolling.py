"""Making a roll in a scene: typed results, real-dice prompts, Edge and Willpower."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules import limits
from rules.dice import odds
from rules.dice.dice import Answer, Call, OddsDice, RollKey, RollNeeded
from rules.dice.pool import Die, Part, Pool, RollName, beyond_cap
from rules.dice.roll import EdgeUse, Result, Roll, Score
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.events import Kind

_SILENT = Call()
_NO_GLITCH_TOLD = (RollName.INITIATIVE, RollName.MEND, RollName.REROLL, RollName.ADDED)


class _Shown(NamedTuple):
    """What the dice showed. A typed result has no faces."""

    result: Result
    faces: str = ""
    extra_faces: str = ""


def roll(scene: Scene, pool: Pool, *, ask: bool = True) -> Score:
    """Without `ask`, the app rolls it even for one who rolls real dice."""
    if isinstance(scene.dice, OddsDice):
        return scene.dice.draw(pool)
    made = _roll(scene, pool, ask=ask and _rolls_real_dice(scene, pool))
    return Score(made.successes, made.glitch)


def roll_together(scene: Scene, pools: Iterable[Pool]) -> list[Score]:
    """Rolls that do not depend on each other, so that the table can be asked for all of them at once."""
    scores, missing = [], []
    for pool in pools:
        try:
            scores.append(roll(scene, pool))
        except RollNeeded as needed:
            if scene.previewing:
                raise
            missing.append(needed)
    if missing:
        missing[0].together = missing[1:]
        raise missing[0]
    return scores


def is_typed(scene: Scene, pool: Pool) -> bool:
    return _typed(scene, pool) is not None


def is_taken_up(scene: Scene, pool: Pool) -> bool:
    """Offer a roll that its owner need not make. Typing its result takes it up."""
    key = _next_key(scene, pool)
    if key in scene.dice.kept or is_typed(scene, pool):
        return True
    answer = scene.dice.answers.get(key)
    if answer is None and pool.size and _rolls_real_dice(scene, pool):
        needed = _needed(scene, key, adjusted(scene, pool))
        needed.offered = True
        raise needed
    if answer and answer.declined:
        # The next offer to the same defender is a new question.
        scene.rolled[pool.name, pool.who] += 1
    return answer is not None and not answer.declined


def _roll(scene: Scene, pool: Pool, *, ask: bool) -> Roll:
    key, typed = _next_key(scene, pool), _typed(scene, pool)
    pool, answer = adjusted(scene, pool), scene.dice.answers.get(key)
    scene.rolled[pool.name, pool.who] += 1
    scene.rolled_by_name[pool.name] += 1
    made = _as_roll(pool, _shown(scene, key, pool, typed, ask=ask))
    owner = _owner(scene, pool)
    if owner:
        made = _paid_for(scene, owner, made, key, answer)
    if made.glitch and pool.name not in _NO_GLITCH_TOLD:
        scene.tell(_mishap(made), owner, what=pool.name)
    scene.rolls.append(made)
    return made


def _shown(scene: Scene, key: RollKey, pool: Pool, typed: Result | None, *, ask: bool) -> _Shown:
    if typed:
        _check_typed(scene, pool, typed)
        return _Shown(typed)
    earlier = scene.dice.kept.get(key)
    if earlier and earlier.given:
        if pool.size >= earlier.pool:
            return _Shown(_with_added_dice(scene, pool, earlier.given, pool.size - earlier.pool))
        # Nobody knows what the dice that were taken away had shown.
        ask = scene.dice.ask
    answer = scene.dice.answers.get(key)
    if pool.size and (scene.previewing or (ask and not (answer and answer.rolled))):
        raise _needed(scene, key, pool)
    return _Shown(*scene.dice.throw(key, pool))


def _with_added_dice(scene: Scene, pool: Pool, given: Result, dice: int) -> Result:
    if not dice:
        return given
    more = (Part(f"added to {pool.name}", dice),)
    added = replace(pool, name=RollName.ADDED, parts=more, threshold=None, slot=None, willpower=False)
    key, typed = _next_key(scene, added), _typed(scene, added)
    scene.rolled[added.name, added.who] += 1
    scene.rolled_by_name[added.name] += 1
    shown = _shown(scene, key, added, typed, ask=scene.dice.ask)
    scene.rolls.append(_as_roll(added, shown))
    return Result(hits=given.hits + shown.result.hits, glitch=given.glitch and shown.result.glitch)


def _as_roll(pool: Pool, shown: _Shown) -> Roll:
    typed = not shown.faces and pool.size + shown.result.hits > 0
    return Roll(
        name=pool.name,
        who=pool.who,
        pool=pool.size,
        result=shown.result.hits + pool.willpower,
        parts=pool.parts,
        die=pool.die,
        faces=shown.faces,
        extra_faces=shown.extra_faces,
        difficulty=pool.difficulty,
        difficulty_parts=pool.difficulty_parts,
        threshold=pool.threshold,
        glitch=shown.result.glitch and _can_glitch(pool),
        typed=typed,
        given=shown.result if typed else None,
        edge=EdgeUse.DICE if pool.edge else None,
        willpower=pool.willpower,
        ones_cancel=pool.ones_cancel,
    )


def _can_glitch(pool: Pool) -> bool:
    return pool.ones_cancel and pool.botches and not pool.willpower


def _mishap(made: Roll) -> Kind:
    if made.die is Die.D10:
        return Kind.BOTCH
    return Kind.CRITICAL_GLITCH if made.critical else Kind.GLITCH


def _paid_for(scene: Scene, owner: Combatant, made: Roll, key: RollKey, answer: Answer | None) -> Roll:
    """Spend the Edge and Willpower that went into a roll, or that improve it afterwards."""
    if scene.log:
        scene.log.mention(owner)
    if made.edge:
        spend_edge(scene, owner, "more dice")
    if made.willpower:
        _spend_willpower(scene, owner)
    if answer and answer.edge in (EdgeUse.REROLL, EdgeUse.NEGATE):
        return _second_chance(scene, owner, made, key, answer.edge)
    return made


def _owner(scene: Scene, pool: Pool) -> Combatant | None:
    return None if pool.who is None else scene.state.find(pool.who)


def _needed(scene: Scene, key: RollKey, pool: Pool) -> RollNeeded:
    owner = _owner(scene, pool)
    needed = RollNeeded(key, pool, owner.name if owner else "", 0, scene.rolls)
    needed.events = scene.events
    if owner is None or pool.name is RollName.ADDED:
        return needed
    if pool.die is Die.D6 and not pool.edge:
        needed.edge_left = owner.edge
    if pool.die is Die.D10 and not (pool.willpower or pool.unaided or owner.id in scene.state.turn.willed):
        needed.willpower_left = owner.willpower
    return needed


def adjusted(scene: Scene, pool: Pool) -> Pool:
    """The pool with what the command adds to it: dice, difficulty, Edge and Willpower."""
    call = scene.dice.calls.get(pool.name, _SILENT)
    answer = scene.dice.answers.get(_next_key(scene, pool)) if scene.dice.answers else None
    if answer and (answer.edge is EdgeUse.DICE or answer.willpower):
        edge = call.edge or answer.edge is EdgeUse.DICE
        call = replace(call, edge=edge, willpower=call.willpower or answer.willpower)
    if call is not _SILENT and pool.die is not Die.FACE:
        pool = _aided(scene, pool, call)
    if pool.size > limits.DICE:
        raise Refusal(f"a pool has at most {limits.DICE} dice, not {pool.size}")
    return pool


def _aided(scene: Scene, pool: Pool, call: Call) -> Pool:
    owner, edge = _owner(scene, pool), call.edge
    if pool.unaided and (call.dice > 0 or call.difficulty < 0 or call.willpower):
        scene.forbid("this roll takes no bonuses and no Willpower")
    if (edge or call.willpower) and owner is None:
        raise Refusal(f"the {pool.name} roll is nobody's, so nothing can be spent on it")
    if edge and pool.die is not Die.D6:
        raise Refusal("Edge is for d6 tests; a d10 test takes willpower")
    if (call.willpower or call.difficulty) and pool.die is not Die.D10:
        raise Refusal("willpower and difficulty are for d10 tests")
    parts, difficulty = pool.parts, pool.difficulty_parts
    if call.dice:
        parts += (Part("by hand", call.dice),)
    if call.difficulty:
        difficulty += (Part("by hand", call.difficulty),)
    if edge and owner:
        if not owner.edge and not scene.overruled:
            scene.forbid(f"{owner.name} has no Edge left")
        parts += (Part("Edge", owner.attribute(Attribute.EDGE)),)
    return replace(pool, parts=parts, difficulty_parts=difficulty, edge=edge, willpower=call.willpower)


def spread(scene: Scene, pool: Pool | None) -> odds.Spread:
    """The odds of each result of a pool that has not been rolled yet."""
    if pool is None:
        return odds.certain(0)
    result, pool = _typed(scene, pool), adjusted(scene, pool)
    if result:
        _check_typed(scene, pool, result)
        return odds.certain(max(0, result.hits + pool.willpower - beyond_cap(pool.difficulty)))
    return plain_spread(pool)


def plain_spread(pool: Pool) -> odds.Spread:
    """The odds of a pool as it stands, whatever a command may say of it."""
    if pool.difficulty is not None:
        return odds.d10(pool.size, pool.difficulty, pool.ones_cancel, int(pool.willpower))
    return odds.d6(pool.size, pool.edge)


def glitch_spread(scene: Scene, pool: Pool) -> odds.Spread:
    """The odds of each result coming with a glitch, or with a botch."""
    result, pool = _typed(scene, pool), adjusted(scene, pool)
    if not _can_glitch(pool):
        return ()
    if result:
        return odds.certain(result.hits) if result.glitch else ()
    if pool.difficulty is not None:
        return (odds.botch(pool.size, pool.difficulty),)
    return odds.d6_glitches(pool.size, pool.edge)


def spend_edge(scene: Scene, who: Combatant, use: str) -> None:
    who = scene.now(who)
    if not who.edge:
        scene.forbid(f"{who.name} has no Edge left")
    scene.tell(Kind.EDGE, who, what=use)
    scene.change(who, edge_spent=who.edge_spent + bool(who.edge))


def _spend_willpower(scene: Scene, who: Combatant) -> None:
    turn = scene.state.turn
    if not who.willpower:
        scene.forbid(f"{who.name} has no Willpower left")
    if who.id in turn.willed:
        scene.forbid(f"{who.name} has already spent Willpower this round")
    if turn.round:
        scene.change_turn(willed=turn.willed | {who.id})
    lose_willpower(scene, who, 1)


def lose_willpower(scene: Scene, who: Combatant, points: int) -> None:
    who = scene.now(who)
    points = min(points, who.willpower)
    scene.tell(Kind.WILLPOWER_LOST, who, amount=points)
    scene.change(who, willpower_spent=who.willpower_spent + points)


def _second_chance(scene: Scene, owner: Combatant, made: Roll, key: RollKey, use: EdgeUse) -> Roll:
    if made.die is not Die.D6:
        raise Refusal("Edge is for d6 tests")
    if made.edge:
        scene.forbid("only one point of Edge may be spent on a test")
    if use is EdgeUse.NEGATE:
        if not made.glitch:
            return made
        spend_edge(scene, owner, "cancel a glitch")
        return made.but(glitch=False, edge=use)
    spend_edge(scene, owner, "roll again")
    missed = Part(f"missed on {key.name}", max(0, made.pool - made.result))
    pool = Pool(RollName.REROLL, owner.id, (missed,))
    again = _roll(scene, pool, ask=_rolls_real_dice(scene, pool))
    return made.but(result=made.result + again.result, extra_faces=again.faces, edge=use)


def _next_key(scene: Scene, pool: Pool) -> RollKey:
    return RollKey(pool.name, pool.who, scene.rolled.get((pool.name, pool.who), 0))


def _typed(scene: Scene, pool: Pool) -> Result | None:
    dice = scene.dice
    if not dice.calls and not dice.answers:
        return None
    key = _next_key(scene, pool)
    answer, earlier = dice.answers.get(key), dice.kept.get(key)
    answered = answer.result if answer else None
    if earlier:
        return answered
    slot = scene.rolled_by_name[pool.name] if pool.slot is None else pool.slot
    return dice.calls.get(pool.name, _SILENT).result(slot) or answered


def _rolls_real_dice(scene: Scene, pool: Pool) -> bool:
    owner = _owner(scene, pool) if scene.dice.ask else None
    return owner is not None and (owner.sheet.real_dice or owner.side in scene.state.world.real_dice)


def _check_typed(scene: Scene, pool: Pool, result: Result) -> None:
    if pool.die is Die.FACE:
        if not 1 <= result.hits <= 10:
            raise Refusal(f"{pool.name} is one d10, so it shows 1 to 10, not {result.hits}")
    elif pool.die is Die.D10 and result.glitch and result.hits:
        raise Refusal("a d10 roll has no glitch; write its successes, or botch")
    elif result.glitch and not pool.botches:
        raise Refusal(f"a {pool.name} roll never botches; write 0")
    elif result.hits > pool.size and not pool.edge:
        scene.forbid(f"{pool.name}={result.hits} is more than the {pool.size} dice rolled")
