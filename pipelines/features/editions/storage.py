"""Designs in the store. A search writes there as it goes, so it needs no tab or server to last."""

import hashlib
import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from engine import InputError, progress
from engine.batch import CancelledError, engine_version
from pipelines.features.editions.edition import Edition
from pipelines.features.editions.question import Question
from pipelines.features.editions.search import Designer
from pipelines.files import has_ended, process_tag, read_whole, write_whole

log = logging.getLogger("warlab")

FORMAT = 1
SAVE_EVERY = 1  # seconds
SILENCE = 30  # seconds without a save, after which a search elsewhere is taken to have died


@with_config(ConfigDict(ser_json_inf_nan="constants", serialize_by_alias=True))
@dataclass(frozen=True)
class Design:
    question: Annotated[Question, Field(alias="brief")]  # as it is stored
    editions: list[Edition] = field(default_factory=list)  # the best first
    state: str = "searching"  # or finished, or stopped
    doing: str = "Starting"
    done: float = 0
    saved: float = 0  # seconds since 1970
    engine: str = ""
    format: int = FORMAT
    searcher: str = ""  # the process that saved it

    @property
    def is_searching(self) -> bool:
        is_fresh = time.time() - self.saved < SILENCE
        return self.state == "searching" and is_fresh and not has_ended(self.searcher)

    @property
    def is_finished(self) -> bool:
        return self.state == "finished"


DESIGN = TypeAdapter(Design)


def opened(path: Path) -> Design | InputError:
    try:
        design = DESIGN.validate_json(read_whole(path))
        if design.format > FORMAT:
            return InputError(f"{path.name} is from a newer Warlab: upgrade Warlab to open it.")
        _ = design.question.locked, [edition.variant for edition in design.editions]
    except (OSError, ValidationError, InputError):
        return InputError(f"The design in {path} is damaged.")
    return design


def saved_files(home: Path) -> dict[Path, Design | InputError]:
    return {path: opened(path) for path in sorted((home / "designs").glob("*.json"))}


def designs(home: Path) -> dict[Path, Design]:
    """The latest first."""
    whole = {path: each for path, each in saved_files(home).items() if isinstance(each, Design)}
    return dict(sorted(whole.items(), key=lambda each: -each[1].saved))


def path_for(home: Path, question: Question) -> Path:
    """Of the design that asked the same, whatever its variant was called, or else a new one."""
    known = (path for path, each in designs(home).items() if each.question.asks_the_same(question))
    digest = hashlib.sha256(repr(question).encode()).hexdigest()[:12]
    return next(known, home / "designs" / f"{digest}.json")


@contextmanager
def writing_beside(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Can't write to {path.parent}: {error.strerror}. Designs are kept there: make room, "
            "or set WARLAB_HOME to another folder."
        ) from None


def save(path: Path, design: Design, searcher: int | None = None) -> Design:
    design = replace(design, saved=time.time(), searcher=process_tag(searcher))
    with writing_beside(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, DESIGN.dump_json(design))
    return design


def saved_if_possible(path: Path, design: Design, *, warn: bool = False) -> Design:
    """A disk that fills up doesn't cost the minutes of search so far."""
    try:
        return save(path, design)
    except InputError as error:
        if warn:
            log.warning("This design isn't stored. %s", error)
        return replace(design, saved=time.time())


def stop(path: Path) -> None:
    with writing_beside(path):
        path.with_suffix(".stop").touch()


def forget(path: Path) -> None:
    with writing_beside(path):
        for each in (path, path.with_suffix(".stop")):
            each.unlink(missing_ok=True)


def begun(path: Path, question: Question) -> Design:
    """What an earlier search found stays until this one has as much."""
    earlier = opened(path)
    with writing_beside(path):
        path.with_suffix(".stop").unlink(missing_ok=True)
    return save(path, Design(question, earlier.editions if isinstance(earlier, Design) else []))


def start_in_the_background(home: Path, question: Question) -> None:
    if busy := [each for each in designs(home).values() if each.is_searching]:
        name = busy[0].question.variant.name
        raise InputError(f"A search from {name} has every core. Wait for it, or stop it.")
    design = begun(path := path_for(home, question), question)
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    searcher = subprocess.Popen(command, stdin=quiet, stdout=quiet, start_new_session=True)
    save(path, design, searcher.pid)


def design_for(
    home: Path, question: Question, on_news: Callable[[Design], None] = lambda design: None
) -> Design:
    """The stored one, if its search was finished."""
    known = opened(path := path_for(home, question))
    if isinstance(known, Design) and known.is_finished and known.engine == engine_version():
        return known
    if isinstance(known, Design) and known.is_searching:
        raise InputError("This search is running already. The Design page shows how far it is.")
    return search(path, begun(path, question), on_news)


def search(path: Path, design: Design, on_news: Callable[[Design], None]) -> Design:
    def report(doing: str, editions: list[Edition]) -> None:
        nonlocal design
        so_far = len(design.editions[0].tables) if design.editions else 0
        if is_news := bool(editions) and len(editions[0].tables) >= so_far:
            design = replace(design, editions=editions, engine=engine_version())
        design = saved_if_possible(path, replace(design, doing=doing))
        if is_news:
            on_news(design)

    def watch(share: float) -> None:
        nonlocal design
        if time.time() > design.saved + SAVE_EVERY:
            if path.with_suffix(".stop").exists():
                raise CancelledError
            design = saved_if_possible(path, replace(design, done=share))

    state = "stopped"
    try:
        with suppress(CancelledError), progress.watched(watch):
            editions = Designer(design.question, report).editions()
            design, state = replace(design, editions=editions, engine=engine_version()), "finished"
    finally:
        design = saved_if_possible(path, replace(design, state=state), warn=True)
    return design


if __name__ == "__main__":
    with suppress(AttributeError):  # where there is such a thing, the pages come first
        os.nice(5)
    if isinstance(asked := opened(file := Path(sys.argv[1])), Design):
        search(file, asked, lambda design: None)
