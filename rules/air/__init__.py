"""Position: the ladder, its costs, crews and crashes."""
