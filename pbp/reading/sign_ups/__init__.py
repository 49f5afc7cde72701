"""Sign-ups in ordinary words: who asks for a seat, for which one, and who gives theirs up."""
