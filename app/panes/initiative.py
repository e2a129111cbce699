"""The order: whose turn it is, who has acted, and what state each is in."""

from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import CHANGED, SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, wrap
from app.panes.bars import NEARLY_DOWN
from app.panes.view import Row, View
from rules.sheets.values import Side
from rules.state import order
from rules.state.combatant import Combatant, Status
from rules.state.ladder import position
from rules.state.order import has_the_turn
from rules.state.state import State

_EMPTY = "Nobody is here yet. Add someone, or enter a hero from paper: new Vivi side=party body=3 magic=4"
_LEAST_NAME = 8
_BESIDE_NAMES = 25
_LEGEND = (("▶ acting  ◆ party  ▲ foes  ○ pass to come", Ink.FAINT),)


def _pips(state: State, who: Combatant) -> str:
    """A pip a pass: filled once it is over."""
    turn, passes = state.turn, order.passes(state, who)
    if not (turn.round and who.is_up and order.takes_turns(who)):
        return ""
    has_acted = who.id in turn.acted and not has_the_turn(state, who)
    done = turn.pass_number if has_acted else turn.pass_number - 1
    return "●" * min(done, passes) + "○" * (passes - done)


def _health(who: Combatant) -> list[Span]:
    if who.is_up:
        return [("nearly down", Ink.HOT)] if who.spent_share >= NEARLY_DOWN else []
    if who.status is Status.DEAD:
        return [("DEAD", Ink.FAINT)]
    return [(who.standing.upper(), Ink.ALARM if who.standing == Status.DYING else Ink.WARM)]


def tags(state: State, who: Combatant) -> list[Span]:
    found = _health(who)
    if who.id in state.turn.delaying and who.is_up:
        found.append(("holding", Ink.ACCENT))
    if who.hidden:
        found.append(("hidden", Ink.COOL))
    if (known := state.fight.known_as.get(who.id, who.name)) != who.name == state.fight.joined.get(who.id):
        found.append((f"seen as {known}", Ink.FAINT))
    if who.summoner is not None:
        found.append((f"owes {who.services}", Ink.GOOD if who.services > 1 else Ink.WARM))
    found += [(name, Ink.HOT if rune.heat else Ink.COOL) for name, rune in who.runes.items() if rune.on]
    # Copies of a condition run side by side, and are listed once.
    return found + [(name, Ink.WARM) for name in dict.fromkeys([effect.name for effect in who.effects])]


def _group_tags(state: State, row: Row) -> list[Span]:
    up = [member for member in row.members if member.is_up]
    shared = [tag for tag in tags(state, row.who) if all(tag in tags(state, each) for each in up)]
    return [(f"{len(up)} up", Ink.FAINT), *shared]


def _mark(view: View, row: Row) -> Span:
    fields = ("conditions", "status", "hidden", "services")
    if view.before and any(view.has_changed(each, *fields) for each in row.everyone):
        return CHANGED
    if view.marked and any(each.id in view.marked for each in row.everyone):
        return ("*", Ink.ACCENT)
    return (" ", Ink.PLAIN)


def _name(view: View, row: Row) -> str:
    if row.members:
        return ("−" if row.who.seat.group in view.unfolded else "+") + row.name
    return f"└ {row.name}" if row.nested else row.name


def _turns(view: View, who: Combatant) -> list[Span]:
    """The initiative score, and the passes."""
    state = view.state
    score = order.initiative(state, who)
    pin = "=" if who.id in state.initiative.pinned else " "
    return [
        ("  -" if score is None else f"{score:>3}", Ink.PLAIN if who.is_up else Ink.FAINT),
        (f"{pin}{_pips(state, who):<{view.most_passes}}", Ink.FAINT),
    ]


def _line(view: View, row: Row, names: int) -> Line:
    state, who = view.state, row.who
    in_group = row.nested and who.seat.group is not None
    acting, selected = has_the_turn(state, who) and not in_group, view.is_selected(row)
    ink = SIDE_INKS[who.side] if who.is_up else Ink.FAINT
    spans = [
        ("▶" if acting else " ", Ink.ACCENT),
        _mark(view, row),
        (f"{row.everyone[0].seat.number:>{view.digits}}", Ink.CURSOR if selected else Ink.STRONG),
        (f" {SIDE_SIGNS[who.side]} ", ink),
        (fit_name(_name(view, row), names), Ink.BANNER if acting else ink),
        *([(" " * (4 + view.most_passes), Ink.PLAIN)] if in_group else _turns(view, who)),
    ]
    if view.has_flyers:
        height = position(state, who)
        spans.append(("    " if height is None or row.members else f" ↑{height:<2}", Ink.COOL))
    spans += [
        (f" {text}", ink) for text, ink in (_group_tags(state, row) if row.members else tags(state, who))
    ]
    return Line(tuple(spans), row.key, selected)


def _unseen_trouble(view: View, shown: Drawing) -> tuple[Span, ...]:
    """Those of the party who are in a bad way, and whose rows are out of sight."""
    in_sight = {line.subject for line in shown.lines}
    return tuple(
        (f"{row.name} {word.lower()}  ", Ink.HOT)
        for row in view.rows
        if row.who.sheet.side is Side.PARTY and row.who.status is not Status.DEAD and row.key not in in_sight
        for word, _ in _health(row.who)
    )


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    title = "Party" if view.state.between_fights else "Initiative"
    if not view.rows:
        return Drawing(title, wrap(_EMPTY, width, Ink.FAINT))
    names = max(_LEAST_NAME, min(view.longest_name, width - _BESIDE_NAMES))
    shown = scroll.drawing(title, view.rows, lambda row: _line(view, row, names), height, view.cursor)
    return shown._replace(legend=_unseen_trouble(view, shown) or _LEGEND)
