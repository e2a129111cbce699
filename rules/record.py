"""The bases of every model and enum."""

from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, GetPydanticSchema
from pydantic_core import core_schema

from rules.naming import fold

# Marks a field that shares an already checked record, so that its schema is not built again.
SHARED = GetPydanticSchema(lambda kind, _handler: core_schema.is_instance_schema(kind))


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """Return a changed copy. Unlike `model_copy`, it refuses a misspelt field or a wrong type."""
        kind, values = type(self), self.__dict__
        fields = {name: values[name] for name in kind.__pydantic_fields__}
        changed: Self = kind.__pydantic_validator__.validate_python(fields | changes)
        return changed


class Choice(StrEnum):
    """An enum that reads its values as people type them: in any case, with any spacing."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((member for member in cls if fold(member) == fold(str(value))), None)


class Origin(Choice):
    SOURCE = "source"
    BASE = "base"
    HOUSE = "house"
