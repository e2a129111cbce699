"""Spells, drain and espers."""
