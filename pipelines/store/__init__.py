"""Runs and saved variants: playing shards, the Parquet files, and their DuckDB views."""
