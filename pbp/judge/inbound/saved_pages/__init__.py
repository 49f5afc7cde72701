"""Saved pages as a reading of a thread that cannot be fetched.

`mailed.py` decides whose pages are taken, `checking.py` whether they will do, and `taking.py` puts
their posts into the inbox. `posts.py` is what differs when such a post is judged, and
`superseding.py` hands the thread back to the judge's own readings.
"""
