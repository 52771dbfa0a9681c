"""The visitor's log, and their answers about it. Both are in the link, so a reload keeps them."""

from urllib.parse import quote

from dashboard.results import store
from dashboard.state import params
from dashboard.state.session import Param, session
from engine import Variant
from pipelines.features.playtests import storage
from pipelines.features.playtests.grid import refuse_if_long
from pipelines.features.playtests.log import ANSWER_KEYS
from pipelines.features.playtests.questions import Answers
from pipelines.store import saved

LONGEST_IN_A_LINK = 6000  # characters, once encoded; servers refuse a long address
DRAFT = "draft:"


def read_log(typed: str) -> str:
    if typed.startswith(DRAFT):
        return storage.draft(store().home, typed.removeprefix(DRAFT))
    refuse_if_long(typed)
    return typed


def write_log(text: str) -> str:
    fits = len(quote(text)) <= LONGEST_IN_A_LINK and not text.startswith(DRAFT)
    return text if fits else DRAFT + storage.keep_draft(store().home, text)


LOG = Param("log", "", read_log, write_log)
NAME = params.text("log_name")
ANSWERS = {key: params.text(f"log_{key}") for key in ANSWER_KEYS}


def answers() -> dict[str, str]:
    return {key: param.value for key, param in ANSWERS.items() if param.value}


def variants_to_name() -> tuple[Variant, ...]:
    """Those that a row may say it was played by."""
    return (*saved.every_version(store().home), *session().variant_set.variants().values())


def are_one_log(earlier: str, later: str) -> bool:
    """An edit leaves some line as it was."""
    return any(set(earlier.splitlines()) & set(later.splitlines()))


def set_text(text: str) -> None:
    write_log(text)  # so that a store that can't keep it says so now
    LOG.set(text)


def set_log(text: str, name: str, given: Answers) -> None:
    """Another log, of which the last one's answers don't hold."""
    set_text(text)
    NAME.set(name)
    for key, param in ANSWERS.items():
        param.set(given.get(key, ""))
