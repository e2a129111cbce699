"""When to key a rune, and when to drop one. Neither takes an action."""

from collections.abc import Sequence

from rules import play
from rules.actions import keying
from rules.actions.action import Action
from rules.actions.keying import Drop, Key
from rules.actions.strike import Strike
from rules.dice.dice import Dice
from rules.library.library import Library
from rules.refusal import Refusal
from rules.runes import heat
from rules.scene.forecast import Measure
from rules.scene.scene import Scene
from rules.sheets.items import Rune
from rules.state.combatant import Combatant
from rules.tactics import worth
from rules.tactics.scoring import Scorer
from rules.tactics.worth import Mind

_NO_DICE = Dice("")


def to_drop(mind: Mind, who: Combatant) -> Drop | None:
    """Before it overheats, ignites or runs dry. The bold put up with heat, as long as it cannot drop them."""
    for name, rune in who.runes.items():
        if rune.running and not rune.struck:
            ahead = heat.outlook(who, rune)
            bears_heat = mind.boldness > 1 and who.spent_share < mind.hurt
            if ahead.ignites == 1 or ahead.runs_dry == 1 or (ahead.overheats == 1 and not bears_heat):
                return Drop(name)
    return None


def _strike_share(scene: Scene, who: Combatant, rune: Rune, target: Combatant) -> float:
    """What a strike would take of the target, were the rune running and the target in reach."""
    figures = Strike(rune=rune.name).at([target]).plan(scene, who).figures()
    return sum([worth.share_of(each.harm, target.room) for each in figures if each.harm])


def to_key(scorer: Scorer, library: Library, done: Sequence[Action]) -> Key | None:
    """After the scorer has weighed its attacks. One keying a turn is risk enough."""
    state, who, mind, enemies, best_share = (
        scorer.state,
        scorer.who,
        scorer.mind,
        scorer.enemies,
        scorer.best_share,
    )
    if not enemies or any(isinstance(each, Key) for each in done):
        return None
    target, scene = min(enemies, key=lambda each: min(each.room)), Scene(state, library, _NO_DICE)
    supposing = Scene(state, library, _NO_DICE, overruled=True)
    lit = [known.rune for known in who.sheet.runes if who.rune(known.rune.name).on]
    present = max([best_share, *(_strike_share(supposing, who, each, target) for each in lit if each.damage)])
    best, chosen = mind.least, None
    for rune in (known.rune for known in who.sheet.runes if known.rune not in lit):
        upkeep = who.rules.runes.upkeep * mind.horizon
        try:
            odds = play.foresee(scene, Key(rune.name), [who])
        except Refusal:
            continue
        energy, keyed = odds.of(Measure.ENERGY) + upkeep, odds.of(Measure.SUCCESS)
        if keying.overuse(who, rune) or energy + upkeep * len(lit) > who.energy:
            continue
        gain = (_strike_share(supposing, who, rune, target) - present) * mind.horizon if rune.damage else 0.0
        gain *= scorer.toughness
        if rune.condition:
            gain += worth.of_condition(mind, heat.granted(library, who, rune), who.stats)
        # If it fails, the others fail with it for the round.
        score = (
            keyed * gain
            - (1 - keyed) * (present if lit else 0)
            - mind.energy * mind.turn * energy / who.energy
        )
        if score > best:
            best, chosen = score, Key(rune.name)
    return chosen
