"""Who is in the fight, who is aboard what, and who is secret."""
