"""Rewrites the parts of the manual that come from the code: `python -m tests.docs.generate`."""

import json
import re
from collections import Counter
from pathlib import Path

import typer

from dashboard.launch import whole_app
from dashboard.navigation import PAGES, view
from dashboard.state.params import SHARED
from engine import Rules
from engine.limits import MOST_SEATS
from engine.rulebook.readings import READINGS
from engine.rules.catalogue import Group
from engine.rules.presets import NAMED_GAMES
from engine.rules.settings import SETTINGS
from engine.rules.vocabulary import ACTIONS, CONDITIONS, MOMENTS
from pipelines.features.data.tables import columns_table
from pipelines.stats import felt
from pipelines.stats.measures import MEASURES
from pipelines.stats.pace import PACES
from pipelines.stats.units import SHARE

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
COMMANDS = typer.main.get_command(whole_app()).commands


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def commands():
    """An option that several commands have alike is explained once."""
    rows = {name: [(usage(p), meaning(p)) for p in each.params] for name, each in COMMANDS.items()}
    times = Counter(row for each in rows.values() for row in each)
    shared = [row for row, commands in times.items() if commands > 1]
    sections = (command(name, own, shared) for name, own in rows.items())
    return "\n".join([f"## Shared options\n\n{options(shared)}", *sections])


def command(name, rows, shared):
    summary, *examples = (" ".join(part.split()) for part in COMMANDS[name].help.split("Example:"))
    example = "\n".join(examples)
    also = " ".join(f"`{row[0].split()[0]}`" for row in rows if row in shared)
    own = options(row for row in rows if row not in shared)
    own += f"\nShared: {also}\n" if also else ""
    return f"## {name}\n\n{summary}\n\n```sh\n{example}\n```\n\n{own.lstrip()}"


def options(rows):
    return "".join(f"- `{usage}`: {meaning}\n" for usage, meaning in rows)


def usage(parameter):
    if parameter.param_type_name == "argument":
        return parameter.metavar
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return ", ".join(parameter.opts + parameter.secondary_opts) + value


def meaning(parameter):
    has_default = parameter.default not in (None, "") and not getattr(parameter, "is_flag", False)
    default = f" Default: {parameter.default}." if has_default else ""
    return parameter.help + (" Required." if parameter.required else default)


def settings():
    modern = dict(Rules.preset("20xx"))

    def row(key, setting):
        default, in_20xx = (setting.write(values[key]) for values in (SETTINGS.defaults, modern))
        usual = (default or "none") + (f" (20xx: {in_20xx})" if in_20xx != default else "")
        values = setting.kind.describe().replace("a whole number from ", "")
        return [f"`{key}`", values, usual, f"**{setting.label}.** {setting.help}"]

    return "\n".join(
        f"## {group}\n\n"
        + table(
            ["key", "values", "default", "meaning"],
            [row(key, each) for key, each in SETTINGS.items() if each.group == group],
        )
        for group in Group
    )


def readings():
    return table(["on", "reading"], [[each.topic, each.text] for each in READINGS])


def games():
    rows = [
        [f"`{key}`", each.name, each.about, f"`{each.made_by}`" if each.made_by else each.source]
        for key, each in NAMED_GAMES.items()
    ]
    return table(["key", "game", "rules", "source"], rows)


def conditions():
    examples = {"card": ("7",), "against": ("hearts",), "staked": ("A",)}
    examples |= {key: each.start for key, each in CONDITIONS.items() if key not in examples}
    rows = [
        [f"`{key} = {json.dumps(value)}`", CONDITIONS[key].words(value)]
        for key, value in examples.items()
        if key != "only"
    ]
    return table(["condition", "holds if"], rows)


def actions():
    def row(key, action):
        words = action.words.format(
            amount=f"N {action.noun}s" if action.noun else "N", target="your rival", your="your"
        )
        amounts = (
            action.amounts.describe().replace("a whole number from ", "") if action.amounts else ""
        )
        moments = "any" if len(action.moments) == len(MOMENTS) else ", ".join(action.moments)
        return [f"`{key}`", words, amounts, moments]

    return table(["`then`", "does", "`amount`", "when"], [row(*each) for each in ACTIONS.items()])


def measures():
    rows = [
        [f"`{key}` … `_{MOST_SEATS}`" if each.seat else f"`{key}`", each.title, each.meaning]
        for key, each in MEASURES.items()
        if not each.seat or each.seat == 1
    ]
    return table(["key", "measure", "meaning"], rows)


def feelings():
    rows = [
        [each.measure.label, f"{each.noticeable}{' points' if each.measure.unit == SHARE else '%'}"]
        for each in felt.feelings("minutes")
    ]
    return table(["measure", "least change that is felt"], rows)


def paces():
    rows = [[f"`{name}`", *pace.steps, pace.choice] for name, pace in PACES.items()]
    return table(["pace", "flip", "stake", "gather", "shuffle", "choice"], rows)


def columns():
    def of(name):
        rows = [[f"`{column.text}`", about.text] for column, about in columns_table(name).rows]
        shown = [row for row in rows if name != "runs" or row[0].strip("`") not in SETTINGS]
        more = (
            "\nIt also has a column for every [setting](settings.md).\n" if name == "runs" else ""
        )
        return f"### {name}\n\n{table(['column', 'meaning'], shown)}{more}"

    return "\n".join(map(of, ("runs", "measures", "games", "chains")))


def links():
    rows = [
        [
            title,
            "`/`" if path == "compare" else f"`/{path}`",
            " ".join(f"`{p.key}`" for p in view(path).PARAMS),
        ]
        for path, title in PAGES.items()
    ]
    shared = ["every page", "", " ".join(f"`{param.key}`" for param in SHARED)]
    return table(["page", "path", "its choices"], [shared, *rows])


PARTS = {
    part.__name__: part
    for part in (
        commands,
        settings,
        readings,
        games,
        conditions,
        actions,
        measures,
        feelings,
        paces,
        columns,
        links,
    )
}


def refreshed(text):
    return GENERATED.sub(lambda match: match[1] + PARTS[match[2]]() + match[3], text)


if __name__ == "__main__":
    for page in MANUAL:
        page.write_text(refreshed(page.read_text("utf-8")), "utf-8")
