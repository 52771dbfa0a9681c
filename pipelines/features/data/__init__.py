"""The stored runs, and users' SQL."""
