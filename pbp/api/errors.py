"""How a game refuses what a host or a moderator asks of it."""


class RulesError(ValueError):
    """Seats, options or fields that the game cannot take, said in a sentence for the host."""
