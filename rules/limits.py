"""Bounds on input, well above real use, so that a slip of the finger is refused at once."""

DICE = 300
COPIES = 200
COMBATANTS = 500
CONDITIONS = 50
RATING = 99
AMOUNT = 9999
WEALTH = 9_999_999
ITEMS = 200
NAME = 60
FORMULA = 60
LINE = 4000
NESTING = 20
WEEKS = 520
CONTENT_BYTES = 2_000_000
IMPORT_BYTES = 20_000_000
