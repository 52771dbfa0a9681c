"""Figures in, Plotly charts out."""
