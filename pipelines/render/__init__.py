"""Text, tables and charts, each described once, and their writers for each medium."""
