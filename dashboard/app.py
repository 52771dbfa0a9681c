"""What Streamlit runs for every visit, and after every move of a control."""

from importlib import import_module

from dashboard.warm_up import imported, preload_charts, warm_up

warm_up()
preload_charts()
imported.wait()  # two threads that import the same libraries can trip over each other
import_module("dashboard.shell").show_page()
