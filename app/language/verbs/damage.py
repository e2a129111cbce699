"""Verbs for damage, healing and conditions."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.verb import Topic, Word, verb
from app.language.verbs.rolls import unrolled
from app.language.words import Amount, Ap, DamageSum, Element, Flag, Many, MaybeOne
from rules import limits
from rules.actions.checks import Trap, Wound, add_up
from rules.calendar import parse_duration
from rules.dice.pool import RollName
from rules.effects import conditions, tracks
from rules.games.game import Force
from rules.library import reading
from rules.library.editing import Assignment, Operator
from rules.library.library import Library
from rules.naming import fold, proper_name
from rules.refusal import Refusal
from rules.scene.forecast import Forecast
from rules.sheets.items import Condition, Ending
from rules.sheets.values import ATTRIBUTE_NAMES, Attribute, Damage
from rules.state.combatant import Combatant, Status

_EFFECTS = (
    "dice",
    "rounds",
    "for",
    "passes",
    "armor",
    "each_round",
    "attack_dice",
    "defend_dice",
    *Attribute,
)

Label = Annotated[str, words.text("LABEL", lambda context: context.library.names(Condition))]
ActiveLabel = Annotated[
    str,
    words.text(
        "LABEL",
        lambda context: (effect.name for who in context.state.present.values() for effect in who.effects),
    ),
]
Effect = Annotated[
    Assignment, Word("EFFECT=VALUE", lambda _, word: word, lambda _: (f"{each}=" for each in _EFFECTS))
]


def _added_up(context: Context, damage: DamageSum) -> Damage:
    amount = max(0, add_up(context.scene, damage.amount))
    if amount > limits.AMOUNT:
        raise Refusal(f"damage is at most {limits.AMOUNT}")
    return Damage(amount, damage.type)


@verb("hurt", Topic.DAMAGE, rolls=(RollName.RESIST,))
def hurt(
    context: Context,
    who: Many,
    damage: Amount,
    *,
    resisted: Flag = False,
    ap: Ap = 0,
    element: Element = None,
) -> Trap | Wound | Forecast:
    """Deal damage: `7p` Physical (the default), `3s` Stun, `1b` bashing, `2l` lethal or `2a` aggravated.
    It may be a sum or dice, as in `7+3` or `2d6s`. With `resisted`, for a trap or a fall, each target
    rolls to resist it."""
    if (ap or element) and not resisted:
        raise Refusal("ap and element count only when the damage is resisted; add resisted")
    if context.scene.previewing and damage.amount.has_dice:
        return unrolled(damage.amount)
    targets, dealt = tuple(each.id for each in who), _added_up(context, damage)
    return Trap(targets, Force(dealt, ap=ap, element=element)) if resisted else Wound(targets, dealt)


@verb("heal", Topic.DAMAGE)
def heal(context: Context, who: Many, damage: Amount) -> Forecast | None:
    """Heal damage, written as for `hurt`. Rune heat heals only by cooling."""
    if context.scene.previewing and damage.amount.has_dice:
        return unrolled(damage.amount)
    healed = _added_up(context, damage)
    for each in who:
        tracks.heal(context.scene, each, healed)
    return None


@verb("stabilise", Topic.DAMAGE)
def stabilise(context: Context, who: Many) -> None:
    """Stop someone dying."""
    for each in [each for each in who if each.status is Status.DYING] or who:
        tracks.stabilise(context.scene, each)


@verb("revive", Topic.DAMAGE)
def revive(context: Context, who: Many) -> None:
    """Raise the fallen, with one empty box in each full track."""
    for each in [each for each in who if not each.is_up] or who:
        tracks.revive(context.scene, each)


def _until(context: Context, word: str) -> Combatant | Ending:
    nobody_so_named = all(fold(who.name) != Ending.REST for who in context.state.present.values())
    return Ending.REST if fold(word) == Ending.REST and nobody_so_named else words.one_here(context, word)


def _length(text: str) -> dict[str, str]:
    if fold(text) == Ending.REST:
        return {"ends": Ending.REST}
    if not parse_duration(text):
        raise Refusal("for is at least 1s")
    return {"seconds": text}


def _adjusted(library: Library, label: str, effects: tuple[Assignment, ...]) -> Condition:
    listed = library.listing(Condition, label)
    known = library.get(Condition, label) if listed else Condition(name=proper_name(label))
    written = {each.key: ("-" if each.operator == "-=" else "") + each.text for each in effects}
    if "name" in written:
        raise Refusal("a condition's name is its label, so it takes no name=")
    if "for" in written:
        lasts = written.pop("for")
        written |= _length(lasts)
    if "rounds" in written and "seconds" in written:
        raise Refusal("a condition takes rounds or for, not both")
    given = reading.item(library, Condition, {"name": known.name} | written)
    if given.rounds == 0:
        raise Refusal("rounds is at least 1")
    changes = {key: getattr(given, key) for key in written if key not in ATTRIBUTE_NAMES}
    if "seconds" in changes or changes.get("ends") is Ending.REST:
        changes.setdefault("rounds", None)
    return known.but(**changes | {"attributes": known.attributes | given.attributes}) if written else known


@verb("condition", Topic.DAMAGE)
def condition(
    context: Context,
    who: Many,
    label: Label,
    *effects: Effect,
    until: Annotated[Combatant | Ending | None, Word("NAME", _until, words.everyone)] = None,
    through: MaybeOne = None,
    by: MaybeOne = None,
) -> None:
    """Apply a known condition, or any label. It lasts `rounds=N`, `for=1h` of game time, `until=rest`,
    `until` someone's next turn starts, `through` the end of it, or while sustained `by` someone.
    Effects: `dice=-2`, `reaction=+2`, `passes=+1`, `armor=+2`, `each_round=1p`; `each_round=-2p` heals."""
    if until and through:
        raise Refusal("a condition takes until or through, not both")
    if isinstance(until, Ending):
        if any(each.key == "for" for each in effects):
            raise Refusal("a condition takes for or until=rest, not both")
        effects, until = (*effects, Assignment("for", Operator.SET, until)), None
    known = _adjusted(context.library, label, effects)
    if all(conditions.is_immune(each, known) for each in who):
        context.scene.forbid(f"{who[0].name} is immune to {known.name}")
    scene, anchor = context.scene, until or through
    conditions.apply(
        scene, who, known, until=anchor, through=bool(through), by=by, despite_immunity=scene.overruled
    )


@verb("clear", Topic.DAMAGE)
def clear(context: Context, who: Many, label: ActiveLabel) -> None:
    """Remove a condition. Clearing `sustaining` lets go of what was sustained."""
    conditions.clear(context.scene, who, label)
