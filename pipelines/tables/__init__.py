"""Tables: described once, and laid out by terminal, page, PDF and workbook."""
