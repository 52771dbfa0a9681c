"""Saying so when a run's rules and seed no longer give its games."""

from contextlib import suppress
from pathlib import Path

from engine import RULES_VERSION, Rules
from engine.batch import has_an_expert, rules_version
from engine.rules.earlier import UNSAID
from pipelines.runs.inventory import run_or_problem
from pipelines.runs.manifest import run_id
from pipelines.runs.run import Run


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
