"""Prices, yields, maps and presets of the bundled games, installed as `pbp_data`."""
