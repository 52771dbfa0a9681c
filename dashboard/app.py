"""What Streamlit runs for every visit, and after every move of a control."""

from importlib import import_module

from dashboard.warm_up import imported, warm_up

warm_up()
imported.wait()  # two threads that import the same libraries can trip over each other
import_module("dashboard.shell").show_page()
