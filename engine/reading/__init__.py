"""People's text in."""
