"""The Textual app: one full screen a file, and the board that they all draw on."""
