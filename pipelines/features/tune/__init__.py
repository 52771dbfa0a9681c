"""House rules for the time that a family or a class has, and their card."""
