"""Each function's tables hold the figures that its command gives as JSON."""

import math

import plotly.graph_objects as go
import polars as pl
import pytest

from engine import InputError, Rules, Variant
from pipelines import balance, compare, design, patch, query, sweep, tactics, tune

ENDS = ("value", "low", "high")
RAIDERS = "mad?styles=raider"


def estimates(table, by):
    return {row[by]: {end: row[end] for end in ENDS} for row in table.iter_rows(named=True)}


def titles_of(found):
    assert all(isinstance(figure, go.Figure) for figure in found.figures.values())
    assert found.headline.replace("'", "&#39;") in found._repr_html_()
    return [figure.layout.title.text for figure in found.figures.values()]


def test_compare(warlab):
    found = compare(["classic"], {"Ours": Rules(lowest=9)}, games=400, pace="child")
    _, told = warlab(
        "compare", "classic", "classic?lowest=9", "--games", 400, "--pace", "child", "--json"
    ).json
    ours = found.table.filter(variant="Ours")
    assert estimates(ours, "measure").items() <= told["measures"].items()
    gaps = ours.select("measure", "is_real", value="difference", low="difference_low")
    assert {key: rest for key, *rest in gaps.rows()} == {
        key: [gap["is_real"], gap["value"], gap["low"]] for key, gap in told["differences"].items()
    }
    assert ours.filter(measure="typical_minutes")["is_real"].item()
    assert found.table.filter(variant="Classic War")["is_real"].is_null().all()
    assert dict(query("SELECT name, run FROM runs").rows()) == found.runs
    assert "How long games last" in titles_of(found)
    assert "Ours" in found.headline
    assert repr(found).splitlines()[:2] == [found.headline, f"shape: {found.table.shape}"]


def test_compare_in_turns():
    found = compare("classic", games=400, unit="turns")
    turns = found.table.filter(measure="typical_turns")["value"].item()
    assert f"takes {turns:.0f} turns" in found.headline
    assert found.figures["How long games last"].layout.xaxis.title.text.startswith("Turns")
    with pytest.raises(InputError, match=r"^unit .*minutes or turns"):
        compare("classic", unit="hours")


def test_a_length_that_never_comes_is_infinite_and_an_unknown_one_null():
    table = compare(Rules(give_up_after=10, war_down=0), games=20).table
    values = dict(table.select("measure", "value").rows())
    assert (values["typical_minutes"], values["mean_minutes"]) == (math.inf, None)


def test_sweep(warlab):
    vary = {"deck": [8, 20], "head_start": range(0, 10, 9)}
    found = sweep("classic", vary, games=50, measure="wars")
    typed = ["--vary", "deck=8,20", "--vary", "head_start=0,9", "--games", 50, "--json"]
    told = warlab("sweep", "classic", *typed).json
    wars = found.table.filter(measure="wars")
    assert wars.select("deck", "head_start").rows() == [(8, 0), (8, 9), (20, 0), (20, 9)]
    assert wars["problem"].to_list() == [cell.get("error") for cell in told] != [None] * 4
    assert wars["high"].to_list() == [c.get("run") and c["measures"]["wars"]["high"] for c in told]
    assert found.figure().layout.title.text == "Wars"
    assert found.figure("long_turns") == found.figure("long game, in turns")


@pytest.mark.parametrize(
    ("key", "values", "shown"),
    [
        ("small_wars", [False, "yes"], [False, True]),
        ("lowest", [10, "jack"], ["10", "J"]),
        ("missing", [[], ["A", 7]], ["", "7,A"]),
        ("jokers", pl.Series([0, 2]), [0, 2]),
    ],
)
def test_a_sweep_takes_pythons_values(key, values, shown):
    table = sweep("classic", {key: values}, games=5).table
    assert table.filter(measure="wars")[key].to_list() == shown


