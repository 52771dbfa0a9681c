"""The one module that reaches into Streamlit, and the reason why its version is pinned."""

import threading
from typing import Any, TypeAlias

from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils import script_requests
from streamlit.runtime.state import SafeSessionState

Container: TypeAlias = DeltaGenerator

call_back, merge = SafeSessionState.on_script_will_rerun, script_requests._coalesce_widget_states


def call_back_to_the_end(run: SafeSessionState, *arguments: Any, **options: Any) -> None:
    """The next request would end a callback wherever it next touched the session."""
    stop_if_out_of_date = run._yield_callback
    object.__setattr__(run, "_yield_callback", lambda: None)
    try:
        call_back(run, *arguments, **options)
    finally:
        object.__setattr__(run, "_yield_callback", stop_if_out_of_date)


def merge_in_order(earlier: WidgetStates | None, later: WidgetStates | None) -> WidgetStates | None:
    """Of two requests that wait together, the later one's change would be made first."""
    if not (merged := merge(earlier, later)) or not earlier:
        return merged
    as_before = [each for each in earlier.widgets if each in merged.widgets]
    return WidgetStates(widgets=[*as_before, *(e for e in merged.widgets if e not in as_before)])


def lose_no_action() -> None:
    """With `runner.fastReruns` off, a press waits its turn. No setting mends these two faults."""
    SafeSessionState.on_script_will_rerun = call_back_to_the_end  # type: ignore[assignment]
    script_requests._coalesce_widget_states = merge_in_order  # type: ignore[assignment]


def is_back_or_forward() -> bool:
    """Whether the browser's history asked for this run. Any other may bring a stale address."""
    run = get_script_run_ctx()
    return bool(run and run.is_history_navigation)


def running_pages() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name.startswith("ScriptRunner")]
