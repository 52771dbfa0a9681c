"""The yardstick for pages: one slider and one Plotly chart."""

import plotly.graph_objects as go
import streamlit as st

cards = st.slider("Deck", 8, 208, 52, 4)
st.plotly_chart(go.Figure(go.Scatter(y=[(n * cards) % 17 for n in range(40)])))
