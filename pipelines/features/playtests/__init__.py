"""Games that were really played, against the simulation, and the pace that fits them."""
