"""Telling apart runs that have the same name."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from pipelines.runs.run import Run
from pipelines.runs.versions import players_of

MOST_SETTINGS = 2  # in a label; with more, the run's id is quicker to read


def run_labels(runs: Sequence[Run]) -> dict[str, str]:
    """By id, and each different: `Family`, or `Family (Jokers: 2; seed 7)` beside a namesake."""
    by_name = defaultdict(list)
    for run in runs:
        by_name[run.variant.name].append(run)
    labels = {key: label for each in by_name.values() for key, label in told_apart(each).items()}
    times = Counter(labels.values())
    return {
        run.id: labels[run.id] if times[labels[run.id]] == 1 else with_notes(run, [f"run {run.id}"])
        for run in runs
    }


def told_apart(namesakes: Sequence[Run]) -> dict[str, str]:
    tables = [run.variant.rules for run in namesakes]
    keys = [key for key in SETTINGS if len({getattr(rules, key) for rules in tables}) > 1]
    if "players" in keys:  # each seat's settings follow them
        keys = [key for key in keys if key not in SETTINGS.per_seat]
    has_seeds = len({run.seed for run in namesakes}) > 1

    def notes(run: Run) -> list[str]:
        if len(keys) > MOST_SETTINGS:
            return [f"run {run.id}"]
        said = in_words({key: getattr(run.variant.rules, key) for key in keys})
        if has_seeds:
            said.append(f"seed {run.seed}")
        if len(namesakes) > 1 and not run.can_be_replayed:
            said.append(f"by {players_of(run)[0]}")
        return said

    return {run.id: with_notes(run, notes(run)) for run in namesakes}


def with_notes(run: Run, notes: Sequence[str]) -> str:
    return f"{run.variant.name} ({'; '.join(notes)})" if notes else run.variant.name
