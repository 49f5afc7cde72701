"""Small boards that show a topic to guests, in the markup of the real engines."""
