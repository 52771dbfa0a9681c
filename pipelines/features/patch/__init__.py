"""The fewest changes to the countries that make them even."""
