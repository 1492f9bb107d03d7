"""Effects that any game may put in its tables."""
