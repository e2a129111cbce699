"""A sheet as it fights at this moment."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING

from rules.sheets.house import Rules
from rules.sheets.items import Condition, Weapon
from rules.sheets.sheet import Sheet
from rules.sheets.values import Attribute

if TYPE_CHECKING:
    from rules.games.game import Game, Health


class Stats:
    """Everything that a combatant's pools depend on, and nothing of who or where it is.

    Equal stats are one object, so whatever is worked out from them can be cached by identity.
    """

    def __init__(
        self, game: Game, health: Health, sheet: Sheet, rules: Rules, effects: tuple[Condition, ...]
    ) -> None:
        self.game, self.health, self.sheet, self.rules, self.effects = game, health, sheet, rules, effects
        self.ratings = dict(sheet.ratings)
        passes = sheet.passes
        self.has_turns = self.defends = True
        self.full_defence = self.changed_side = False
        for effect in effects:
            for attribute, change in effect.attributes.items():
                self.ratings[attribute] += change
            passes += effect.passes
            self.has_turns &= not effect.no_turn
            self.defends &= not effect.no_defence
            self.full_defence |= effect.full_defence
            self.changed_side |= effect.changes_side
        self.ratings = {attribute: max(0, rating) for attribute, rating in self.ratings.items()}
        self.passes = max(1, min(rules.turns.most_passes, passes))
        self.physical_max, self.stun_max = health.sizes(self)
        self.damage_bonus = sum([effect.damage_bonus for effect in effects])
        self.boxes = self.physical_max * health.unit(rules)
        reaction, intuition = self.ratings[Attribute.REACTION], self.ratings[Attribute.INTUITION]
        self.tie_break = (-self.ratings[Attribute.EDGE], -reaction - intuition, -reaction)
        self.wounds = self.pain = self.empty_boxes = 0
        self.weapons: tuple[Weapon, ...] = sheet.arms
        self._worn: dict[tuple[int, int, tuple[str, ...], int], Stats] = {(0, 0, (), 0): self}

    def after(self, wounds: int, pain: int, thrown: tuple[str, ...], empty_boxes: int) -> Stats:
        """These stats with a wound penalty, rune pain and some weapons thrown away."""
        key = (wounds, pain, thrown, empty_boxes)
        if key not in self._worn:
            worn, held = copy(self), list(self.sheet.arms)
            for name in thrown:
                if gone := next((weapon for weapon in held if weapon.name == name), None):
                    held.remove(gone)
            worn.wounds, worn.pain, worn.empty_boxes, worn.weapons = wounds, pain, empty_boxes, tuple(held)
            self._worn[key] = worn
        return self._worn[key]

    def likeness(self) -> object:
        """Equal for stats that roll the same dice, even if they bear different conditions."""
        telling = [each.signature for each in self.effects if not each.is_inert]
        held = tuple([each.name for each in self.weapons])
        return id(self.sheet), id(self.rules), self.wounds, self.pain, self.empty_boxes, held, *telling

    def skill(self, name: str) -> int:
        return self.sheet.skills.get(name, 0)

    @property
    def in_hand(self) -> Weapon | None:
        return self.weapons[0] if self.weapons else None
