"""What is measured, each defined once, and how sure each figure is."""
