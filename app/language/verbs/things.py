"""Verbs for items, abilities, shopping and rewards."""

import re
from typing import Annotated

from app.language import tokens, words
from app.language.context import Context
from app.language.parsing import Incomplete
from app.language.verb import Form, Topic, Word, verb
from app.language.words import Many, One
from rules import limits
from rules.actions import using
from rules.actions.using import Use
from rules.campaign import rewards, shop
from rules.dice.pool import RollName
from rules.library.library import Shelf
from rules.naming import fold, pick
from rules.refusal import Refusal
from rules.sheets.items import Armor, BagItem, Item, Spell, Weapon
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant

_GOODS = (Shelf.ITEM, Shelf.WEAPON, Shelf.ARMOR)
_FOR_SALE = (*_GOODS, Shelf.SPELL, Shelf.ESPER)


def _ready(context: Context) -> list[str]:
    who = context.anyone
    return [each.name for each in using.ready(context.state, context.library, who)] if who else []


def _listed(context: Context, shelves: tuple[Shelf, ...]) -> dict[str, type[Item]]:
    return {
        name: shelf.model for shelf in reversed(shelves) for name in context.library.names(shelf.model, shelf)
    }


def _carried(context: Context) -> dict[str, shop.Goods]:
    who, library = context.anyone, context.library
    if who is None:
        return {}
    bag = [library.get(BagItem, name) for name in who.items if library.listing(BagItem, name)]
    goods: list[shop.Goods] = [*bag, *who.sheet.weapons, *who.sheet.armor]
    return {each.name: each for each in goods}


def _goods(context: Context, name: str) -> shop.Goods:
    """What the actor carries comes first, so that a name can be cut as short as their own things allow."""
    carried, listed = _carried(context), _listed(context, _GOODS)
    own = [each for each in carried if fold(each).startswith(fold(name))]
    if own and (fold(name) in map(fold, own) or fold(name) not in map(fold, listed)):
        return carried[pick("thing", name, own)]
    name = pick("thing", name, listed)
    found = context.library.get(listed[name], name)
    assert isinstance(found, BagItem | Weapon | Armor)
    return found


def _for_sale(context: Context, word: str) -> Item:
    name, listed = tokens.unquote(word), _listed(context, _FOR_SALE)
    espers = [each for each in context.library.names(Sheet, Shelf.ESPER) if fold(each).startswith(fold(name))]
    name = (
        espers[0] if len(espers) == 1 and fold(name) not in map(fold, listed) else pick("thing", name, listed)
    )
    return context.library.get(listed[name], name)


Carried = Annotated[str, words.text("THING", _carried)]
Number = Annotated[int, words.number(1, limits.AMOUNT, form=Form.COUNT)]
Wealth = Annotated[int, words.number(0, limits.WEALTH)]


def _thing_and_targets(context: Context, thing: str, rest: str) -> tuple[str, list[Combatant]]:
    """A name of several words needs no quotes: the longest run of words that is a thing's name is taken."""
    spoken = [thing, *tokens.words(rest)]
    known = set(map(fold, [*using.things(context.library, context.actor), *context.library.names(BagItem)]))
    length = next((n for n in range(len(spoken), 1, -1) if fold(" ".join(spoken[:n])) in known), 1)
    rest = " ".join(spoken[length:])
    return " ".join(spoken[:length]), words.here(context, rest) if rest else []


@verb("use", Topic.THINGS, each=True, rolls=(RollName.HITS, RollName.DEFEND, RollName.RESIST))
def use(
    context: Context,
    thing: Annotated[str, words.text("THING", _ready)],
    targets: Annotated[str, Word("TARGETS", lambda _, word: word, words.everyone)] = "",
) -> Use:
    """Use an item, an ability or a manoeuvre such as Aim or Grapple, by default on oneself."""
    name, found = _thing_and_targets(context, thing, targets)
    return Use(thing=name).at(found)


@verb("give", Topic.THINGS)
def give(
    context: Context,
    who: One,
    thing: Carried,
    *,
    count: Annotated[int | None, words.number(1, limits.WEALTH, form=Form.COUNT)] = None,
) -> None:
    """Hand over an item, a weapon, armour or gil, as in `Wren: give Oriel 200 gil`.
    When it is nobody's turn and no giver is named, it comes from the game master."""
    money = re.fullmatch(r"([0-9]*)\s*gil", thing.lower()) or re.fullmatch(r"gil\s+([0-9]+)", thing.lower())
    if not money:
        shop.give(context.scene, context.anyone, who, _goods(context, thing), count or 1)
        return
    if not money[1] and not count:
        raise Incomplete(f"say how much, as in give {tokens.typed(who.name)} 200 gil")
    amount = words.whole_number(money[1] or "1", 1, limits.WEALTH)
    shop.give(context.scene, context.anyone, who, None, amount * (count or 1))


@verb("award", Topic.THINGS)
def award(context: Context, who: Many, *, gil: Wealth = 0, xp: Wealth = 0) -> None:
    """Give each of them that much gil and experience."""
    if not gil and not xp:
        raise Refusal("say how much, as in award party gil=500 xp=4")
    for each in [each for each in who if not each.sheet.is_craft and each.summoner is None] or who:
        for currency, amount in (("gil", gil), ("xp", xp)):
            if amount:
                rewards.award(context.scene, each, currency, amount)


@verb("loot", Topic.THINGS)
def loot(context: Context) -> None:
    """Share out what the beaten carried, and their experience, among the living heroes.
    It works until the next fight opens."""
    rewards.loot(context.scene)


@verb("buy", Topic.THINGS)
def buy(
    context: Context,
    thing: Annotated[
        Item, Word("THING", _for_sale, lambda context: map(tokens.quote, _listed(context, _FOR_SALE)))
    ],
    *,
    count: Number = 1,
) -> None:
    """Buy an item, a weapon or armour with gil, or a spell or an esper's service with experience.
    Someone who keeps no count of it pays nothing."""
    assert isinstance(thing, BagItem | Weapon | Armor | Spell | Sheet)
    shop.buy(context.scene, context.actor, thing, count)


@verb("sell", Topic.THINGS)
def sell(context: Context, thing: Carried, *, count: Number = 1) -> None:
    """Sell an item, a weapon or armour for half its price."""
    shop.sell(context.scene, context.actor, _goods(context, thing), count)
