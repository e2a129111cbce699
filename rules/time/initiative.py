"""Rolling initiative, and setting the order by hand."""

from collections.abc import Iterable

from rules.dice.pool import Pool
from rules.games.game import Roller
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.refusal import Refusal
from rules.scene.rolling import roll_together
from rules.scene.scene import Scene
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import craft_flown_by
from rules.state.state import State
from rules.time import ties


def initiative_pool(state: State, who: Combatant) -> tuple[int, Pool]:
    """The base score, and the roll that is added to it. Wounds come off the score, not the dice."""
    craft = craft_flown_by(state, who)
    return _initiative(who.unhurt, who.id, craft.sheet.maneuver if craft else 0)


@remembered
def _initiative(stats: Stats, who: int, maneuver: int) -> tuple[int, Pool]:
    return stats.game.initiative(Roller(stats, who), maneuver)


def roll_missing(scene: Scene, among: Iterable[Combatant]) -> None:
    """Give a score to those who are up and have none. A group shares one roll."""
    state, scores = scene.state, scene.state.initiative.scores
    lacking = [who for who in among if who.id not in scores and who.is_up and order.takes_turns(who)]
    if not lacking:
        return
    shared = {who.seat.group or who.id: scores[who.id] for who in state.present.values() if who.id in scores}
    rolling: dict[int, tuple[int, Pool]] = {}
    for who in lacking:
        if (key := who.seat.group or who.id) not in shared and key not in rolling:
            rolling[key] = initiative_pool(state, who)
    rolled = roll_together(scene, [pool for _, pool in rolling.values()])
    for (key, (base, _)), score in zip(rolling.items(), rolled, strict=True):
        shared[key] = base + score.hits
    keys = {who.seat.group or who.id for who in lacking}
    given = {
        who.id: shared[key] for who in state.present.values() if (key := who.seat.group or who.id) in keys
    }
    scene.change_initiative(scores=scores | given)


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


def adjust(scene: Scene, who: Combatant, points: int, *, keep: bool) -> None:
    present = scene.state.initiative
    if who.id not in present.scores and order.takes_turns(who):
        raise Refusal(f"{who.name} has no score to adjust yet; a number without a sign sets one")
    set_score(scene, who, present.scores.get(who.id, 0) + points, keep=keep or who.id in present.pinned)


def move(scene: Scene, who: Combatant, beside: Combatant, *, after: bool, keep: bool) -> None:
    """Give `who` the score of `beside`, and settle the tie between them for the rest of the fight."""
    state = scene.state
    who, beside = (order.leader(order.group_of(state, each)) for each in (who, beside))
    score = order.initiative(state, beside)
    if who.id == beside.id:
        raise Refusal(f"{who.name} cannot move beside itself")
    if score is None:
        raise Refusal(f"{beside.name} has no initiative")
    set_score(scene, who, score + order.slowed_by(state, who), keep=keep or who.id in state.initiative.pinned)
    if keep:
        set_score(scene, beside, score + order.slowed_by(state, beside), keep=True)
    state = scene.state
    tied = [each for each in order.leaders(state) if order.initiative(state, each) == score]
    tied = [each for each in tied if each.id != who.id]
    tied.insert([each.id for each in tied].index(beside.id) + after, who)
    ties.share_out(scene, tied)
    scene.tell(Kind.SET, who, what=f"{'after' if after else 'before'} {beside.name}")
