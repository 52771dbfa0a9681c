"""Saying so when a run's rules and seed no longer give its games."""

from contextlib import suppress
from pathlib import Path

from engine import RULES_VERSION, Rules
from engine.batch import has_an_expert, rules_version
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

    One that is only cached doesn't count once today's has taken its place.
    """
    with suppress(OSError):  # a replay needs no store
        is_replaced = (runs / run_id(rules, seed)).exists()
        for version in reversed(range(RULES_VERSION, rules_version(rules))):
            run = run_or_problem(runs / run_id(rules, seed, version))
            if isinstance(run, Run) and game < run.games and (run.kept or not is_replaced):
                return f"{why_not_replayed(run)} This is a new game {game:,}, not that run's."
    return ""
