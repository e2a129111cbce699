"""The manual, in Markdown."""
