"""The order: whose turn it is, who has acted, and what state each is in."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import CHANGED, SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, wrap
from app.panes.bars import NEARLY_DOWN
from app.panes.view import Row, View
from rules.state import order
from rules.state.combatant import Combatant, Status
from rules.state.ladder import position
from rules.state.order import has_the_turn

_EMPTY = "Nobody is here yet. Add someone, or enter a hero from paper: new Vivi side=party body=3 magic=4"
_LEAST_NAME = 8
_BESIDE_NAMES = 25
_FEW_NAMES = 2
_NO_MARK = (" ", Ink.PLAIN)
_drawn = Memo[Line]()
_LEGEND = (("▶ acting  ◆ party  ▲ foes  ○ pass to come", Ink.FAINT),)


class Situation(NamedTuple):
    """All that a row shows beyond its combatants' own records."""

    acting: bool
    mark: Span
    score: int | None
    pinned: bool
    passes: int
    passes_done: int | None  # None before the fight.
    position: int | None
    holding: bool
    known_as: str | None
    unfolded: bool


class Columns(NamedTuple):
    digits: int
    name: int
    pips: int
    position: bool


def _health(who: Combatant) -> list[Span]:
    if who.is_up:
        return [("nearly down", Ink.HOT)] if who.spent_share >= NEARLY_DOWN else []
    if who.status is Status.DEAD:
        return [("DEAD", Ink.FAINT)]
    return [(who.standing.upper(), Ink.ALARM if who.standing == Status.DYING else Ink.WARM)]


def _own_tags(who: Combatant) -> list[Span]:
    found = _health(who)
    if who.hidden:
        found.append(("hidden", Ink.COOL))
    if who.status is Status.DEAD:
        return found
    if who.summoner is not None:
        found.append((f"owes {who.services}", Ink.GOOD if who.services > 1 else Ink.WARM))
    found += [(name, Ink.HOT if rune.heat else Ink.COOL) for name, rune in who.runes.items() if rune.on]
    # Copies of a condition run side by side, and are listed once.
    return found + [(name, Ink.WARM) for name in dict.fromkeys([effect.name for effect in who.effects])]


def _tags(row: Row, situation: Situation) -> list[Span]:
    found = [("holding", Ink.ACCENT)] if situation.holding and row.who.is_up else []
    if row.members:
        up = [_own_tags(member) for member in row.members if member.is_up]
        borne = Counter(tag for own in up for tag in own)
        shared = [(text if n == len(up) else f"{text}×{n}", ink) for (text, ink), n in borne.items()]
        return [(f"{len(up)} up", Ink.FAINT), *found, *shared]
    found += _own_tags(row.who)
    if situation.known_as not in (None, row.who.name):
        found.append((f"seen as {situation.known_as}", Ink.FAINT))
    return found


def _name(row: Row, situation: Situation) -> str:
    if row.members:
        return ("−" if situation.unfolded else "+") + row.name
    return f"└ {row.name}" if row.nested else row.name


def _score_and_pips(who: Combatant, situation: Situation, width: int) -> list[Span]:
    """The initiative score, and a pip a pass: filled once it is over."""
    pips, done = "", situation.passes_done
    if done is not None and who.is_up and order.takes_turns(who):
        pips = "●" * min(done, situation.passes) + "○" * (situation.passes - done)
    return [
        (
            "  -" if situation.score is None else f"{situation.score:>3}",
            Ink.PLAIN if who.is_up else Ink.FAINT,
        ),
        (f"{'=' if situation.pinned else ' '}{pips:<{width}}", Ink.FAINT),
    ]


def _heights(row: Row, situation: Situation) -> str:
    own = (who.seat.position for who in row.members if who.is_up) if row.members else [situation.position]
    heights = sorted({height for height in own if height is not None})
    if len(heights) > 1:
        return f" ↑{heights[0]}–{heights[-1]}"
    return f" ↑{heights[0]}" if heights else ""


def _drawn_line(row: Row, situation: Situation, columns: Columns, selected: bool) -> Line:
    who = row.who
    in_group = row.nested and who.seat.group is not None
    acting = situation.acting and not in_group
    ink = SIDE_INKS[who.side] if who.is_up else Ink.FAINT
    spans = [
        ("▶" if acting else " ", Ink.ACCENT),
        situation.mark,
        (f"{row.everyone[0].seat.number:>{columns.digits}}", Ink.CURSOR if selected else Ink.STRONG),
        (f" {SIDE_SIGNS[who.side]} ", ink),
        (fit_name(_name(row, situation), columns.name), Ink.BANNER if acting else ink),
        *(
            [(" " * (4 + columns.pips), Ink.PLAIN)]
            if in_group
            else _score_and_pips(who, situation, columns.pips)
        ),
    ]
    if columns.position:
        spans.append((_heights(row, situation).ljust(len(" ↑10")), Ink.COOL))
    spans += [(f" {text}", ink) for text, ink in _tags(row, situation)]
    return Line(tuple(spans), row.key, selected)


def _mark(view: View, row: Row) -> Span:
    fields = ("conditions", "status", "hidden", "services")
    if view.before and any(view.has_changed(each, *fields) for each in row.everyone):
        return CHANGED
    if view.marked and any(each.id in view.marked for each in row.everyone):
        return ("*", Ink.ACCENT)
    return _NO_MARK


def _line(view: View, columns: Columns, row: Row) -> Line:
    state, who = view.state, row.who
    turn, fight = state.turn, state.fight
    acting = has_the_turn(state, who)
    passes_done = turn.pass_number if who.id in turn.acted and not acting else turn.pass_number - 1
    situation = Situation(
        acting,
        _mark(view, row),
        order.initiative(state, who),
        who.id in state.initiative.pinned,
        order.passes(state, who),
        passes_done if turn.round else None,
        position(state, who),
        who.id in turn.delaying,
        fight.known_as.get(who.id) if who.name == fight.joined.get(who.id) else None,
        who.seat.group in view.unfolded,
    )
    shape = (situation, columns, view.is_selected(row))
    return _drawn.get(row.everyone, (shape, row.nested), lambda: _drawn_line(row, *shape))


def _few(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= _FEW_NAMES else f"{names[0]} +{len(names) - 1}"


def _unseen_trouble(view: View, shown: Drawing) -> tuple[Span, ...]:
    """Those of the party who are in a bad way, and whose rows are out of sight."""
    in_sight = {line.subject for line in shown.lines}
    names: dict[str, list[str]] = {"dying": [], "down": [], "nearly down": []}
    for who in view.census.party:
        for word, _ in _health(who):
            if who.id not in in_sight and word.lower() in names:
                names[word.lower()].append(who.name)
    return tuple((f"{_few(named)} {word}  ", Ink.HOT) for word, named in names.items() if named)


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    title = "Party" if view.state.between_fights else "Initiative"
    if not view.rows:
        return Drawing(title, wrap(_EMPTY, width, Ink.FAINT))
    names = max(_LEAST_NAME, min(view.longest_name, width - _BESIDE_NAMES))
    columns = Columns(view.digits, names, view.most_passes, view.has_flyers)
    shown = scroll.drawing(title, view.rows, partial(_line, view, columns), height, view.cursor)
    return shown._replace(legend=(_unseen_trouble(view, shown) if shown.footer else ()) or _LEGEND)
