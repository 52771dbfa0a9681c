"""Whether the way that you pick up won cards matters."""
