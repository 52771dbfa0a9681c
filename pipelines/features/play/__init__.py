"""Playing a game oneself, and looking back on it."""
