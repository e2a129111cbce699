"""All that a phone may say. Anything else ends its connection."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Hello(_Strict):
    do: Literal["hello"]
    phone: str = Field(pattern=r"^[0-9a-f]{32}$")  # A secret that the phone made up, and keeps.


class Ping(_Strict):
    do: Literal["ping"]


class Pick(_Strict):
    do: Literal["pick"]
    hero: str


class Hits(_Strict):
    do: Literal["hits"]
    roll: int
    hits: int = Field(ge=0)
    glitch: bool = False


class Choose(_Strict):
    do: Literal["roll", "edge", "willpower", "decline"]
    roll: int


Message = Hello | Ping | Pick | Hits | Choose
read = TypeAdapter[Message](Annotated[Message, Field(discriminator="do")]).validate_json
