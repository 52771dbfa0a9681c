"""Getting the learning expert ready for a job, which then gives it to `play_batch`.

Learning takes seconds for each set of rules. So a search screens its hundreds with the expert of
the rules that it began from, and reports only what each finalist's own has played. A job on many
threads asks for it first, on the one thread whose progress is watched.
"""

from engine import Rules, learnt
from engine.learning import Weights
from engine.rules.seats import seats

Expert = Weights | None  # with None, rules that need one learn their own
LEARNING = "The expert is learning the rules"


def expert_of(rules: Rules) -> Expert:
    """Also where only a country that isn't seated yet would have a choice."""
    is_wanted = any(seat.choosing == "expert" for seat in seats(rules))
    if is_wanted and learnt.needs_an_expert(learnt.lesson_of(rules)):
        return learnt.expert_for(rules)
    return None


def or_learning(doing: str) -> str:
    """For a progress bar. Every job waits on learning, which takes every thread."""
    return LEARNING if learnt.one_at_a_time.locked() else doing
