"""Who plays: starting a game, joining it, leaving it and moving to another address."""
