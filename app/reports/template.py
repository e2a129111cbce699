"""Filling in a wording. Only the template is parsed, so whatever fills it stays text."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from app.reports.phrase import Part, Tag

Value = str | list[Part] | None  # None is not known.


class _Field(NamedTuple):
    name: str
    tag: Tag


class _Section(NamedTuple):
    pieces: list[Part | _Field]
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
            sections[-1].pieces.append(_Field(token[1:-1], tag) if token[0] == "{" else Part(token, tag))
    return [section for section in sections if section.pieces]


def _filled(template: str, field: Callable[[str], Value]) -> list[Part]:
    parts: list[Part] = []
    for pieces, optional in _sections(template):
        start = len(parts)
        for piece in pieces:
            if isinstance(piece, Part):
                parts.append(piece)
            elif (value := field(piece.name)) is not None:
                parts += [Part(value, piece.tag)] if isinstance(value, str) else value
            elif optional:
                del parts[start:]
                break
            else:
                return []
    return parts


def fill(templates: Iterable[str], field: Callable[[str], Value]) -> list[Part]:
    """The first template whose fields are known, or nothing."""
    for template in templates:
        if parts := _filled(template, field):
            return parts
    return []


def joined(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Neighbours of one colour as one part."""
    runs: list[Part] = []
    for part in parts:
        if runs and runs[-1].tag is part.tag and runs[-1].side is part.side:
            runs[-1] = Part(runs[-1].text + part.text, part.tag, part.side)
        elif part.text:
            runs.append(part)
    return tuple(runs)
