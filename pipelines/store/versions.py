"""Saying so when a run's rules and seed no longer give its games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine import RULES_VERSION, Rules
from engine.batch import has_an_expert, rules_version
from engine.rules.earlier import UNSAID
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from pipelines.store.inventory import run_or_problem
from pipelines.store.manifest import run_id
from pipelines.store.run import Run


def players_of(run: Run) -> tuple[str, str]:
    """Who played a run that can't be replayed, and who would play it now."""
    rules = run.manifest.played_rules
    if has_an_expert(rules) and RULES_VERSION <= run.manifest.rules_version < rules_version(rules):
        return "an earlier expert", "today's expert"
    return "another version of Warlab", "this version"


def why_not_replayed(run: Run) -> str:
    then, now = players_of(run)
    return f"Run {run.id} was played by {then}, and its games can't be replayed by {now}."


def warning_for_replay(runs: Path, rules: Rules, seed: int, game: int) -> str:
    """Empty unless an earlier run has a game that this one could be taken for.

    Once today's has taken its place, only a kept run of another version counts.
    """
    with suppress(OSError):  # a replay needs no store
        is_replaced = (runs / run_id(rules, seed)).exists()
        for run in earlier_runs(runs, rules, seed):
            still_counts = not is_replaced or (run.kept and not run.can_be_replayed)
            if game < run.games and still_counts:
                return f"{how_it_differs(run)} This is a new game {game:,}, not that run's."
    return ""


def earlier_runs(runs: Path, rules: Rules, seed: int) -> list[Run]:
    """Those that the same request gave under earlier versions, and then under earlier defaults."""
    versions = [*reversed(range(RULES_VERSION, rules_version(rules))), rules_version(rules)]
    ids = (run_id(each, seed, v) for v in versions for each in (rules, rules.change(**UNSAID)))
    found = (run_or_problem(runs / each) for each in ids if each != run_id(rules, seed))
    return [run for run in found if isinstance(run, Run)]


def how_it_differs(run: Run) -> str:
    if not run.can_be_replayed:
        return why_not_replayed(run)
    return f"Run {run.id} has ask_order=seat, which is no longer the default."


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
