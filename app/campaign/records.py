"""A state as separately stored records, so that an entry stores only those it changed."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from pydantic_core import from_json

from rules.record import Record
from rules.sheets.house import Rules
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant, Place
from rules.state.fight import Fight, Initiative, Turn, World
from rules.state.state import State, by_number

Bodies = dict[str, str | None]  # None marks a record that is gone.
K = TypeVar("K")
R = TypeVar("R", bound=Record)

_SINGLE = ("rules", "world", "turn", "initiative")
_MODELS: dict[str, type[Record]] = {
    "rules": Rules,
    "world": World,
    "turn": Turn,
    "initiative": Initiative,
    "fight": Fight,
    "made": Sheet,
    "sheet": Sheet,
}


def body_of(record: Record | None) -> str | None:
    return None if record is None else record.model_dump_json(exclude_defaults=True)


def _differing(old: Mapping[K, R], new: Mapping[K, R]) -> Iterator[tuple[K, R | None]]:
    """Unchanged records are the very same objects, so identity finds the changes."""
    if old is not new:
        yield from [(key, record) for key, record in new.items() if old.get(key) is not record]
        yield from [(key, None) for key in old.keys() - new.keys()]


def combatant_key(who: int) -> str:
    return f"combatant/{who}"


def count(body: str, field: str) -> int:
    """One count of a stored combatant. A count of nought is not stored."""
    return int(from_json(body).get(field, 0))


def combatant_name(combatant: str) -> str:
    return str(from_json(combatant)["name"])


def is_sound(key: str, body: str | None) -> bool:
    """Whether a record from a damaged file can be read."""
    kind = key.partition("/")[0]
    if body is None:
        return kind not in _SINGLE
    try:
        if kind == "combatant":
            shared = {"sheet": Sheet.model_construct(), "rules": Rules.model_construct()}
            Combatant.model_validate(from_json(body) | shared)
        else:
            _MODELS[kind].model_validate_json(body)
    except (ValueError, TypeError):
        return False
    return True


def changes(before: State | None, after: State) -> Bodies:
    bodies = {
        key: body_of(getattr(after, key))
        for key in _SINGLE
        if getattr(before, key, None) is not getattr(after, key)
    }
    before = before or after._replace(fights={}, present={}, absent={}, made={})
    bodies |= {f"fight/{key}": body_of(fight) for key, fight in _differing(before.fights, after.fights)}
    bodies |= {f"made/{key}": body_of(sheet) for key, sheet in _differing(before.made, after.made)}
    for who, _ in (*_differing(before.present, after.present), *_differing(before.absent, after.absent)):
        old, new = before.find(who), after.find(who)
        bodies[combatant_key(who)] = body_of(new)
        if not (old and new and old.sheet is new.sheet):
            bodies[f"sheet/{who}"] = body_of(new.sheet if new else None)
    return bodies


@lru_cache(maxsize=512)
def _sheet(body: str) -> Sheet:
    return Sheet.model_validate_json(body)


@lru_cache(maxsize=8)
def _rules(body: str) -> Rules:
    return Rules.model_validate_json(body)


def restored(state: State | None, bodies: Bodies) -> State:
    """The state with these records put in. A changed sheet or rule always comes with its combatants."""

    def single(key: str, model: type[R]) -> R:
        body = bodies.get(key)
        record: R = getattr(state, key) if state and body is None else model.model_validate_json(body or "")
        return record

    rules = state.rules if state and "rules" not in bodies else _rules(bodies.get("rules") or "")
    fights, made = (dict(state.fights), dict(state.made)) if state else ({}, {})
    everyone = {**state.present, **state.absent} if state else {}
    for key, body in bodies.items():
        kind, _, name = key.partition("/")
        if kind == "fight":
            _put(fights, int(name), Fight.model_validate_json(body) if body else None)
        elif kind == "made":
            _put(made, name, _sheet(body) if body else None)
        elif kind == "combatant" and body:
            written = bodies.get(f"sheet/{name}")
            shared = {"sheet": _sheet(written) if written else everyone[int(name)].sheet, "rules": rules}
            everyone[int(name)] = Combatant.model_validate(from_json(body) | shared)
        elif kind == "combatant":
            everyone.pop(int(name), None)
    return State(
        rules,
        single("world", World),
        single("turn", Turn),
        single("initiative", Initiative),
        fights,
        by_number([who for who in everyone.values() if who.place is Place.HERE]),
        {who.id: who for who in everyone.values() if who.place is not Place.HERE},
        made,
    )


def _put(records: dict[K, R], key: K, record: R | None) -> None:
    if record is None:
        records.pop(key, None)
    else:
        records[key] = record
