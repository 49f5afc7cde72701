"""The use cases: take a post, run a command, close a round, meet a deadline.

Everything here is synchronous, and is handed the time in a `Desk`.
"""
