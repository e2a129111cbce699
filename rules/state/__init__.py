"""What changes in play, as immutable records."""
