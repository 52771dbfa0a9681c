"""How M.A.D. Wars' countries do against each other, why, and how sure that is."""
