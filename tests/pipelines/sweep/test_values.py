import csv
import re
from pathlib import Path

import pytest

from engine import InputError, Rules
from engine.rules.parameters import effect_parameters, parameters
from engine.rules.settings import SETTINGS
from pipelines.features.sweep import command
from pipelines.features.sweep.sweep import DECK, Varied, hint_for, usual_items


@pytest.mark.parametrize(
    ("typed", "sizes"),
    [
        ("8..52:8", (8, 16, 24, 32, 40, 48)),
        ("52..40", (52, 48, 44, 40)),
        ("52..20:16, 8", (52, 36, 20, 8)),
        ("10..21", (12, 16, 20)),
    ],
)
def test_a_range_of_deck_sizes_is_read_as_typed(typed, sizes):
    assert Varied.named("deck", typed, Rules()).sizes == sizes


@pytest.mark.parametrize(
    ("key", "typed", "problem"),
    [
        *(
            ("deck", typed, "can have 8, 12")
            for typed in ("2..6", "56..60", "8..52:6", "9..11", "30")
        ),
        *((key, "8..8:0", "step must be at least 1") for key in ("deck", "jokers", "lowest")),
        ("jokers", "2..10", "from 0 to 8"),
        ("deck", " ", "such as 8, 12, 16"),
        ("players", "", "such as 2, 3, 4"),
    ],
)
def test_what_cannot_be_played_as_typed_is_refused(key, typed, problem):
    with pytest.raises(InputError, match=problem):
        Varied.named(key, typed, Rules())


@pytest.mark.parametrize(
    ("ace", "typed", "ranks"),
    [
        ("high", "A..Q", "AKQ"),
        ("high", "Q..A", "QKA"),
        ("low", "3..A", "32A"),
        ("low", "A..5:2", "A35"),
    ],
)
def test_ranks_run_as_the_ace_has_them(ace, typed, ranks):
    assert Varied.named("highest", typed, Rules().change(ace=ace)).values == tuple(ranks)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(highest="3"),
        Rules().change(ace="low", suits=1),
        Rules.preset("mad", players=3),
        Rules(effects=[{"when": "shown", "then": "add", "amount": -3}]),
        Rules(effects=[{"when": "shown", "then": "war"}], jokers=2),
    ],
)
def test_every_example_in_a_hint_works_for_its_setting(rules):
    keys = {each.key for each in (*parameters(rules), *effect_parameters(rules))}
    for key in {DECK, *SETTINGS, *keys} - {"new_countries", "effects"}:
        usual = Varied.named(key, ", ".join(usual_items(key, rules)), rules).values
        examples = re.split("A list such as |, or a range such as ", hint_for(key, rules)[:-1])[1:]
        assert examples
        for example in examples:
            values = Varied.named(key, example, rules).values
            assert values[0] == usual[0]
            assert len(values) >= min(2, len(usual))


def test_every_example_in_the_help_works():
    examples = re.findall(r"(\w+)=([0-9][0-9.,:]+[0-9])", Path(command.__file__).read_text("utf-8"))
    assert [len(Varied.named(key, typed, Rules()).values) for key, typed in examples] == [5, 3, 2]


def test_a_deck_is_exported_by_its_size(warlab, tmp_path):
    vary = ["--vary", "deck=16..8", "--vary", "jokers=1", "--games", 20]
    cells = warlab("sweep", "20xx", *vary, "--out", "sweep.csv", "--json").json
    assert [(c["deck"], c["settings"]["lowest"]) for c in cells] == [(16, "J"), (12, "Q"), (8, "K")]
    with (tmp_path / "sweep.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert (header[:2], "lowest" in header) == (["deck", "jokers"], False)
    assert [row[:2] for row in rows] == [["16", "1"], ["12", "1"], ["8", "1"]]


def test_a_range_beyond_the_deck_plays_the_sizes_there_are_and_says_so(warlab):
    done = warlab("sweep", "classic", "--vary", "deck=60..44", "--games", 5, "--json")
    assert [cell["deck"] for cell in done.json] == [52, 48, 44]
    assert "8 to 52 cards, so the rest of “60..44” is left out" in done.err


def test_sweeping_the_first_head_start_leaves_the_others(warlab):
    asked = ("--set", "head_start=0,6", "--vary", "head_start=2", "--games", 5, "--json")
    (cell,) = warlab("sweep", "classic", *asked).json
    both = warlab("simulate", "classic", "--set", "head_start=2,6", "--games", 5, "--json").json
    assert cell["run"] == both["run"]
