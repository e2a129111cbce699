"""Filling in a wording. Only the template is parsed, so whatever fills it stays text."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from app.reports.phrase import Part, Tag

Value = str | list[Part] | None  # None is not known.


class _Piece(NamedTuple):
    text: str
    is_field: bool
    tag: Tag


class _Section(NamedTuple):
    pieces: list[_Piece]
    optional: bool


@cache
def _sections(template: str) -> list[_Section]:
    sections, tag = [_Section([], optional=False)], Tag.PLAIN
    for token in re.findall(r"\{\w+\}|[][*]|[^][*{]+", template):
        if token == "*":
            tag = Tag.RESULT if tag is Tag.PLAIN else Tag.PLAIN
        elif token in "[]":
            sections.append(_Section([], optional=token == "["))
        else:
            sections[-1].pieces.append(_Piece(token.strip("{}"), token.startswith("{"), tag))
    return sections


def _filled(section: _Section, field: Callable[[str], Value]) -> list[Part] | None:
    parts: list[Part] = []
    for piece in section.pieces:
        value = field(piece.text) if piece.is_field else piece.text
        if value is None:
            return [] if section.optional else None
        parts += [Part(value, piece.tag)] if isinstance(value, str) else value
    return parts


def fill(templates: Iterable[str], field: Callable[[str], Value]) -> list[Part]:
    """The first template whose fields are known, or nothing."""
    for template in templates:
        parts: list[Part] = []
        for section in _sections(template):
            if (filled := _filled(section, field)) is None:
                break
            parts += filled
        else:
            return parts
    return []


def joined(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Neighbours of one colour as one part."""
    runs: list[Part] = []
    for part in parts:
        if runs and (runs[-1].tag, runs[-1].side) == (part.tag, part.side):
            runs[-1] = part._replace(text=runs[-1].text + part.text)
        elif part.text:
            runs.append(part)
    return tuple(runs)
