"""The campaign file, its history, and the session that plays commands into it."""
