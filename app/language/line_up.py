"""Writing the present set-up as the commands of an encounter.

Before the start, all but wounds is set-up. After it, Position, rolled scores and what lasts only a turn are
the fight's outcome, and are left out. The party's own state belongs to the campaign.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from app.campaign.history import History
from app.language.tokens import assignments, quote
from rules.effects.conditions import is_immune
from rules.library import editing
from rules.library.editing import Assignment, Operator, spelt
from rules.library.library import Library
from rules.naming import fold, proper_name, split_copy
from rules.refusal import Refusal
from rules.sheets.checking import checked
from rules.sheets.items import Condition, Encounter, Ending
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state import order
from rules.state.combatant import ActiveCondition, Combatant
from rules.state.events import Kind
from rules.state.state import State

_NAMES_IN_A_LINE = 50
_SPOKEN = {Kind.NOTE: "note", Kind.SAID: "say"}


def _names(members: list[Combatant]) -> str:
    return ",".join(quote(who.name) for who in members)


def _sheet(state: State, who: Combatant) -> Sheet:
    """Its sheet with what it was given. What it has used up in the fight comes back."""
    sheet = who.own_sheet().but(name=who.sheet.name)
    return sheet.but(items=dict(Counter(who.sheet.items) | Counter(who.items))) if state.turn.round else sheet


def _runs(state: State, present: list[Combatant]) -> Iterator[list[Combatant]]:
    """Copies that one command can add: alike, and numbered on from the highest before them."""
    highest = Counter[str]()

    def likeness(placed: tuple[int, Combatant]) -> tuple[object, ...]:
        place, who = placed
        stem, copy = split_copy(who.name)
        follows_on = copy == highest[fold(stem)] + 1 and who.side is not Side.PARTY
        highest[fold(stem)] = max(highest[fold(stem)], copy or 1)
        return (stem, _sheet(state, who), who.seat.group, who.hidden) if follows_on else (place,)

    for _, run in groupby(enumerate(present), likeness):
        yield [who for _, who in run]


def _joining(state: State, library: Library, members: list[Combatant], *, grouped: bool) -> Iterator[str]:
    who, sheet = members[0], _sheet(state, members[0])
    name = split_copy(who.name)[0] if members[1:] else who.name
    flags = f" x{len(members)}" if members[1:] else ""
    flags += (" group" if grouped else "") + (" hidden" if who.hidden else "")
    listed = library.get(Sheet, sheet.name) if library.listing(Sheet, sheet.name) else None
    base = listed or Sheet(name=name)
    # A party member is the campaign's own record, whatever has changed on the sheet.
    changes = [] if base.side is who.side is Side.PARTY else list(editing.differences(sheet, base))
    try:
        editing.edit(library, base, changes)
    except Refusal:
        raise Refusal(
            f"{who.name} has items that no content file holds; first use save {quote(who.name)}"
        ) from None
    if listed is None or (listed.side, listed.kind) != (sheet.side, sheet.kind):
        like = f" like={quote(listed.name)}" if listed else ""
        yield f"new {quote(name)}{flags}{like}{assignments(changes)}"
        return
    alias = "" if name == listed.name else f" as {quote(name)}"
    yield f"add {quote(listed.name)}{flags}{alias}"
    if changes:
        yield from (f"set {_names(some)}{assignments(changes)}" for some in _in_lines(members))


def _in_lines(members: list[Combatant]) -> Iterator[list[Combatant]]:
    return (members[start : start + _NAMES_IN_A_LINE] for start in range(0, len(members), _NAMES_IN_A_LINE))


def _roster(state: State, library: Library, present: list[Combatant]) -> Iterator[str]:
    groups: dict[int, list[Combatant]] = {}
    for who in present:
        if who.seat.group:
            groups.setdefault(who.seat.group, []).append(who)
    for members in _runs(state, present):
        whole = len(members) > 1 and groups.get(members[0].seat.group or 0) == members
        yield from _joining(state, library, members, grouped=whole)
        if whole:
            del groups[members[0].seat.group or 0]
    yield from (f"group {_names(members)}" for members in groups.values() if members[1:])


def _places(state: State, present: list[Combatant]) -> Iterator[str]:
    for who in present:
        if craft := state.here(who.seat.aboard):
            helm = " pilot" if craft.seat.pilot == who.id else ""
            yield f"board {quote(who.name)} {quote(craft.name)}{helm}"
            if helm and craft.side is not who.side:
                yield f"set {quote(craft.name)} side={craft.side}"  # Taking the helm may have changed it.
        if who.seat.position is not None and not state.turn.round:
            yield f"position {quote(who.name)} {who.seat.position}{'' if who.sheet.can_fly else ' !'}"


def _effects(library: Library, condition: Condition) -> list[Assignment]:
    """How it differs from the library's condition of that name, or from a bare label."""
    listed = library.listing(Condition, condition.name)
    base = library.get(Condition, condition.name) if listed else Condition(name=condition.name)
    values = {
        field: spelt(value)
        for field in Condition.model_fields
        if field not in ("name", "origin", "notes", "attributes")
        and (value := getattr(condition, field)) not in (None, getattr(base, field))
    }
    if "seconds" in values:
        values["for"] = f"{values.pop('seconds')}s"
    for attribute, change in condition.attributes.items():
        if change != base.attributes.get(attribute):
            values[attribute] = str(change)
    return [Assignment(field, Operator.SET, value) for field, value in values.items()]


