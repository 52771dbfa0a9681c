"""The settings, what they make of a table, and the presets and countries as data."""
