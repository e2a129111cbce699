"""Making a roll in a scene: typed results, real-dice prompts, Edge and Willpower."""

from dataclasses import replace

from rules import limits
from rules.dice import odds
from rules.dice.dice import Call, RollKey, RollNeeded
from rules.dice.pool import Die, Part, Pool, RollName, beyond_cap
from rules.dice.roll import EdgeUse, Result, Roll
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.events import Kind

_SILENT = Call()


def roll(scene: Scene, pool: Pool) -> Roll:
    key, result = _next_key(scene, pool), _typed(scene, pool)
    pool, answer = adjusted(scene, pool), scene.dice.answers.get(key)
    owner = None if pool.who is None else scene.state.find(pool.who)
    scene.rolled[pool.name, pool.who] += 1
    scene.rolled_by_name[pool.name] += 1
    faces = extra_faces = ""
    if result:
        _check_typed(scene, pool, result)
    else:
        if pool.size and (scene.foresee or (_asks(scene, owner) and not (answer and answer.rolled))):
            edge_left = owner.edge if owner and pool.die is Die.D6 and not pool.edge else 0
            raise RollNeeded(key, pool, owner.name if owner else "", edge_left, scene.rolls)
        result, faces, extra_faces = scene.dice.throw(key, pool)
    if owner:
        scene.mention(owner)
    made = Roll(
        name=pool.name,
        who=pool.who,
        pool=pool.size,
        result=result.hits + pool.willpower,
        parts=pool.parts,
        die=pool.die,
        faces=faces,
        extra_faces=extra_faces,
        difficulty=pool.difficulty,
        difficulty_parts=pool.difficulty_parts,
        threshold=pool.threshold,
        glitch=result.glitch and pool.ones_cancel and not pool.willpower,
        typed=not faces and pool.size + result.hits > 0,
        edge=EdgeUse.DICE if pool.edge else None,
        willpower=pool.willpower,
        ones_cancel=pool.ones_cancel,
    )
    if owner and pool.edge:
        spend_edge(scene, owner, "more dice")
    if owner and pool.willpower:
        _spend_willpower(scene, owner)
    if owner and answer and answer.edge in (EdgeUse.REROLL, EdgeUse.NEGATE):
        made = _second_chance(scene, owner, made, key, answer.edge)
    if made.glitch and pool.name not in (RollName.INITIATIVE, RollName.MEND, RollName.REROLL):
        kind = Kind.BOTCH if made.die is Die.D10 else Kind.CRITICAL_GLITCH if made.critical else Kind.GLITCH
        scene.tell(kind, owner, what=pool.name)
    scene.rolls.append(made)
    return made


def adjusted(scene: Scene, pool: Pool) -> Pool:
    """The pool with what the command adds to it: dice, difficulty, Edge and Willpower."""
    call = scene.dice.calls.get(pool.name, _SILENT)
    answer = scene.dice.answers.get(_next_key(scene, pool)) if scene.dice.answers else None
    edge = call.edge or bool(answer and answer.edge is EdgeUse.DICE)
    if (call is not _SILENT or edge) and pool.die is not Die.FACE:
        pool = _aided(scene, pool, call, edge)
    if pool.size > limits.DICE:
        raise Refusal(f"a pool has at most {limits.DICE} dice, not {pool.size}")
    return pool


def _aided(scene: Scene, pool: Pool, call: Call, edge: bool) -> Pool:
    owner = None if pool.who is None else scene.state.find(pool.who)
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
        _need_edge(scene, owner)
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
    if pool.difficulty is not None:
        return odds.d10(pool.size, pool.difficulty, pool.ones_cancel, int(pool.willpower))
    return odds.d6(pool.size, pool.edge)


def glitch_spread(scene: Scene, pool: Pool) -> odds.Spread:
    """The odds of each result coming with a glitch, or with a botch."""
    result, pool = _typed(scene, pool), adjusted(scene, pool)
    if pool.willpower or not pool.ones_cancel:
        return ()
    if result:
        return odds.certain(result.hits) if result.glitch else ()
    if pool.difficulty is not None:
        return (odds.botch(pool.size, pool.difficulty),)
    return odds.d6_glitches(pool.size, pool.edge)


def _need_edge(scene: Scene, who: Combatant) -> None:
    if not who.edge and not scene.overruled:
        scene.forbid(f"{who.name} has no Edge left")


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
    again = roll(scene, Pool(RollName.REROLL, owner.id, (missed,)))
    return made.but(result=made.result + again.result, extra_faces=again.faces, edge=use)


def _next_key(scene: Scene, pool: Pool) -> RollKey:
    return RollKey(pool.name, pool.who, scene.rolled.get((pool.name, pool.who), 0))


def _typed(scene: Scene, pool: Pool) -> Result | None:
    dice = scene.dice
    if not dice.calls and not dice.answers:
        return None
    slot = scene.rolled_by_name[pool.name] if pool.slot is None else pool.slot
    answer = dice.answers.get(_next_key(scene, pool))
    return dice.calls.get(pool.name, _SILENT).result(slot) or (answer.result if answer else None)


def _asks(scene: Scene, owner: Combatant | None) -> bool:
    if not scene.dice.ask or owner is None:
        return False
    return owner.sheet.real_dice or owner.side in scene.state.world.real_dice


def _check_typed(scene: Scene, pool: Pool, result: Result) -> None:
    if pool.die is Die.FACE:
        if not 1 <= result.hits <= 10:
            raise Refusal(f"{pool.name} is one d10, so it shows 1 to 10, not {result.hits}")
    elif pool.die is Die.D10 and result.glitch and result.hits:
        raise Refusal("a d10 roll has no glitch; write its successes, or botch")
    elif result.hits > pool.size and not pool.edge:
        scene.forbid(f"{pool.name}={result.hits} is more than the {pool.size} dice rolled")
