"""The rules file: flat TOML, read forgivingly because people type it by hand."""

import logging
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import tomli_w

from engine.errors import InputError, RulesError
from engine.reading.spelling import QUOTES, fold, unquoted
from engine.reading.text_files import read_text
from engine.rules.kinds import whole_number
from engine.words import quoted

log = logging.getLogger("warlab")

FORMAT = 1
MOST_SAID = 20_000  # bytes of keys and values. Every setting together is about 700.
MOST_DOTS = 100  # in a line of TOML, whose parser takes quadratic time over a key's parts
# Warlab's own files begin and end like this, so one that was cut short can be told.
HEADING_LINE = "# Every setting is here. To keep only some of them, delete this line too.\n"
UNHEADED_START = re.compile(r"format = 1\nname = .*\nbase = .*\nlowest = .*\nhighest = .*\nace = ")
LAST_SETTING = re.compile(r"^[^\w\n]*extra.nukes(\W*\]|[^\w=:]*[=:].*\})", re.M | re.I)
ABOUT_THE_FILE = ("format", "base", "name")
ASSIGNMENT = re.compile(r"([^=:]+)[=:](.*)", re.DOTALL)
HEADING = re.compile(r"\[\[?([^\[\]]+)\]\]?\s*(#.*)?")
OPEN_LIST = re.compile(r"[^=:]+[=:]\s*+\[[^\]]*")
QUOTED_TEXT = re.compile(rf"[{QUOTES}](.*?)[{QUOTES}]\s*(#.*)?")


@dataclass(frozen=True)
class RulesFile:
    base: str
    name: str
    settings: dict[str, Any]  # as typed


def read_rules_file(path: str | PathLike[str]) -> RulesFile:
    return parse_rules_file(read_text(path))


def refuse_if_cut_short(text: str, advice: str) -> None:
    """Of a file that Warlab wrote."""
    if not LAST_SETTING.search(text):
        last = text.rstrip().rpartition("\n")[2]
        raise RulesError(
            f"The file has been cut short: it ends at {quoted(last)}, before its last settings. "
            + advice
        )


def parse_rules_file(text: str) -> RulesFile:
    if text.startswith(HEADING_LINE):
        refuse_if_cut_short(text, "If you meant that, delete its first line.")
    elif UNHEADED_START.match(text) and not LAST_SETTING.search(text):
        log.warning(
            "The rules file ends before its last settings, and may have been cut short. They are "
            "taken from its preset."
        )
    about: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    for typed, value in entries(text):
        key, into = (fold(typed), about) if fold(typed) in ABOUT_THE_FILE else (typed, settings)
        if into.setdefault(key, value) != value:
            raise RulesError(f"{quoted(key)} is given twice, with two values. Remove one.")
    if not about and not settings:
        raise RulesError('The file has no rules in it. The shortest is: base = "classic"')
    refuse_other_formats(about.get("format", FORMAT))
    return RulesFile(str(about.get("base", "classic")), str(about.get("name", "")), settings)


def refuse_other_formats(stated: object) -> None:
    number = whole_number(stated)
    if number is None or number < 1:
        raise RulesError(f"The file's format must be {FORMAT}, not {quoted(stated)}.", ["format"])
    if number > FORMAT:
        raise InputError(
            f"The file is in format {number}, from a newer Warlab. This one reads format {FORMAT}: "
            "upgrade Warlab to open it."
        )


def entries(text: str) -> Iterator[tuple[str, Any]]:
    table, said = as_toml(text), 0
    for key, value in hand_typed_entries(text) if table is None else table.items():
        said += size_of(f"{key}{value}")
        refuse_over_the_limit(said)
        yield key, value


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def refuse_over_the_limit(said: int) -> None:
    if said > MOST_SAID:
        raise RulesError(f"The file's settings are over the limit of {MOST_SAID // 1000} kB.")


def as_toml(text: str) -> dict[str, Any] | None:
    if any(line.count(".") > MOST_DOTS for _, line in lines_of(text)):
        return None
    try:
        table = tomllib.loads(text)
        str(table)  # which fails for a number too long to write
    except (ValueError, RecursionError):
        return None
    return table


def hand_typed_entries(text: str) -> Iterator[tuple[str, Any]]:
    """Reads what isn't quite TOML: curly or missing quotes, `Yes`, spaces in keys."""
    table = ""
    effect: dict[str, Any] | None = None
    effects: dict[str, list[dict[str, Any]]] = {}
    for number, line in statements(text):
        if heading := HEADING.fullmatch(line):
            table = ".".join(map(unquoted, heading[1].split("."))) + "."
            effect = {} if fold(table).endswith("effects") else None
            if effect is not None:
                effects.setdefault(table[:-1], []).append(effect)
            elif fold(table).startswith("newcountries") and table.count(".") > 1:
                yield table[:-1], {}  # a country may have no power
        elif assignment := ASSIGNMENT.fullmatch(line):
            key, value = unquoted(assignment[1]), hand_typed_value(assignment[2].strip())
            if effect is None:
                yield table + key, value
            elif effect.setdefault(key, value) != value:
                raise RulesError(f"Line {number} gives its rule a second {quoted(key)}.")
        else:
            raise RulesError(f"Line {number}, {quoted(line)}, should read like: jokers = 2")
    yield from effects.items()


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Those that say something, and their numbers."""
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line and not line.startswith(("#", "```")):
            yield number, line


def statements(text: str) -> Iterator[tuple[int, str]]:
    """A list may run over several lines, and the file's end closes it."""
    lines = lines_of(text)
    for number, line in lines:
        parts = [line]
        if OPEN_LIST.fullmatch(line) and not fold(line[:20]).startswith("name"):
            parts = [without_comment(line)]
            while "]" not in parts[-1].rpartition("}")[2]:  # a table may have lists of its own
                line = next(lines, (0, "]"))[1]
                parts.append(line if line.startswith("{") else without_comment(line))
        statement = "\n".join(parts)
        refuse_over_the_limit(size_of(statement))
        yield number, statement


def hand_typed_value(text: str) -> Any:
    straight = re.sub("[“”„]", '"', text) if "{" in text else text
    if table := as_toml(f"value = {text}") or as_toml(f"value = {straight}"):
        return table["value"]
    match = QUOTED_TEXT.fullmatch(text)
    # Several quoted words in a row are a list, which its setting will split.
    is_one_text = match and not re.search(rf"[{QUOTES}]\s*,\s*[{QUOTES}]", match[1])
    return match[1] if match and is_one_text else without_comment(text)


def without_comment(text: str) -> str:
    return re.sub(r"(^|\s)#.*", "", text).strip()


def rules_file_text(name: str, base: str, settings: Mapping[str, Any]) -> str:
    entries = {"format": FORMAT, "name": name, "base": base, **settings}
    lines = (f"{key} = {toml_value(value)}\n" for key, value in entries.items())
    return HEADING_LINE + "".join(lines)


def toml_key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def toml_value(value: Any) -> str:
    """On one line, so that the file stays flat. A list, unlike a tuple, has one for each entry."""
    if isinstance(value, list):
        return "[\n" + "".join(f"  {toml_value(each)},\n" for each in value) + "]"
    if isinstance(value, Mapping):
        entries = (f"{toml_key(key)} = {toml_value(each)}" for key, each in value.items())
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    line = tomli_w.dumps({"value": "none" if value is None else value})
    return line.removeprefix("value = ").strip()
