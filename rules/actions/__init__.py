"""What a combatant can do, each as a typed value with its plan."""
