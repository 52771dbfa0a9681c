"""House rules for the time that a family has."""
