"""For authors of games: scenarios, the conformance check and the scaffold."""
