"""A module for each page, with its `PARAMS` and its `render`."""
