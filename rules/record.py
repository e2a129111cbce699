"""The bases of every model and enum."""

from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from pydantic import BaseModel, ConfigDict, GetPydanticSchema
from pydantic_core import core_schema

from rules.naming import fold

# Marks a field that shares an already checked record, so that its schema is not built again.
SHARED = GetPydanticSchema(lambda kind, _handler: core_schema.is_instance_schema(kind))

if TYPE_CHECKING:
    cached = cached_property
else:

    class cached(cached_property):
        """A cached property without the lock that Python 3.11 takes on every first reading."""

        def __get__(self, record, owner=None):
            if record is None:
                return self
            value = record.__dict__[self.attrname] = self.func(record)
            return value


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, ignored_types=(cached,))

    def but(self, **changes: Any) -> Self:
        """Return a changed copy. Unlike `model_copy`, it refuses a misspelt field or a wrong type."""
        kind, values = type(self), self.__dict__
        fields = {name: values[name] for name in kind.__pydantic_fields__}
        changed: Self = kind.__pydantic_validator__.validate_python(fields | changes)
        return changed


_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


class StateRecord(Record):
    """A record that play copies many times a turn. Only the tests check its copies."""

    def but(self, **changes: Any) -> Self:
        return self.holding(self.__dict__ | changes)

    def holding(self, values: dict[str, Any]) -> Self:
        copy = object.__new__(type(self))
        _set_values(copy, values)
        _set_given(copy, self.__pydantic_fields_set__)
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy


class Choice(StrEnum):
    """An enum that reads its values as people type them: in any case, with any spacing."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((member for member in cls if fold(member) == fold(str(value))), None)


class Origin(Choice):
    SOURCE = "source"
    BASE = "base"
    HOUSE = "house"
