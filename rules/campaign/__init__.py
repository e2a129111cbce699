"""What outlasts a turn: fights, house rules, learning and rewards."""
