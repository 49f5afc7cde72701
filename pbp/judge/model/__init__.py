"""A loaded game and its parts. No other code saves a game, a seat, a round, a turn or a post."""
