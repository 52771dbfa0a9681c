"""How a measure moves with the settings."""
