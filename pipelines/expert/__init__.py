"""Fitting the `expert` style, and putting how it plays into words."""
