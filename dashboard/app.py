"""What Streamlit runs for every visit, and after every move of a control."""

from dashboard.readiness import imported
from dashboard.streamlit_internals import preload_scripts
from dashboard.warm_up import warm_up

warm_up()
preload_scripts()
imported.wait()  # two threads that import the same libraries can trip over each other

from dashboard.shell import show_page  # noqa: E402

show_page()
