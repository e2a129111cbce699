"""The page's charts: a small SVG for each combatant, drawn from the frames of the replay."""

from collections.abc import Iterator
from html import escape

from app.reports.frames import Replay, Stance
from rules.state.events import Role

_WIDTH, _HEIGHT, _LEFT, _TOP = 220, 64, 30, 8
_Steps = list[tuple[int, int | None]]


def _path(steps: _Steps, frames: int, top: int) -> str:
    """Level until each change. The pen lifts while there is no value."""
    moves, drawing = [], False
    for frame, value in [*steps, (frames, None)]:
        x = _LEFT + _WIDTH * frame / frames
        if drawing:
            moves.append(f"H{x:.1f}")
        if value is not None:
            y = _TOP + _HEIGHT * (1 - min(top, value) / top)
            moves.append(f"V{y:.1f}" if drawing else f"M{x:.1f} {y:.1f}")
        drawing = value is not None
    return "".join(moves)


def _chart(role: Role, steps: _Steps, frames: int, top: int, top_label: str, crashes: list[int]) -> str:
    bottom, right = _TOP + _HEIGHT, _LEFT + _WIDTH
    places = (_LEFT + _WIDTH * frame / frames for frame in crashes)
    marks = "".join(f'<text class="crash" x="{x:.1f}" y="{bottom + 4}">✕</text>' for x in places)
    name = escape(role.name)
    return (
        f'<figure class="{role.side}"><figcaption>{name}</figcaption>'
        f'<svg viewBox="0 0 {right + 8} {bottom + 8}" role="img" aria-label="{name}, action by action">'
        f'<path class="grid" d="M{_LEFT} {_TOP}H{right}M{_LEFT} {bottom}H{right}"/>'
        f'<text x="{_LEFT - 5}" y="{_TOP + 3}">{top_label}</text>'
        f'<text x="{_LEFT - 5}" y="{bottom + 3}">0</text>'
        f'<path class="line" d="{_path(steps, frames, top)}"/>{marks}</svg></figure>'
    )


def _harm(stance: Stance) -> int | None:
    if stance.standing == "absent":
        return None
    return 100 if stance.standing == "fallen" else max(stance.physical, stance.stun)


def charts(replay: Replay, top: int, crashes: dict[int, list[int]]) -> Iterator[str]:
    """`crashes` holds the frames in which each flyer crashed."""
    lives: dict[int, list[tuple[int, Stance]]] = {who: [] for who in replay.cast}
    for frame, changes in enumerate(replay.changes):
        for who, stance in changes.items():
            lives[who].append((frame, stance))
    frames = len(replay.changes)
    positions, damage = [], []
    for who, role in replay.cast.items():
        heights = [(frame, stance.position) for frame, stance in lives[who]]
        harms = [(frame, _harm(stance)) for frame, stance in lives[who]]
        if any(height is not None for _, height in heights):
            positions.append(_chart(role, heights, frames, top, str(top), crashes.get(who, [])))
        if any(harm for _, harm in harms):
            damage.append(_chart(role, harms, frames, 100, "down", []))
    for title, drawn in (("Position", positions), ("Damage", damage)):
        if drawn:
            yield f'<h3>{title}, action by action</h3><div class="charts">{"".join(drawn)}</div>'
