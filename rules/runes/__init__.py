"""A keyed rune as it warms, runs, overheats and cools."""
