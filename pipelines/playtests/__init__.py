"""Games that were really played: reading their log, and setting it against the simulation."""
