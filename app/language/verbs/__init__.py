"""Every verb, one file a topic."""
