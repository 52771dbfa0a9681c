"""Asking goes round the table by default, and what was stored before keeps seat order."""

import shutil
from pathlib import Path

import pytest

from engine import Rules, Variant
from engine.rules.idle import idle_changes
from pipelines import query, simulate
from pipelines.store import saved
from pipelines.store.manifest import run_id

FIXTURES = Path(__file__).parents[1] / "fixtures"
EARLIER_FILES = FIXTURES / "seat-default" / "rules"
FIRST_FILE = FIXTURES / "format-1" / "rules" / "table.toml"


def test_three_hawks_win_alike():
    winners = simulate(Rules.preset("mad", players=3, styles="hawk"), 3000)["winner"].drop_nulls()
    assert [(winners == seat).mean() for seat in (1, 2, 3)] == pytest.approx([1 / 3] * 3, abs=0.03)


def test_warlabs_edition_keeps_its_order_at_every_table():
    orders = [Rules.preset("mad2", players=size).ask_order for size in (2, 3, 4)]
    assert orders == ["seat", "round", "round"]


@pytest.mark.parametrize(
    ("line", "known"),
    [
        ("classic", "36f01274810f8991"),
        ("classic?ask_order=seat", "36f01274810f8991"),
        ("mad?ask_order=seat", "a4343e65c4c97121"),
        ("mad", "9f27cd30596d45fd"),
        ("mad2", "29418c3fcd9729bf"),
        ("mad2?players=3", "9417a0473f104c4f"),
    ],
)
def test_the_same_rules_have_the_id_that_they_always_had(line, known):
    assert run_id(Variant.from_line(line).rules, 1) == known


def test_a_stored_run_keeps_seat_order_only_if_it_has_nukes(store, home):
    shutil.copytree(FIXTURES / "format-1", home)
    store.run(Variant.preset("mad", styles="hawk"), 5)
    assert query("SELECT name, ask_order FROM runs WHERE mad ORDER BY seed").rows() == [
        ("M.A.D. Wars (house rules)", "round"),
        ("Zoë's table", "seat"),
    ]
    (plain,) = (run.variant for run in store.runs() if not run.variant.rules.mad)
    assert plain == Variant.preset("20xx")


@pytest.mark.parametrize("edit", [str, "# Ours\n{}".format, lambda t: t.replace("\n", "\r\n")])
def test_a_file_from_before_the_setting_keeps_seat_order(edit, tmp_path):
    (path := tmp_path / "ours.toml").write_bytes(edit(FIRST_FILE.read_text("utf-8")).encode())
    assert Rules.load(path).ask_order == Variant.load(path).rules.ask_order == "seat"
    assert Variant.from_bytes(path.read_bytes()).rules.ask_order == "seat"
    assert Rules.load(path, ask_order="round").ask_order == "round"


def test_an_order_that_is_added_to_such_a_file_counts():
    text = FIRST_FILE.read_bytes() + b"Ask order = round\n"
    assert Variant.from_bytes(text).rules.ask_order == "round"


def test_files_saved_under_the_earlier_default_keep_their_games(home):
    shutil.copytree(EARLIER_FILES, home / "rules")
    classic, mad, edition = sorted(saved.saved(home).values(), key=lambda each: each.name)
    assert classic == Variant.preset("classic")
    assert not idle_changes(classic.rules, classic.changes())
    assert mad.rules == Rules.preset("mad", ask_order="seat")
    assert edition == Variant.preset("mad2")


def test_a_file_that_is_typed_or_trimmed_today_has_the_default():
    assert Variant.from_bytes(b'format = 1\nbase = "mad"').rules.ask_order == "round"
    trimmed = Variant.preset("mad").to_toml().splitlines()[1:12]
    assert Variant.from_bytes("\n".join(trimmed).encode()).rules.ask_order == "round"


@pytest.mark.parametrize("order", ["seat", "round"])
@pytest.mark.parametrize("line", ["classic", "mad", "mad2", "mad2?players=3", "classic?mad=yes"])
def test_what_is_stored_today_comes_back_as_it_was(line, order):
    variant = Variant.from_line(line, ask_order=order)
    assert Variant.from_stored_line(variant.to_stored_line()) == variant
    assert Variant.from_bytes(variant.to_toml().encode()) == variant


@pytest.mark.parametrize(
    ("line", "orders"),
    [
        ("mad", ["seat", "seat"]),
        ("mad?ask_order=round", ["round", "round"]),
        ("mad?players=3&with_players.3.ask_order=round", ["seat", "round"]),
        ("classic?with_players.3.mad=true", ["seat", "seat"]),
        ("classic", ["round", "round"]),
    ],
)
def test_a_line_stored_under_the_earlier_default_keeps_its_games(line, orders):
    variant = Variant.from_stored_line(line)
    assert [variant.change(players=size).rules.ask_order for size in (2, 3)] == orders


def test_a_replay_says_when_a_stored_game_of_that_number_was_asked_in_seat_order(warlab, store):
    run = store.run(Variant.preset("mad", styles="hawk", ask_order="seat"), 5, kept=True)
    replay = ("replay", "mad?styles=hawk", "--game", 3)
    assert f"Run {run.id} has ask_order=seat" in " ".join(warlab(*replay).err.split())
    assert not warlab(*replay, "--set", "ask_order=seat").err
    store.run(Variant.preset("mad", styles="hawk"), 5)
    assert not warlab(*replay).err
