"""What `pipelines` exports: a file for each function, with its result. The commands call these."""
