"""The Textual app: the board that the fight is drawn on, and the screens that open over it."""
