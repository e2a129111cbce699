"""Learning a rune's next level."""

from dataclasses import dataclass

from rules.actions.action import Action, Plan
from rules.actions.keying import carried
from rules.dice import odds
from rules.dice.pool import Part, RollName, modifier
from rules.games.dreadnought import d10s
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets.sheet import KnownRune
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.events import Kind


def experience_needed(who: Combatant, known: KnownRune) -> int | None:
    """None once the rune is mastered."""
    chart, level = who.rules.runes.experience, who.rune_level(known)
    return chart[level] if level < len(chart) else None


@dataclass(frozen=True)
class Advance(Action):
    rune: str

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        scene.need_able(who)
        known = carried(who, self.rune)
        name, level, needed = known.rune.name, who.rune_level(known) + 1, experience_needed(who, known)
        if needed is None:
            raise Refusal(f"{who.name} has mastered {name}")
        if (earned := who.rune(name).experience) < needed:
            scene.forbid(
                f"level {level} of {name} takes {needed} successful keyings, and {who.name} has {earned}"
            )
        dice = (
            Part("Intelligence", who.sheet.ratings[Attribute.LOGIC]),
            *modifier("wounds", -who.wound_penalty),
        )
        difficulty = (Part("base", scene.rules.runes.advance_difficulty), Part("new level", level))
        pool = d10s(RollName.HITS, who.roller(), dice, difficulty, ones_cancel=False, unaided=True)

        def figures() -> list[Figure]:
            return [Figure(Measure.SUCCESS, odds.at_least(spread(scene, pool), 1))]

        def resolve() -> None:
            learned = roll(scene, pool).hits > 0
            scene.tell(Kind.ADVANCED if learned else Kind.NOT_ADVANCED, who, what=name, amount=level)
            scene.change_rune(who, name, experience=0, learned=level if learned else who.rune(name).learned)

        return Plan(resolve, who, pools=lambda: [pool], figures=figures, rolls=(RollName.HITS,))
