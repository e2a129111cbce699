"""Buying, selling and handing things over."""

from typing import NamedTuple

from rules import limits
from rules.actions import bag
from rules.campaign import learning, rewards
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.house import Rules
from rules.sheets.items import Armor, BagItem, Item, Mount, Spell, Weapon
from rules.sheets.sheet import Sheet, SheetKind
from rules.state.combatant import Combatant
from rules.state.events import Kind

Goods = BagItem | Weapon | Armor


class Price(NamedTuple):
    amount: int
    currency: str


def price(rules: Rules, thing: Item) -> Price | None:
    """None for what is not for sale."""
    if isinstance(thing, Spell) or (isinstance(thing, Sheet) and thing.kind is SheetKind.ESPER):
        return Price(learning.xp_price(rules, thing), "xp")
    return Price(thing.cost, "gil") if isinstance(thing, Goods) and thing.cost is not None else None


def buy(scene: Scene, who: Combatant, thing: Goods | Spell | Sheet, count: int) -> None:
    if isinstance(thing, Spell | Sheet):
        for _ in range(count):
            if isinstance(thing, Spell):
                learning.learn(scene, scene.now(who), thing)
            else:
                learning.buy_service(scene, who, thing)
        return
    if thing.cost is None:
        scene.forbid(f"{thing.name} has no price")
    due = (thing.cost or 0) * count
    if who.gil is not None:
        if who.gil < due:
            scene.forbid(f"that costs {due} gil, and {who.name} has {who.gil}")
        scene.change(who, gil=max(0, who.gil - due))
    scene.tell(Kind.PURCHASED, who, what=thing.name, amount=count, price=None if who.gil is None else due)
    _add(scene, who, thing, count)


def sell(scene: Scene, who: Combatant, thing: Goods, count: int) -> None:
    _remove(scene, who, thing, count)
    if thing.cost is None:
        scene.forbid(f"{thing.name} has no price")
    earned = None if who.gil is None else int((thing.cost or 0) * count * scene.rules.prices.selling_share)
    scene.tell(Kind.SOLD, who, what=thing.name, amount=count, price=earned)
    if earned:
        rewards.add(scene, who, "gil", earned)


def give(scene: Scene, giver: Combatant | None, taker: Combatant, thing: Goods | None, count: int) -> None:
    """With no thing it is gil, and with no giver it comes from the game master."""
    name = thing.name if thing else "gil"
    if giver is None:
        scene.tell(Kind.RECEIVED, taker, what=name, amount=count)
    elif giver.id == taker.id:
        raise Refusal(f"{giver.name} would give to itself; set {giver.name} or award adds things by hand")
    else:
        scene.tell(Kind.GAVE, giver, taker, what=name, amount=count)
        if thing:
            _remove(scene, giver, thing, count)
        elif giver.gil is not None:
            if giver.gil < count:
                scene.forbid(f"{giver.name} has only {giver.gil} gil")
            scene.change(giver, gil=max(0, giver.gil - count))
    if thing:
        _add(scene, taker, thing, count)
    else:
        rewards.add(scene, taker, "gil", count)


def _field(thing: Weapon | Armor) -> str:
    return "weapons" if isinstance(thing, Weapon) else "armor"


def _add(scene: Scene, who: Combatant, thing: Goods, count: int) -> None:
    if isinstance(thing, BagItem):
        bag.put(scene, who, thing.name, count)
        return
    sheet = scene.now(who).sheet
    held = getattr(sheet, _field(thing))
    if len(held) + count > limits.ITEMS:
        raise Refusal(f"a sheet lists at most {limits.ITEMS} {_field(thing)}")
    scene.change(who, sheet=sheet.but(**{_field(thing): (*held, *[thing] * count)}))


def _remove(scene: Scene, who: Combatant, thing: Goods, count: int) -> None:
    if isinstance(thing, BagItem):
        bag.need(scene, who, thing.name, count)
        bag.take(scene, who, thing.name, count)
        return
    held = list(getattr(who.sheet, _field(thing)))
    places = [place for place, each in enumerate(held) if each.name == thing.name]
    at_hand = len(places) - who.seat.thrown.count(thing.name)
    if at_hand < count:
        scene.forbid(f"{who.name} has {f'only {at_hand}' if at_hand else 'no'} {thing.name}")
    if isinstance(thing, Weapon) and thing.mount is Mount.NATURAL:
        scene.forbid(f"the {thing.name} is part of {who.name}")
    kept = [each for place, each in enumerate(held) if place not in places[-count:]]
    scene.change(who, sheet=who.sheet.but(**{_field(thing): kept}))
