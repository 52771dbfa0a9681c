"""`report`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from engine import Variant
from engine import progress as work
from pipelines.features.arguments import Changes, one_or_more
from pipelines.features.compare.result import Compared, compare
from pipelines.features.report import advice, contents
from pipelines.features.report.pack import write_pack
from pipelines.features.report.study import Study, checked_locks
from pipelines.features.result import MEASURED, Result, frame
from pipelines.files import export, extension_of
from pipelines.render.charts.model import Chart
from pipelines.render.cover import Cover
from pipelines.render.document import Block, flattened
from pipelines.render.progress_bars import Progress, running
from pipelines.stats.intervals import UNKNOWN
from pipelines.store.shards import DEFAULT_GAMES


@dataclass(frozen=True, repr=False, eq=False)
class ReportResult(Result):
    """What is wrong, and what to change.

    `table` has a row for each `problem` of each `variant`, the greatest `weight` first, with its
    `remedy` and the figure `after` it. There are also `remedies`, `save` and `save_pack`.
    """

    study: Study

    @property
    def remedies(self) -> list[Variant | None]:
        """For each row of `table`, the changed rules, or None if nothing helped."""
        return [each.remedy.variant if each.remedy else None for each in self.study.problems]

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the whole report, as .pdf, .html, .md, .xlsx or .json."""
        export(Path(path), contents.write(self.study, extension_of(Path(path), contents.DOCUMENTS)))

    def save_pack(self, path: str | PathLike[str]) -> None:
        """Writes a .pdf with a playtester pack for each variant."""
        extension_of(Path(path), [".pdf"])
        export(Path(path), write_pack(self.study, range(len(self.study.runs))))

    def answer(self) -> list[str]:
        return [advice.headline(self.study)]

    def details(self) -> Iterator[Block]:
        yield from advice.problems(self.study, self.study.problems)
        yield from advice.the_games(self.study)

    def data(self) -> dict[str, Any]:
        return contents.report_data(self.study, ".json")

    def _charts(self) -> Iterable[Chart]:
        blocks = flattened(contents.document(self.study, ".pdf").blocks)
        return (block for block in blocks if isinstance(block, Chart))

    def _table(self) -> pl.DataFrame:
        rows = (
            [
                *(each.variant.name, each.symptom.title, each.symptom.weight),
                *(each.symptom.check.key, each.symptom.share),
                "; ".join(each.remedy.changes) if each.remedy else None,
                each.after.share if each.after else UNKNOWN,
            ]
            for each in self.study.problems
        )
        after = {"remedy": str, "after": float, "after_low": float, "after_high": float}
        return frame({"variant": str, "problem": str, "weight": float, **MEASURED, **after}, rows)


def report_on(study: Study) -> ReportResult:
    with work.step(0.2):
        study = study.ranked()
    with work.step(0.5):
        study = study.advised()
    return ReportResult(study.detailed())


def report(
    *rules: Compared,
    title: str = "",
    byline: str = "",
    notes: str = "",
    locks: str | Iterable[str] = (),
    settings: Changes | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    unit: str = "minutes",
    progress: Progress = True,
) -> ReportResult:
    """Finds what is wrong with up to six variants, and tries a change against each problem.

    >>> found = report("classic", "ours.toml", title="Our game", byline="Ann")
    >>> found.save("report.pdf")

    Args:
        title: For the report and the playtester pack, like `byline`.
        notes: For the report alone.
        locks: Settings or countries that no remedy may change.

    The other arguments are as in `compare`.
    """
    cover = Cover(title, byline, notes)
    asked: dict[str, Any] = {"games": games, "seed": seed, "pace": pace, "think": think}
    with running("Writing a report", progress, workers):
        with work.step(0.15):
            compared = compare(*rules, settings=settings, unit=unit, progress=False, **asked)
        variants = [run.variant for run in compared.comparison.summaries]
        kept = checked_locks(map(str, one_or_more(locks)), variants)
        return report_on(Study(compared, cover, kept))
