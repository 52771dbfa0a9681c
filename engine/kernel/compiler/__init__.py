"""All that extends Numba. Nothing here knows of War."""
