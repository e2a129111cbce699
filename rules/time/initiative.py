"""Rolling initiative, and setting the order by hand."""

from collections.abc import Iterable

from rules.dice.pool import Die, Part, Pool, RollName, total
from rules.games import parts
from rules.refusal import Refusal
from rules.scene.rolling import roll
from rules.scene.scene import Scene
from rules.sheets.values import Attribute
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import craft_flown_by
from rules.state.state import State


def initiative_pool(state: State, who: Combatant) -> tuple[int, Pool]:
    """The base score, and the roll that is added to it."""
    wits = parts.attribute(who, Attribute.INTUITION)
    if who.sheet.is_dreadnought:
        base = total(parts.attribute(who, Attribute.AGILITY) + wits)
        return base, Pool(RollName.INITIATIVE, who.id, (Part("die", 1),), Die.FACE)
    dice = parts.attribute(who, Attribute.REACTION) + wits
    craft = craft_flown_by(state, who)
    maneuver = parts.modifier("Maneuver", craft.sheet.maneuver) if craft else ()
    return total(dice), Pool(RollName.INITIATIVE, who.id, dice + maneuver)


def roll_missing(scene: Scene, among: Iterable[Combatant]) -> None:
    """Give a score to those who are up and have none. A group shares one roll."""
    state, rolled = scene.state, dict[int, int]()
    scores = state.initiative.scores
    for who in among:
        if who.id in scores or who.id in rolled or not (who.is_up and order.takes_turns(who)):
            continue
        members = order.group_of(state, who)
        score = next((scores[each.id] for each in members if each.id in scores), None)
        if score is None:
            base, pool = initiative_pool(state, who)
            score = base + roll(scene, pool).result
        for each in members:
            rolled[each.id] = score
    if rolled:
        scene.change_initiative(scores=scores | rolled)


def roll_again(scene: Scene) -> None:
    kept = scene.state.initiative
    scene.change_initiative(scores={who: score for who, score in kept.scores.items() if who in kept.pinned})
    roll_missing(scene, scene.state.present.values())


def set_score(scene: Scene, who: Combatant, score: int, *, keep: bool) -> None:
    if scene.state.between_fights:
        raise Refusal("there is no fight; open one with fight NAME")
    if not order.takes_turns(who):
        raise Refusal(f"{who.name} has no crew and acts through its pilot; set the pilot's initiative")
    present = scene.state.initiative
    members = order.sharing_turn(scene.state, who)
    pinned = present.pinned | members if keep else present.pinned - members
    scene.change_initiative(scores=present.scores | dict.fromkeys(members, score), pinned=pinned)
    scene.tell(Kind.SET, who, what=f"initiative {score}{', kept' if keep else ''}")


def move(scene: Scene, who: Combatant, beside: Combatant, *, after: bool, keep: bool) -> None:
    """Give `who` the score of `beside`, and settle the tie between them for the rest of the fight."""
    state = scene.state
    who, beside = (order.leader(order.group_of(state, each)) for each in (who, beside))
    score = order.initiative(state, beside)
    if who.id == beside.id:
        raise Refusal(f"{who.name} cannot move beside itself")
    if score is None:
        raise Refusal(f"{beside.name} has no initiative")
    set_score(scene, who, score + who.wound_penalty, keep=keep or who.id in state.initiative.pinned)
    if keep:
        set_score(scene, beside, score + beside.wound_penalty, keep=True)
    state = scene.state
    tied = [each for each in order.leaders(state) if order.initiative(state, each) == score]
    places = sorted(order.tie_break(state, each) for each in tied)
    tied = [each for each in tied if each.id != who.id]
    tied.insert([each.id for each in tied].index(beside.id) + after, who)
    ties = {
        member.id: place
        for each, place in zip(tied, places, strict=True)
        for member in order.group_of(state, each)
    }
    scene.change_initiative(ties=state.initiative.ties | ties)
    scene.tell(Kind.SET, who, what=f"{'after' if after else 'before'} {beside.name}")
