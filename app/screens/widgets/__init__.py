"""The few widgets that the screens add to Textual's own."""
