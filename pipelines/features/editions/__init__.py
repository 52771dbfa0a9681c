"""From goals to editions of a game."""