def _is_set_up(state: State, who: Combatant, active: ActiveCondition) -> bool:
    sustainer = state.here(active.by)
    if active.holds or active.rune or (active.held_by and (not sustainer or sustainer.summoner is not None)):
        return False
    if state.turn.round and (active.until is not None or active.condition.ends is Ending.PASS):
        return False
    return who.side is not Side.PARTY or bool(sustainer and sustainer.side is not Side.PARTY)


def _condition_words(state: State, library: Library, who: Combatant, active: ActiveCondition) -> str:
    words = quote(active.condition.name) + assignments(_effects(library, active.condition))
    anchor, sustainer = state.here(active.until), state.here(active.by)
    if anchor and anchor.summoner is None:
        words += f" {'through' if active.through else 'until'}={quote(anchor.name)}"
    if sustainer and active.held_by:
        words += f" by={quote(sustainer.name)}"
    return f"{words} !" if is_immune(who, active.condition) else words


def _conditions(state: State, library: Library, present: list[Combatant]) -> Iterator[str]:
    """In the order in which they were gained. Those that one command gave are given by one again."""
    borne = [(active, who) for who in present for active in who.conditions if _is_set_up(state, who, active)]
    borne.sort(key=lambda each: each[0].id)
    times = Counter[tuple[int, str]]()

    def command(each: tuple[ActiveCondition, Combatant]) -> tuple[str, int | None, int]:
        active, who = each
        times[who.id, active.condition.name] += 1
        return (
            _condition_words(state, library, who, active),
            active.held_by,
            times[who.id, active.condition.name],
        )

    for (words, _, _), given in groupby(borne, command):
        yield from (f"condition {_names(some)} {words}" for some in _in_lines([who for _, who in given]))


def _order(state: State, present: list[Combatant]) -> Iterator[str]:
    initiative = state.initiative
    acting = [who for who in present if order.takes_turns(who)]
    firsts = {who.seat.group: who.id for who in reversed(acting)}
    leaders = [who for who in acting if who.seat.group is None or firsts[who.seat.group] == who.id]
    for who in leaders:
        score, keep = initiative.scores.get(who.id), " keep" if who.id in initiative.pinned else ""
        if score is not None and (keep or not state.turn.round):
            yield f"init {quote(who.name)} {max(0, score)}{keep}"
            if score < 0:
                yield f"init {quote(who.name)} {score}"  # A sign adjusts.
    tied = sorted(
        (who for who in leaders if who.id in initiative.ties), key=lambda who: order.tie_break(state, who)
    )
    if tied[1:]:
        yield f"ties {_names(tied)}"


def _line_up(state: State, library: Library) -> Iterator[str]:
    present = [who for who in state.present.values() if who.summoner is None]
    yield from _roster(state, library, present)
    yield from _places(state, present)
    yield from _conditions(state, library, present)
    yield from _order(state, present)


def _prepared_words(history: History) -> list[str]:
    """The notes and narration of a fight that has not started."""
    state = history.state
    if state.turn.round or state.between_fights:
        return []
    entries = reversed(list(history.standing(state.fight.id)))
    spoken = (event for entry in entries for event in entry.events if event.kind in _SPOKEN)
    return [f"{_SPOKEN[event.kind]} {event.what}" for event in spoken]


def as_encounter(history: History, library: Library, name: str) -> Encounter:
    state = history.state
    if not state.present:
        raise Refusal("nobody is in the fight")
    commands = [*_line_up(state, library), *_prepared_words(history)]
    return checked(Encounter, {"name": proper_name(name), "commands": commands, "air": state.fight.air})
