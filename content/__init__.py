"""The shipped TOML files, and the reading and writing of content."""
