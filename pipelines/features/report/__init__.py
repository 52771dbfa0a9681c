"""A comparison as a document, and its games as data."""
