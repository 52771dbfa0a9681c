"""Whether a game's choices matter, and whether they are obvious."""
