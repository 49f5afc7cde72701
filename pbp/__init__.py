"""A judge for play-by-post games."""
