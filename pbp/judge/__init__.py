"""The judge: it takes posts, runs commands, closes rounds and writes to the players.

All of it is synchronous, and is handed the time in a `Context`. docs/architecture.md has a map.
"""
