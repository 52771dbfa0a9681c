"""Fitting the `expert` style, and measuring its strength."""
