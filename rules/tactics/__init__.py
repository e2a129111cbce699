"""Playing a combatant automatically, and rehearsing a whole fight that way."""
