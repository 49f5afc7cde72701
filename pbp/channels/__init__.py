"""Moving messages to and from mailboxes and forums. Nothing here knows a game or a table."""
