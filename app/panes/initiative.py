"""The order: whose turn it is, who has acted, and what state each is in."""

from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, wrap
from app.panes.view import Row, View
from rules.naming import split_copy
from rules.state import order
from rules.state.combatant import Combatant, Status
from rules.state.ladder import position
from rules.state.order import has_the_turn
from rules.state.state import State

CHANGED = ("•", Ink.ACCENT)
_EMPTY = "Nobody is here yet. Add someone, or enter a hero from paper: new Vivi side=party body=3 magic=4"


def row_name(row: Row) -> str:
    stems = {split_copy(who.name)[0] for who in row.members}
    if len(stems) > 1:
        return f"{row.who.name} +{len(row.members) - 1}"
    return f"{stems.pop()} ×{len(row.members)}" if stems else row.who.name


def name_width(view: View, most: int) -> int:
    longest = max([len(who.name) for who in view.state.present.values()], default=0)
    return min(most, max(8, longest + 3))


def _pips(state: State, who: Combatant) -> str:
    """A pip a pass: filled once it is over."""
    turn, passes = state.turn, order.passes(state, who)
    if not (turn.round and who.is_up and order.takes_turns(who)):
        return ""
    done = turn.pass_number - (who.id not in turn.acted or has_the_turn(state, who))
    return "●" * min(done, passes) + "○" * (passes - done)


def tags(state: State, who: Combatant) -> list[Span]:
    found: list[Span] = []
    if not who.is_up:
        word = "STABLE" if who.stable and who.status is Status.DYING else who.status.upper()
        found.append((word, Ink.FAINT if who.status is Status.DEAD else Ink.HOT))
    if who.id in state.turn.delaying and who.is_up:
        found.append(("holding", Ink.ACCENT))
    if who.hidden:
        found.append(("hidden", Ink.COOL))
    if who.summoner is not None:
        found.append((f"owes {who.services}", Ink.GOOD if who.services > 1 else Ink.WARM))
    found += [(name, Ink.HOT if rune.heat else Ink.COOL) for name, rune in who.runes.items() if rune.on]
    return found + [(effect.name, Ink.WARM) for effect in who.effects]


def _group_tags(state: State, row: Row) -> list[Span]:
    up = sum(member.is_up for member in row.members)
    shared = [
        tag
        for tag in tags(state, row.who)
        if all(tag in tags(state, each) for each in row.members if each.is_up)
    ]
    return [(f"{up} up", Ink.FAINT), *shared]


def _line(view: View, row: Row, names: int) -> Line:
    state, who = view.state, row.who
    everyone = row.members or (who,)
    acting = has_the_turn(state, who) and not (row.nested and who.seat.group)
    selected = view.is_selected(row)
    mark: Span = ("*", Ink.ACCENT) if any(each.id in view.marked for each in everyone) else (" ", Ink.PLAIN)
    if view.before and any(
        view.has_changed(each, "conditions", "status", "hidden", "services") for each in everyone
    ):
        mark = CHANGED
    fold = ("−" if who.seat.group in view.unfolded else "+") * bool(row.members)
    ink = Ink.BANNER if acting else SIDE_INKS[who.side] if who.is_up else Ink.FAINT
    score = order.initiative(state, who)
    in_group = row.nested and who.seat.group
    spans = [
        ("▶" if acting else " ", Ink.ACCENT),
        mark,
        (
            f"{everyone[0].seat.number:>{len(str(state.fight.numbered))}}",
            Ink.CURSOR if selected else Ink.STRONG,
        ),
        (f" {SIDE_SIGNS[who.side]} ", SIDE_INKS[who.side]),
        (fit_name("└ " * row.nested + fold + row_name(row), names), ink),
        ("   " if in_group else "  -" if score is None else f"{score:>3}", Ink.PLAIN),
        ("=" if who.id in state.initiative.pinned and not in_group else " ", Ink.FAINT),
        (f"{'' if in_group else _pips(state, who):<{view.most_passes + 1}}", Ink.FAINT),
    ]
    if view.has_flyers:
        height = position(state, who)
        spans.append(("   " if height is None or row.members else f"↑{height:<2}", Ink.COOL))
    spans += [
        (f" {text}", ink) for text, ink in (_group_tags(state, row) if row.members else tags(state, who))
    ]
    return Line(tuple(spans), row.key, selected)


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    title = "Party" if view.state.between_fights else "Initiative"
    if not view.rows:
        return Drawing(title, wrap(_EMPTY, width, Ink.FAINT))
    names = name_width(view, max(8, width - 25))
    return scroll.drawing(title, view.rows, lambda row: _line(view, row, names), height, view.cursor)
