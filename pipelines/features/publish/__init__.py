"""One web page about a game, to mail or host."""
