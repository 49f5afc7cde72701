"""What happens to a round as time passes: reminders, the close, an undo, and outages."""
