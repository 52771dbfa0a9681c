"""What Streamlit runs for every visit, and after every move of a control."""

from dashboard.server.readiness import imported
from dashboard.server.warm_up import warm_up
from dashboard.streamlit_internals import preload_scripts

warm_up()
preload_scripts()
imported.wait()  # two threads that import the same libraries can trip over each other

from dashboard.shell import show_page  # noqa: E402

show_page()
