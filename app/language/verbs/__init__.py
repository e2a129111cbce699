"""Every verb, one file a topic."""

from app.language.verbs import (
    air,
    attacks,
    campaign,
    corrections,
    damage,
    magic,
    roster,
    runes,
    screen,
    turns,
)

__all__ = [
    "air",
    "attacks",
    "campaign",
    "corrections",
    "damage",
    "magic",
    "roster",
    "runes",
    "screen",
    "turns",
]
