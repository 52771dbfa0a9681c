"""Making room among the variants."""

from collections.abc import Callable
from functools import partial

from dashboard.state.bench import SLOTS, FullError
from dashboard.state.params import BASELINE, FOCUS, OPEN
from dashboard.state.session import Confirmation, session, undoable
from engine.words import quoted


def vacate(slot: int) -> None:
    """Whatever takes the slot next mustn't inherit its part."""
    bench = session().bench
    bench.remove(slot)
    BASELINE.set(bench.slot_or_first(BASELINE.value))
    OPEN.set(bench.slot_or_first(OPEN.value))
    FOCUS.set(FOCUS.value if FOCUS.value in bench.drafts else FOCUS.default)


def offer_to_replace(full: FullError, action: Callable[[], object]) -> None:
    """The action is tried again with one variant fewer. If that isn't enough, nothing is removed
    until another has been chosen too."""

    def replace(slot: int) -> None:
        with undoable() as said:
            vacate(slot)
            action()
            said.append(f"{quoted(full.joining)} replaced {quoted(full.others[slot])} in Compare.")

    session().confirmation = Confirmation(
        "Replace a variant?",
        f"Compare holds {len(SLOTS)} variants. Which should make room for {quoted(full.joining)}?",
        {f"Replace {name}": partial(replace, slot) for slot, name in full.others.items()},
    )
