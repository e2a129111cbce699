"""Skyrune: the shell, the command language, the campaign file, reports and screens."""

__version__ = "2.0.0"
