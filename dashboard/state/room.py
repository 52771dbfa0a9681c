"""Making room among the variants."""

from collections.abc import Callable
from functools import partial

from dashboard.state.params import BASELINE, FOCUS, OPEN
from dashboard.state.session import Confirmation, session, undoable
from dashboard.state.variant_set import SLOTS, FullError
from engine.words import quoted


def vacate(slot: int) -> None:
    """Whatever takes the slot next mustn't inherit its part."""
    variant_set = session().variant_set
    variant_set.remove(slot)
    BASELINE.set(variant_set.slot_or_first(BASELINE.value))
    OPEN.set(variant_set.slot_or_first(OPEN.value))
    FOCUS.set(FOCUS.value if FOCUS.value in variant_set.drafts else FOCUS.default)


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
