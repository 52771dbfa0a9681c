"""Controls and displays that pages are built from. They compute no statistics."""
