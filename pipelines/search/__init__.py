"""Searching for rules by playing them: the house-rule tuner and the balance patch."""
