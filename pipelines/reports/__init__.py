"""Documents: one report model with a writer for each format, and the rule card."""