def test_tactics():
    found = tactics("20xx", games=20)
    won = found.table.filter(measure="won").select("habit", "against", "value", "verdict")
    assert won.rows() == [(*pair, m.wins.value, m.verdict) for pair, m in found.matchups.items()]
    assert titles_of(found) == ["Habit against habit"]
    idle = tactics("classic", settings={"won_cards": "reshuffle"})
    assert (idle.table.schema, idle.table.height) == (found.table.schema, 0)
    with pytest.raises(InputError, match=r"nothing to draw.*shuffled"):
        idle.figure()


@pytest.mark.slow
def test_balance(warlab):
    found = balance(RAIDERS, games=60, readings=True)
    told = warlab("balance", RAIDERS, "--games", 60, "--json").json
    rates = found.table.filter(measure="win_rate")
    assert [*estimates(rates, "country").values()] == [*told["intervals"]["win_rate"].values()]
    assert rates["rank"].to_list() == [*told["rank"].values()]
    pairing = found.matchups.filter(country="USA", against="Japan")
    assert pairing["value"].item() == told["matchups"]["usa"]["japan"]
    assert found.is_balanced == told["balanced"]
    assert found.readings.filter(reading="Everyone plays as Hawk").height == rates.height
    assert titles_of(found) == ["The ranking", "Matchups", "The ranking, played otherwise"]


@pytest.mark.slow
def test_patch(tmp_path):
    found = patch(RAIDERS, locks=["usa", "ussr", "britain", "france", "japan", "italy"], games=200)
    assert found.notes
    assert all(note.startswith("Germany") for note in found.notes)
    found.save(tmp_path / "patched.toml")
    assert Variant.load(tmp_path / "patched.toml") == found.variant
    assert found.choose(0).variant == Variant.from_line(RAIDERS)
    after = found.table.filter(changes=len(found.notes))["value"]
    assert f"{100 * after.min():.1f}–{after.max():.1%}" in found.headline
    assert titles_of(found) == ["Before and after", "Matchups before", "Matchups after"]


@pytest.mark.slow
def test_tune(warlab, tmp_path):
    found = tune(minutes=3, names=["Mia", "Leo"], favour=[None, 0.6], missing=["A", 7])
    assert found.variant.rules.names == ("Mia", "Leo")
    typed = ["--minutes", 3, "--favour", "-,60%", "--missing", "A,7", "--json"]
    told = warlab("tune", *typed).json
    in_time = found.table.filter(measure="in_time").select("option", "value").rows()
    assert in_time == [(option["title"], option["in_time"]) for option in told["options"]]
    assert found.fits == told["fits"]
    assert list(compare(found.variants, games=5).runs) == [title for title, _ in in_time]
    assert titles_of(found)[0] == "Chance that it is over in time"
    found.save("best.toml")
    found.save("best.pdf")
    assert Variant.load("best.toml") == found.variant
    assert (tmp_path / "best.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.slow
def test_a_lesson_at_two_sizes_of_table_is_not_saved_as_one(tmp_path):
    found = tune(minutes=3, children=5)
    assert [variant.rules.players for variant in found.variants.values()] == [2, 3]
    with pytest.raises(InputError, match="two sizes"):
        found.save(tmp_path / "class.toml")


@pytest.mark.slow
def test_design(warlab):
    drafts = []
    found = design("20xx", minutes=(8, 12), players=2, quick=True, on_draft=drafts.append)
    told = warlab("design", "20xx", "--minutes", "8..12", "--quick", "--json").json["editions"]
    assert estimates(found.table.filter(measure="typical_minutes"), "edition") == {
        edition["title"]: edition["tables"][0]["typical_minutes"] for edition in told
    }
    best = found.goals.filter(edition=told[0]["title"])
    assert dict(best.select("goal", "met").rows()) == told[0]["tables"][0]["meets"]
    assert (drafts[0].is_finished, found.is_finished) == (False, True)
    found.choose(2).save("second.toml")
    assert Variant.load("second.toml") == found.variants[told[1]["title"]]
    assert titles_of(found) == ["A typical game of each edition"]
