"""Changes that answer no decision: the organiser's powers, and what players may keep up themselves."""
