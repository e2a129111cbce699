"""Dreadnought runes: keying, heat, strikes and advancement."""
