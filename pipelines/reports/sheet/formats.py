"""The formats that a rule sheet can be written in."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from engine import InputError
from engine.words import quoted, series
from pipelines.reports.sheet.contents import RuleSheet
from pipelines.reports.sheet.markdown import write_markdown
from pipelines.reports.typeset import typeset

Writer = Callable[[RuleSheet], bytes]


def write_pdf(sheet: RuleSheet) -> bytes:
    return typeset("sheet/sheet.typ", asdict(sheet))


WRITERS: dict[str, Writer] = {".pdf": write_pdf, ".md": write_markdown, ".markdown": write_markdown}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in WRITERS:
        raise InputError(
            f"{quoted(path.name)} doesn't end in a known format. Use {series(WRITERS, 'or')}."
        )
    return WRITERS[path.suffix.lower()]
