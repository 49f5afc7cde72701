"""Joining the channels to the judge: once, or on a schedule until told to stop."""
