"""Rewrites the parts of the manual that come from the code: `python -m tests.docs.generate`."""

import json
import re
from collections import defaultdict
from pathlib import Path

import typer

from dashboard.launch import whole_app
from dashboard.navigation import HOME, PAGES, view
from dashboard.state.params import SHARED
from engine import Rules
from engine.limits import MOST_SEATS
from engine.rules.catalogue import Group
from engine.rules.presets import NAMED_GAMES
from engine.rules.settings import SETTINGS
from engine.rules.vocabulary import ACTIONS, CONDITIONS, MOMENTS
from pipelines.features.data.catalogue import COLUMNS
from pipelines.features.data.tables import documented
from pipelines.features.options import RULES_HELP
from pipelines.stats import felt
from pipelines.stats.measures import MEASURES
from pipelines.stats.pace import PACES
from pipelines.stats.problems import CHECKS
from pipelines.stats.units import SHARE

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
COMMANDS = typer.main.get_command(whole_app()).commands
RULES_ARGUMENTS = {"RULES", "RULES...", "OLD", "NEW", "[OLD] NEW"}  # the page opens with these
FEW = 4  # commands: an option that more of them share doesn't list them


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def commands():
    """An option that several commands have alike is explained once."""
    takers = defaultdict(list)
    for name, each in COMMANDS.items():
        for row in option_rows(each):
            takers[row].append(name)
    shared = {row: names for row, names in takers.items() if len(names) > 1}
    listed = "".join(option(*row, names) for row, names in shared.items())
    head = "## Shared options\n\n`warlab COMMAND --help` says which of these a command takes.\n\n"
    return "\n".join([head + listed, *(command(name, shared) for name in COMMANDS)])


def option_rows(command):
    params = (each for each in command.params if usage(each) not in RULES_ARGUMENTS)
    return [(usage(each), meaning(each)) for each in params]


def command(name, shared):
    summary, *examples = (" ".join(part.split()) for part in COMMANDS[name].help.split("Example:"))
    example = "\n".join(["```sh", *examples, "```\n"]) if examples else ""
    own = "".join(option(*row) for row in option_rows(COMMANDS[name]) if row not in shared)
    return "\n".join(filter(None, [f"## {name}\n", f"{summary}\n", example, own]))


def option(usage, meaning, commands=()):
    where = f" ({', '.join(commands)})" if 0 < len(commands) <= FEW else ""
    return f"- `{usage}`{where}: {meaning}\n"


def usage(parameter):
    if parameter.param_type_name == "argument":
        return parameter.metavar
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return ", ".join(parameter.opts + parameter.secondary_opts) + value


def meaning(parameter):
    has_default = parameter.default not in (None, "") and not getattr(parameter, "is_flag", False)
    default = f" Default: {parameter.default}." if has_default else ""
    about = parameter.help.replace(RULES_HELP, "Any `RULES`.")
    return about + (" Required." if parameter.required else default)


def settings():
    modern = dict(Rules.preset("20xx"))

    def row(key, setting):
        default, in_20xx = (setting.write(values[key]) for values in (SETTINGS.defaults, modern))
        usual = (default.strip(",") or "none") + (
            f" (20xx: {in_20xx})" if in_20xx != default else ""
        )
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
    """Those that differ only in their unit or seat share a row."""
    alike = defaultdict(list)
    for each in MEASURES.values():
        alike[each.meaning].append(each)
    rows = [[keys_of(group), group[0].label, meaning] for meaning, group in alike.items()]
    return table(["key", "measure", "meaning"], rows)


def keys_of(measures):
    if measures[0].seat:
        return f"`{measures[0].key}` … `_{MOST_SEATS}`"
    return ", ".join(f"`{each.key}`" for each in measures)


def feelings():
    sizes = (
        f"{each.measure.label}, {each.noticeable}{' points' if each.measure.unit == SHARE else '%'}"
        for each in felt.feelings("minutes")
    )
    return "".join(f"- {size}\n" for size in sizes)


def checks():
    rows = [[f"`{each.key}`", each.measure, f"{100 * each.limit:g}%", each.harm] for each in CHECKS]
    return table(["check", "reads", "limit", "harm"], rows)


def paces():
    rows = [[f"`{name}`", *pace.steps, pace.choice] for name, pace in PACES.items()]
    return table(["pace", "flip", "stake", "gather", "shuffle", "choice"], rows)


def columns():
    return "\n".join(map(view_columns, COLUMNS))


def view_columns(view):
    rows = [
        [f"`{name}`", meaning]
        for name, meaning in documented(view)
        if (name not in SETTINGS if view == "runs" else name != "run")
    ]
    more = "\nIt also has a column for every [setting](settings.md).\n" if view == "runs" else ""
    return f"### {view}\n\n{table(['column', 'meaning'], rows)}{more}"


def links():
    """A page may have two paths."""
    paths = defaultdict(list)
    for path, title in PAGES.items():
        paths[title, keys_in(view(path).PARAMS)].append("`/`" if path == HOME else f"`/{path}`")
    rows = [[title, ", ".join(each), keys] for (title, keys), each in paths.items()]
    return table(["page", "path", "its choices"], [["every page", "", keys_in(SHARED)], *rows])


def keys_in(params):
    return " ".join(f"`{param.key}`" for param in params)


PARTS = {
    part.__name__: part
    for part in (
        commands,
        settings,
        games,
        conditions,
        actions,
        measures,
        feelings,
        paces,
        checks,
        columns,
        links,
    )
}


def refreshed(text):
    return GENERATED.sub(lambda match: match[1] + PARTS[match[2]]() + match[3], text)


if __name__ == "__main__":
    for page in MANUAL:
        page.write_text(refreshed(page.read_text("utf-8")), "utf-8")
