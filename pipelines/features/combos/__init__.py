"""Hunting for chains, the records, and the authors' claims."""
