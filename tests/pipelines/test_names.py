"""Players' names are used everywhere, and stay text."""

import io
import json
import zipfile

import pytest
from pypdf import PdfReader

from engine import Rules, Variant
from engine.reading.hands import read_hands
from pipelines.features.replay.charts import held_figure
from pipelines.features.replay.replay import Replay
from pipelines.stats.summary import player_name, with_names

ODD_NAMES = ("<b>Zoë</b>", "*A*_b_", "=1+1", "$x$", "Sam", "Sam", "#x [/b] :smile:", "www.a.org")
CROWD = ("--set", "players=8", "--set", f"names={','.join(ODD_NAMES)}", "--games", 50)


def test_two_players_with_one_name_are_told_apart():
    rules = Rules(players=4, names="Sam,sam,,Player 3")
    names = [player_name(rules, seat) for seat in range(1, 5)]
    assert names == ["Sam (seat 1)", "sam (seat 2)", "Player 3", "Player 3 (seat 4)"]


def test_a_name_is_put_in_once_and_only_for_seats_at_the_table():
    rules = Rules(names=["Player 2 \\1", "Bo"])
    assert with_names(rules, "Player 1, Player 2, Player 3") == "Player 2 \\1, Bo, Player 3"


def test_eight_lines_have_eight_colours_and_no_tags():
    lines = held_figure(Replay.of(Rules(players=8, names=ODD_NAMES)), 0)["data"][:8]
    assert len({line["line"]["color"] for line in lines}) == 8
    assert lines[0]["name"] == "&lt;b&gt;Zoë&lt;/b&gt;"


def test_a_hand_labelled_with_a_name_goes_to_that_player():
    typed = read_hands(Rules(players=3, names="Ann,Bo,"), "Bo: 2 3\nCy (P3): 4 5\nann: 6 7")
    assert typed.hands == [("6", "7"), ("2", "3"), ("4", "5")]


def test_replay_seats_black_and_red_by_their_labels(warlab, tmp_path):
    (tmp_path / "deal.txt").write_text("Red: A K\nBlack: 2 3\n")
    replay = ("replay", "20xx", "--deal", tmp_path / "deal.txt")
    assert "Red wins after 2 turns" in warlab(*replay).out
    assert json.loads(warlab(*replay, "--json").out)["winner"] == 2


def test_the_terminals_table_has_every_name(warlab):
    printed = warlab("simulate", "classic", *CROWD).out
    assert all(name in printed for name in ODD_NAMES)
    assert "Time spent watching" in printed
    assert "watching" not in warlab("simulate", "classic", "--games", 50).out


@pytest.mark.slow
def test_reports_keep_names_as_text(warlab, tmp_path):
    def report(extension):
        assert warlab("report", "classic", *CROWD, "--out", f"r.{extension}").code == 0
        return (tmp_path / f"r.{extension}").read_bytes()

    printed = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(report("pdf"))).pages)
    assert all(f"{name} wins" in printed for name in ODD_NAMES[:4])
    page = report("html").decode()
    assert "&lt;b&gt;Zoë&lt;/b&gt; wins" in page
    assert "<b>Zoë" not in page
    with zipfile.ZipFile(io.BytesIO(report("xlsx"))) as book:
        assert b"=1+1 wins" in book.read("xl/sharedStrings.xml")
        assert not any(b"<f>" in book.read(part) for part in book.namelist())


@pytest.mark.parametrize(
    "name", [*ODD_NAMES, "[Ann]", "Bo [7]", "'Cy'", "James'", "x²", "#1", "no", "7"]
)
def test_a_name_outlasts_links_and_rules_files(name):
    variant = Variant.preset("classic", names=[name, name])
    assert Variant.from_line(variant.to_line()).rules.names == (name, name)
    assert Variant.from_bytes(variant.to_toml().encode()).rules.names == (name, name)
