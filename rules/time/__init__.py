"""Turns, rounds and game time, and all that follows from them by itself."""
