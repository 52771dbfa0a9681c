"""Runs: planning shards, playing them, the Parquet store and its DuckDB views."""
