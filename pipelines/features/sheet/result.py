"""What a rule sheet says."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from engine import Rules, RulesError, Variant
from engine.rulebook import order_of_play
from engine.rulebook.countries import (
    countries_in_play,
    each_power,
    fine_print,
    own_effects,
    played_by,
    working_powers,
)
from engine.rulebook.effects import special_rules
from engine.rulebook.order_of_play import Stage
from engine.rulebook.tables import (
    Clause,
    Tables,
    broken_set_ups,
    clauses,
    players_in_words,
    tables_of,
)
from engine.rules.choices import PRESET
from engine.rules.countries import COUNTRY
from engine.rules.powers import POWERS
from engine.rules.seats import countries_of
from engine.words import capital
from pipelines.features.sheet.set_up import alone, set_up_table
from pipelines.render.document import (
    Block,
    CutOut,
    Document,
    PageBreak,
    Pair,
    Steps,
    Style,
    Text,
    Ticks,
)

ON_THE_CARDS = (
    "A card for each, to cut out. Its rules come before the general ones. Tick a box for each use."
)


def rule_sheet(
    variant: Variant, changes: Sequence[Block] = (), only: Sequence[int] = ()
) -> Document:
    """`changes` are from `what_changed`."""
    tables = tables_of(variant, only)
    countries = list(
        dict.fromkeys(c for rules in tables.values() for c in countries_in_play(variant, rules))
    )
    set_up = set_up_table(tables, countries)
    before = order_of_play.before_the_game(tables, bool(countries))
    turn = order_of_play.each_turn(tables, bool(countries))
    details = order_of_play.fine_print(tables)
    invented = {rule for rules in tables.values() for rule in special_rules(rules)}
    invented |= {clause.text for each in details for clause in each.clauses}
    blocks: list[Block] = [
        Text(set_up.title, "section"),
        replace(set_up, caption=""),
        *(Text(each, "aside") for each in (*broken_set_ups(variant), set_up.caption) if each),
        *part("Before the game", before),
        *part("Each turn", turn, invented, numbered=True),
        *part("The end", order_of_play.the_end(tables)),
        *(part("In detail", details, invented) if details else []),
    ]
    if countries:
        with_nukes = {size: rules for size, rules in tables.items() if rules.mad}
        cards = Pair([country_card(variant, with_nukes, country) for country in countries])
        blocks += [PageBreak(), Text("The countries", "section"), Text(ON_THE_CARDS, "note"), cards]
    if changes:
        blocks += [PageBreak(), *changes]
    based_on = f", based on {PRESET.say(variant.base)}" if variant.is_named else ""
    subtitle = f"Rules for {players_in_words(tables)}{based_on}"
    return Document(variant.name, subtitle, blocks, "sheet")


def part(
    title: str, stages: Sequence[Stage], apart: Collection[str] = (), *, numbered: bool = False
) -> list[Block]:
    steps = [(stage.title, paragraphs(stage.clauses, apart=apart)) for stage in stages]
    return [Text(title, "section"), Steps(steps, numbered)]


def paragraphs(
    said: Sequence[Clause], style: Style = "plain", apart: Collection[str] = ()
) -> list[Text]:
    """Clauses run on for as long as they hold at the same tables, but for those `apart`."""
    runs = groupby(said, key=lambda clause: (clause.only, clause.text in apart and clause.text))
    return [Text(" ".join(clause.text for clause in run), style, only) for (only, _), run in runs]


def country_card(variant: Variant, tables: Tables, country: str) -> CutOut:
    def power(rules: Rules) -> list[str]:
        if country not in countries_of(rules):
            return ["Isn't played."]
        said = [POWERS[key].rule(n) for key, n in working_powers(rules, country).items()]
        said += [effect.brief for effect in own_effects(rules, country)]
        return [f"{capital(each)}." for each in said or each_power(rules, country)]

    players = played_by(variant.rules, country)
    return CutOut(
        COUNTRY.say(country),
        f"Played by {players}" if players else "",
        [
            *paragraphs(clauses(tables, power), "strong"),
            *paragraphs(clauses(tables, partial(how_to_play, country))),
            *ticks(tables, country),
        ],
    )


def how_to_play(country: str, rules: Rules) -> Iterator[str]:
    for key in working_powers(rules, country):
        yield from fine_print(rules, key)
    try:
        if country in countries_of(rules):
            alone(rules, country)
    except RulesError as error:
        yield f"It can't be played. {error.problem}"


def ticks(tables: Tables, country: str) -> Iterator[Ticks]:
    """A box for each use that runs out. Negations are counted against each enemy."""
    sizes: dict[tuple[str, int], list[int]] = {}
    for size, rules in tables.items():
        for limit in limits(rules, country):
            sizes.setdefault(limit, []).append(size)
    for (what, uses), at in sizes.items():
        only = players_in_words(at) if len(at) < len(tables) else ""
        enemies = [f"Launches cancelled, enemy {n}" for n in range(1, max(at))]
        rows = enemies if what == POWERS["negations"].uses else [capital(what)]
        yield Ticks("", rows, uses, only)


def limits(rules: Rules, country: str) -> Iterator[tuple[str, int]]:
    """What runs out, and how many of it there are."""
    for key, uses in working_powers(rules, country).items():
        if POWERS[key].left:
            yield POWERS[key].uses, uses
    for effect in own_effects(rules, country):
        if effect.uses:
            yield f"Uses of “{effect.name or effect.deed}”", effect.uses
