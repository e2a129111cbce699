"""What the beaten carry."""

from collections import Counter
from collections.abc import Iterable

from rules.scene.scene import Scene
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.fight import Spoils


def is_beaten(who: Combatant) -> bool:
    return who.side is Side.FOES and who.summoner is None and not who.is_up


def together(purses: Iterable[Spoils | Combatant]) -> Spoils:
    gil, xp, items = 0, 0, Counter[str]()
    for each in purses:
        gil, xp = gil + (each.gil or 0), xp + (each.xp or 0)
        items.update(each.items)
    return Spoils(gil=gil, xp=xp, items=dict(items))


def keep(scene: Scene, who: Combatant) -> None:
    """What a beaten foe carried stays with the fight when it leaves."""
    if is_beaten(who) and (who.gil or who.xp or who.items):
        scene.change_fight(spoils=together([scene.state.fight.spoils, who]))
