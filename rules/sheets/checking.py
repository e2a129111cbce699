"""Validation of written tables, with faults put in the writer's terms."""

from collections.abc import Sequence
from types import UnionType
from typing import Annotated, Any, Self, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.naming import as_key, unknown
from rules.record import Choice, Record
from rules.refusal import Refusal

Table = dict[str, Any]
_NAMED_COUNTS = ("items", "services")  # Their keys are names, which keep their spelling.
_MOST_FAULTS = 12
R = TypeVar("R", bound=Record)


class FieldFault(Refusal):
    """One field's fault, and those of any others in the same entry."""

    def __init__(self, field: str, cause: object, others: Sequence[tuple[str, str]] = ()) -> None:
        self.field, self.cause = field, str(cause)
        self.faults = [(field, str(cause)), *others]
        super().__init__("; ".join(f"{field}: {cause}" if field else cause for field, cause in self.faults))

    @classmethod
    def of(cls, faults: Sequence[tuple[str, str]]) -> Self:
        return cls(*faults[0], faults[1:])


def with_plain_keys(table: Table) -> Table:
    """Respell a table's keys, at every depth, as the models spell them."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [plain(each) for each in value]
        return with_plain_keys(value) if isinstance(value, dict) else value

    respelt: Table = {}
    for key, value in table.items():
        if as_key(key) in respelt:
            raise FieldFault(as_key(key), "given twice")
        respelt[as_key(key)] = value if as_key(key) in _NAMED_COUNTS else plain(value)
    return respelt


def checked(model: type[R], table: Table, earlier: Sequence[tuple[str, str]] = ()) -> R:
    """`earlier` holds the faults of fields that were taken out of the table. All are raised together."""
    faults = list(earlier)
    try:
        record = model.model_validate(table)
    except ValidationError as invalid:
        errors = invalid.errors()
        # A misspelt or faulty key also makes the right one missing, which is not a second fault.
        lacking = bool(earlier) or any(error["type"] == "extra_forbidden" for error in errors)
        for error in errors[:_MOST_FAULTS]:
            field = ".".join(str(part) for part in error["loc"] if isinstance(part, str) and part != "[key]")
            if not (lacking and (error["type"] == "missing" or not field)):
                faults.append((field, str(_cause(model, error))))
    if faults:
        raise FieldFault.of(list(dict.fromkeys(faults))[:_MOST_FAULTS])
    return record


def _cause(model: type[Record], error: ErrorDetails) -> object:
    match error["type"]:
        case "extra_forbidden":
            return unknown("key", str(error["loc"][-1]), _type_at(model, error["loc"][:-1]).model_fields)
        case "missing":
            return "is required"
        case "value_error":
            return error["ctx"]["error"]
        case "enum" if issubclass(kind := _type_at(model, error["loc"]), Choice):
            return unknown("value", str(error["input"]), kind)
    message = error["msg"].removeprefix("Input ").split(", unable to")[0]
    return f"{message.replace('tuple', 'list').replace('dictionary', 'table')}, not {error['input']!r:.40}"


def _type_at(kind: Any, path: tuple[int | str, ...]) -> Any:
    for part in path:
        inner = get_args(kind)
        if inner:
            kind = inner[-1] if get_origin(kind) is dict else inner[0]
        elif part in getattr(kind, "model_fields", ()):
            kind = kind.model_fields[part].annotation
        else:
            return object
        while get_origin(kind) in (Annotated, Union, UnionType):
            kind = get_args(kind)[0]
    return kind if isinstance(kind, type) else object
