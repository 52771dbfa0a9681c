"""How and why variants differ: sweeps, the combo hunt, records, and games from a real table."""
