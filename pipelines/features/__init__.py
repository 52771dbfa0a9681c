"""A package for each question that Warlab answers, with its `result` and its `command`."""
