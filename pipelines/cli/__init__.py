"""The `warlab` command: arguments and printing only."""
