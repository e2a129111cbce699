"""The small types that sheets and items are made of."""

import re
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field

from rules import limits
from rules.naming import as_key, plain_text, proper_name
from rules.record import Choice
from rules.refusal import Refusal

Name = Annotated[str, AfterValidator(proper_name)]
Key = Annotated[str, AfterValidator(as_key), AfterValidator(proper_name)]
Prose = Annotated[
    str, Field(max_length=limits.LINE), AfterValidator(lambda text: plain_text(" ".join(text.split())))
]


def _not_yes_or_no(value: object) -> object:
    if isinstance(value, bool):
        raise Refusal(f"should be a number, not {str(value).lower()}")
    return value


_MOST_WEALTH = 9_999_999
_NUMBER = BeforeValidator(_not_yes_or_no)
Rating = Annotated[int, Field(ge=0, le=limits.RATING), _NUMBER]
Positive = Annotated[int, Field(ge=1, le=limits.RATING), _NUMBER]
Modifier = Annotated[int, Field(ge=-limits.RATING, le=limits.RATING), _NUMBER]
Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT), _NUMBER]
Wealth = Annotated[int, Field(ge=0, le=_MOST_WEALTH), _NUMBER]
Level = Annotated[int, Field(ge=1, le=5), _NUMBER]


class Side(Choice):
    PARTY = "party"
    FOES = "foes"
    NEUTRAL = "neutral"


class Status(Choice):
    UP = "up"
    DOWN = "down"
    DYING = "dying"
    DEAD = "dead"


class Attribute(Choice):
    BODY = "body"
    AGILITY = "agility"
    REACTION = "reaction"
    STRENGTH = "strength"
    CHARISMA = "charisma"
    INTUITION = "intuition"
    LOGIC = "logic"
    WILLPOWER = "willpower"
    EDGE = "edge"
    MAGIC = "magic"
    INFUSION = "infusion"

    @property
    def label(self) -> str:
        return self.value.capitalize()


DREADNOUGHT_NAMES = {
    Attribute.BODY: "stamina",
    Attribute.AGILITY: "dexterity",
    Attribute.INTUITION: "wits",
    Attribute.LOGIC: "intelligence",
}
ATTRIBUTE_NAMES: dict[str, Attribute] = {
    **{attribute.value: attribute for attribute in Attribute},
    **{name: attribute for attribute, name in DREADNOUGHT_NAMES.items()},
    **{attribute.value[:3]: attribute for attribute in Attribute},
    "infusion_rating": Attribute.INFUSION,
}


class DamageType(Choice):
    PHYSICAL = "physical"
    STUN = "stun"
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"

    @property
    def stuns(self) -> bool:
        return self in _STUNNING

    @property
    def in_levels(self) -> bool:
        return self in _LEVELS


_STUNNING = frozenset((DamageType.STUN, DamageType.BASHING))
_LEVELS = frozenset((DamageType.BASHING, DamageType.LETHAL, DamageType.AGGRAVATED))
DAMAGE_LETTERS = {kind.value[0]: kind for kind in DamageType}


class Damage(NamedTuple):
    amount: int
    type: DamageType = DamageType.PHYSICAL

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"([0-9]{1,9})\s*([a-z]*)", text.strip().lower())
        kind = found and next((kind for kind in DamageType if kind.startswith(found[2])), None)
        if not found or not kind:
            raise Refusal(f"'{text}' is not damage; write 7p, 3s, 1b, 2l or 2a")
        if int(found[1]) > limits.AMOUNT:
            raise Refusal(f"damage is at most {limits.AMOUNT}")
        return cls(int(found[1]), kind)

    @classmethod
    def parse_signed(cls, text: str) -> Self:
        """Negative damage is healing."""
        text = text.strip().replace("−", "-")
        amount, kind = cls.parse(text.removeprefix("-"))
        return cls(-amount if text.startswith("-") else amount, kind)

    def __str__(self) -> str:
        return f"{self.amount} {self.type}" if self.type.in_levels else f"{self.amount}{self.type[0].upper()}"


WrittenDamage = Annotated[str, BeforeValidator(lambda value: str(Damage.parse(str(value))))]
SignedDamage = Annotated[str, BeforeValidator(lambda value: str(Damage.parse_signed(str(value))))]
