"""State and history put into words, JSON and pages. Nothing here imports Textual."""
