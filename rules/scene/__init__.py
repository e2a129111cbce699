"""One command in progress: its state, its rolls, its plans and the turn that it spends."""
