"""One game, turn by turn."""
