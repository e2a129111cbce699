"""What can be done to a combatant: damage, healing, conditions and falls."""
