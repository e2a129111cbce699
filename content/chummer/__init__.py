"""Reading a Chummer save for Shadowrun 4 as a sheet, with a list of what did not carry over."""

from content.chummer.sheet import read

__all__ = ["read"]
