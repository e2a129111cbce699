"""Who can be reached, from the ground, the ladder or a deck, and who is exposed by attacking."""

from typing import NamedTuple

from rules.dice.pool import Parts, modifier
from rules.scene.scene import Scene
from rules.state.combatant import GROUND, Combatant
from rules.state.events import Kind
from rules.state.ladder import aboard, carrier
from rules.state.state import State


class Footing(NamedTuple):
    """How an attacker stands towards one target."""

    pays: bool = False  # It attacks from the ladder.
    in_reach: bool = True
    melee: bool = True  # Whether a hand weapon can get at the target.
    returns_fire: bool = False
    dice: int = 0  # Lost from the ground, to height and to a grounded deck.

    @property
    def is_apart(self) -> bool:
        """Whether there is open sky between them."""
        return self is not _LEVEL

    def allows_melee(self, mounted: bool) -> bool:
        """A ram goes where its craft goes."""
        return self.melee or (mounted and self.pays)


class Approach(NamedTuple):
    targets: list[Combatant]
    melee: bool
    cost: int | None = None  # In Position, at level height. None where nothing is paid.
    height: int = 0  # Of the highest target that is paid for.
    dice: Parts = ()
    flying: bool = False
    returns_fire: bool = False


_LEVEL = Footing()


def reach_height(state: State, flyer: Combatant) -> int:
    """A craft's reach counts from before this pass's payment."""
    paid, position = state.turn.paid.get(flyer.id), flyer.seat.position or 0
    return min(state.rules.air.top, position + paid.dropped) if paid else position


def _deck_dice(state: State, who: Combatant) -> int:
    """A grounded deck has a poor field of fire."""
    return 0 if who.seat.aboard is None else state.rules.air.grounded_deck_dice


def footing(state: State, who: Combatant, target: Combatant) -> Footing:
    own, theirs = who.seat, target.seat
    if own.position is theirs.position is own.aboard is theirs.aboard is None:
        return _LEVEL
    flyer, other = carrier(state, who), carrier(state, target)
    height = other.seat.position
    if flyer.id == other.id or (flyer.seat.position is None and height is None):
        return _LEVEL
    if flyer.seat.position is None:
        closed = other.seat.exposed_to.get(GROUND, False)
        lost = -((height or 0) // state.rules.air.positions_per_die)
        return Footing(melee=closed, dice=lost + _deck_dice(state, who))
    in_reach = reach_height(state, flyer) >= (height or 0)
    if flyer.id == who.id:
        return Footing(True, in_reach)
    closed_in = other.seat.exposed_to.get(flyer.id)
    return Footing(True, in_reach, bool(closed_in), closed_in is not None and flyer.seat.pilot != who.id)


def plan(
    scene: Scene,
    who: Combatant,
    targets: list[Combatant],
    cost: int,
    *,
    melee: bool = False,
    mounted: bool = False,
    range_named: str | None = None,
    otherwise: str = "",
) -> Approach:
    """A passenger returns fire where it can, unless it names a range at a target in ordinary reach.

    `otherwise` is the option for a ranged weapon, to suggest where melee does not reach and that would.
    """
    state, paid_for, lost_dice, returning = scene.state, [], 0, False
    for target in targets:
        stands = footing(state, who, target)
        if not stands.is_apart:
            continue
        if melee and not stands.allows_melee(mounted):
            hint = f"; try {otherwise}" if otherwise and (stands.in_reach or stands.returns_fire) else ""
            scene.forbid(_beyond_melee(state, target, stands) + hint)
        lost_dice = min(lost_dice, 0 if melee and stands.melee else stands.dice)
        at_long_range = range_named == state.rules.weapons.air_range and not stands.in_reach
        if stands.returns_fire and (range_named is None or at_long_range):
            returning = True
        elif stands.pays:
            height = carrier(state, target).seat.position or 0
            if not stands.in_reach:
                scene.forbid(f"{target.name} is out of reach: Position {height} is above {who.name}")
            paid_for.append(height)
    if paid_for:
        return Approach(targets, melee, cost, max(paid_for), flying=True)
    deck = _deck_dice(state, who) if lost_dice else 0
    dice = modifier("height", lost_dice - deck) + modifier("grounded deck", deck)
    return Approach(targets, melee, dice=dice, flying=returning, returns_fire=returning)


def _beyond_melee(state: State, target: Combatant, stands: Footing) -> str:
    if not stands.pays:
        return f"{target.name} is in the air, out of melee reach from the ground"
    if carrier(state, target).seat.position is None:
        return f"{target.name} is on the ground, out of melee reach from a flying deck"
    return f"{target.name} is out of melee reach until it closes with this deck"


def expose(scene: Scene, before: State, who: Combatant, approach: Approach) -> None:
    """Until its next turn, a flyer is exposed to the decks it attacks, and to the ground if it swoops."""
    flyer = carrier(scene.state, scene.now(who))
    if flyer.seat.position is None or approach.returns_fire:
        return
    exposed = flyer.seat.exposed_to
    for deck in (carrier(before, target) for target in approach.targets):
        key = GROUND if deck.seat.position is None else deck.id
        matters = approach.melee if key == GROUND else deck.sheet.is_craft and key != flyer.id
        if not matters or (key in exposed and exposed[key] >= approach.melee):
            continue
        exposed = exposed | {key: approach.melee}
        scene.change_seat(flyer, exposed_to=exposed)
        if key == GROUND:
            scene.tell(Kind.EXPOSED, flyer)
        elif scene.log and any(each.id != deck.seat.pilot for each in aboard(before, deck)):
            scene.tell(Kind.EXPOSED, flyer, deck)
