"""Learning spells and buying services. Both are built from the lowest level up."""

from collections import Counter
from collections.abc import Iterable

from rules import limits
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.house import Rules
from rules.sheets.items import Spell
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant
from rules.state.events import Kind


def top_heavy(spells: Iterable[Spell]) -> list[int]:
    """The levels at which more spells are known than at the level below."""
    known = Counter(spell.level for spell in spells)
    return [level for level in sorted(known) if level > 1 and known[level] > known[level - 1]]


def spell_note(sheet: Sheet) -> str | None:
    levels = top_heavy(sheet.spells)
    return f"knows more level {levels[0]} spells than level {levels[0] - 1}" if levels else None


def xp_price(rules: Rules, thing: Spell | Sheet) -> int:
    """Of a spell, or of one service from an esper."""
    prices = rules.prices
    return thing.level * (
        prices.spell_xp_per_level if isinstance(thing, Spell) else prices.service_xp_per_level
    )


def _pay_xp(scene: Scene, who: Combatant, thing: Spell | Sheet) -> None:
    price, xp = xp_price(scene.rules, thing), scene.now(who).xp
    if xp is not None:
        if xp < price:
            scene.forbid(f"{thing.name} costs {price} xp, and {who.name} has {xp}")
        scene.tell(Kind.PAID_XP, who, price=min(price, xp))
        scene.change(who, xp=max(0, xp - price))


def learn(scene: Scene, who: Combatant, spell: Spell) -> None:
    if any(known.name == spell.name for known in who.sheet.spells):
        raise Refusal(f"{who.name} already knows {spell.name}")
    spells = (*who.sheet.spells, spell)
    if spell.level in top_heavy(spells):
        scene.forbid(f"{who.name} needs another level {spell.level - 1} spell before {spell.name}")
    scene.tell(Kind.LEARNED, who, what=spell.name)
    _pay_xp(scene, who, spell)
    scene.change(who, sheet=who.sheet.but(spells=spells), learned=(*who.learned, spell.name))


def buy_service(scene: Scene, who: Combatant, esper: Sheet) -> None:
    who, owned = scene.now(who), Counter[int]()
    for name, count in who.purchased.items():
        if scene.library.listing(Sheet, name):
            owned[scene.library.get(Sheet, name).level] += count
    for lower in range(1, esper.level):
        if owned[lower] <= owned[esper.level]:
            scene.forbid(f"{who.name} needs another level {lower} service before one of level {esper.level}")
            break
    count = who.purchased.get(esper.name, 0) + 1
    if count > limits.RATING:
        raise Refusal(f"nobody holds more than {limits.RATING} services with one esper")
    scene.tell(Kind.BOUGHT, who, what=esper.name, amount=count)
    _pay_xp(scene, who, esper)
    scene.change(who, purchased=who.purchased | {esper.name: count})
