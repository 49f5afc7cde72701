"""The first stage: from a mail or markup to fresh text, and from text to tokens."""
