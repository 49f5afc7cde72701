"""Searches simple strategies for one that beats the bots. Each game's scripts have a module."""
