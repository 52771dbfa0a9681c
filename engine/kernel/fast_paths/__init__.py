"""Quicker ways to play the commonest turns. They leave all others to the general code."""
