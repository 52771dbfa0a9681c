"""What the searches share: what they may vary, successive halving, and levelling."""
