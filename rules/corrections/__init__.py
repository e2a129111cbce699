"""The last word of the game master: setting values by hand, and retracting an entry."""
