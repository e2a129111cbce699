"""The content, found by name: reading it from tables, and editing its sheets."""
