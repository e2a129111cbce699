"""Counts of items."""

from rules import limits
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.state.combatant import Combatant


def need(scene: Scene, who: Combatant, name: str, count: int = 1) -> None:
    held = who.items.get(name, 0)
    if held < count:
        scene.forbid(f"{who.name} has {f'only {held}' if held else 'no'} {name}")


def set_count(scene: Scene, who: Combatant, name: str, count: int) -> None:
    if count > limits.AMOUNT:
        raise Refusal(f"nobody carries more than {limits.AMOUNT} {name}")
    items = {each: held for each, held in (scene.now(who).items | {name: count}).items() if held > 0}
    if len(items) > limits.ITEMS:
        raise Refusal(f"a bag holds at most {limits.ITEMS} kinds of item")
    scene.change(who, items=items)


def take(scene: Scene, who: Combatant, name: str, count: int = 1) -> None:
    set_count(scene, who, name, scene.now(who).items.get(name, 0) - count)


def put(scene: Scene, who: Combatant, name: str, count: int = 1) -> None:
    take(scene, who, name, -count)
