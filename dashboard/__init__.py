"""The Streamlit dashboard, and the `warlab` command that opens it. It offers no Python API."""

__all__: list[str] = []
