"""Charts: described once, then drawn by Plotly for screens and by Matplotlib for paper."""
