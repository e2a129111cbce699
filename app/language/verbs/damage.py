"""Verbs for damage, healing and conditions."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.verb import Topic, Word, verb
from app.language.words import Amount, Ap, Element, Flag, Many, MaybeOne
from rules.actions import hazards
from rules.dice.pool import RollName
from rules.effects import blow, conditions, tracks
from rules.library import reading
from rules.library.editing import Assignment
from rules.naming import proper_name
from rules.refusal import Refusal
from rules.sheets.items import Condition
from rules.sheets.values import ATTRIBUTE_NAMES, Attribute
from rules.state.combatant import Status

_EFFECTS = ("dice", "rounds", "passes", "armor", "each_round", "attack_dice", "defend_dice", *Attribute)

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


@verb("hurt", Topic.DAMAGE, rolls=(RollName.RESIST,))
def hurt(
    context: Context,
    who: Many,
    damage: Amount,
    *,
    resisted: Flag = False,
    ap: Ap = 0,
    element: Element = None,
) -> None:
    """Deal damage: `7p` Physical (the default), `3s` Stun, `1b` bashing or `2l` lethal.
    With `resisted`, for a trap or a fall, each target rolls to resist it."""
    scene = context.scene
    if resisted:
        hazards.hurt_resisted(scene, who, damage, ap, element)
        return
    if ap or element:
        raise Refusal("ap and element count only when the damage is resisted; add resisted")
    for each in who:
        blow.hit(scene, scene.now(each), damage)


@verb("heal", Topic.DAMAGE)
def heal(context: Context, who: Many, damage: Amount) -> None:
    """Heal damage. Rune heat heals only by cooling."""
    for each in who:
        tracks.heal(context.scene, each, damage)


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


@verb("condition", Topic.DAMAGE)
def condition(
    context: Context,
    who: Many,
    label: Label,
    *effects: Effect,
    until: MaybeOne = None,
    through: MaybeOne = None,
    by: MaybeOne = None,
) -> None:
    """Apply a known condition, or any label. It lasts `rounds=N`, `until` someone's next turn starts,
    `through` the end of it, or while sustained `by` someone.
    Effects: `dice=-2`, `reaction=+2`, `passes=+1`, `armor=+2`, `each_round=1p`."""
    library = context.library
    if until and through:
        raise Refusal("a condition takes until or through, not both")
    known = (
        library.get(Condition, label)
        if library.listing(Condition, label)
        else Condition(name=proper_name(label))
    )
    written = {each.key: ("-" if each.operator == "-=" else "") + each.text for each in effects}
    given = reading.item(library, Condition, {"name": known.name} | written)
    if given.rounds == 0:
        raise Refusal("rounds is at least 1")
    changes = {key: getattr(given, key) for key in written if key not in ATTRIBUTE_NAMES}
    known = known.but(**changes | {"attributes": known.attributes | given.attributes})
    conditions.apply(context.scene, who, known, until=until or through, through=bool(through), by=by)


@verb("clear", Topic.DAMAGE)
def clear(context: Context, who: Many, label: ActiveLabel) -> None:
    """Remove a condition. Clearing `sustaining` lets go of what was sustained."""
    conditions.clear(context.scene, who, label)
