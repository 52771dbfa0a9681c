"""The design studio: from goals to editions of a game."""
