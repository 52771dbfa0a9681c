"""The `expert` style. It imagines the rest of the turn, and judges how that leaves the table."""
