"""The Textual app: one page a file, and the board that they are all drawn on."""
