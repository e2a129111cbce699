"""Gil, experience and loot."""

from itertools import cycle

from rules import limits
from rules.actions import bag
from rules.refusal import Refusal
from rules.roster.spoils import is_beaten, together
from rules.scene.scene import Scene
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind
from rules.state.fight import Fight, Spoils
from rules.state.state import State


def add(scene: Scene, who: Combatant, currency: str, amount: int) -> None:
    """Someone who kept no count begins one."""
    total = (getattr(scene.now(who), currency) or 0) + amount
    if total > limits.WEALTH:
        raise Refusal(f"nobody holds more than {limits.WEALTH} {currency}")
    scene.change(who, **{currency: total})


def award(scene: Scene, who: Combatant, currency: str, amount: int) -> None:
    scene.tell(Kind.RECEIVED, who, what=currency, amount=amount)
    add(scene, who, currency, amount)


def _fight_to_loot(state: State) -> Fight:
    """The current fight or, between fights, the one that ended last."""
    if not state.between_fights:
        return state.fight
    return max(state.fights.values(), key=lambda fight: fight.ended_at or 0)


def spoils(state: State) -> Spoils:
    """What `loot` would share out."""
    return together([_fight_to_loot(state).spoils, *filter(is_beaten, state.present.values())])


def sharers(state: State) -> list[Combatant]:
    fight = _fight_to_loot(state)
    heroes = (who for who in state.present.values() if who.is_hero and who.id in fight.joined)
    return [who for who in heroes if not who.sheet.is_craft and who.status is not Status.DEAD]


def loot(scene: Scene) -> None:
    """Even shares, with any remainder to the first. Items are dealt round one at a time."""
    found, heroes = spoils(scene.state), sharers(scene.state)
    if not found:
        raise Refusal("the beaten carry nothing that has not been shared out")
    if not heroes:
        raise Refusal("no living hero is here to share it")
    scene.tell(Kind.LOOTED)
    scene.change_fight(_fight_to_loot(scene.state).id, spoils=Spoils())
    for who in filter(is_beaten, scene.state.present.values()):
        scene.change(who, gil=None if who.gil is None else 0, xp=None if who.xp is None else 0, items={})
    for currency, total in (("gil", found.gil), ("xp", found.xp)):
        for who, share in _shares(heroes, total):
            award(scene, who, currency, share)
    dealer = cycle(range(len(heroes)))
    for name, count in found.items.items():
        first = next(dealer)
        for who, share in _shares(heroes[first:] + heroes[:first], count):
            scene.tell(Kind.RECEIVED, who, what=name, amount=share)
            bag.put(scene, who, name, share)


def _shares(heroes: list[Combatant], total: int) -> list[tuple[Combatant, int]]:
    each, spare = divmod(total, len(heroes))
    shares = [(who, each + 1 if place < spare else each) for place, who in enumerate(heroes)]
    return [(who, share) for who, share in shares if share]
