"""A game in progress: who wins it, and when."""
