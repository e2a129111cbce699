"""Damage tracks, blows and healing."""
