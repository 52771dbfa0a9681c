import pytest

from engine import Rules, play
from engine.game import MEANINGS
from pipelines import simulate


def test_simulate_reports_the_games_that_python_plays(warlab):
    settings = ["--set", "Players=3", "--set", "countries=USA, Japan, U.K."]
    found = warlab(
        "simulate", "M.A.D. Wars", *settings, "--games", "2k", "--seed", 7, "--json"
    ).json
    rows = simulate(Rules.preset("mad", players=3, countries=["usa", "japan", "britain"]), 2000, 7)
    assert sum(found["outcomes"].values()) == found["games"] == 2000
    assert found["win_rate"] == [(rows["winner"] == seat).sum() / 2000 for seat in (1, 2, 3)]
    assert found["turns"]["mean"] == pytest.approx(rows["turns"].mean())
    assert found["minutes"].keys() == {"mean", "median", "p90"}
    (run,) = warlab("runs", "--json").json
    assert (run["run"], run["games"], run["kept"]) == (found["run"], 2000, True)


def test_compare_takes_presets_files_and_lines(warlab, tmp_path):
    (tmp_path / "ours.toml").write_text('base = "20xx"\njokers = 4')
    rules = ["classic", "ours.toml", "20xx?jokers=4&name=[b]Line"]
    _, from_file, from_line = warlab("compare", *rules, "--games", 500, "--json").json
    assert from_file["run"] == from_line["run"]
    table = warlab("compare", *rules, "--games", 500).out
    assert all(words in table for words in ("Typical game", "ours", "[b]Line", "casual pace"))


def test_a_replay_is_its_stored_row(warlab):
    warlab("simulate", "20xx", "--games", 50)
    (row,) = warlab("sql", "FROM games WHERE game = 47", "--json").json
    replayed = warlab("replay", "20xx", "--game", 47, "--json").json
    assert MEANINGS.keys() <= replayed.keys()
    assert all(replayed[name] == row[name] for name in row.keys() & replayed.keys())
    assert f"wins after {row['turns']} turns" in warlab("replay", "20xx", "--game", 47).out


def test_a_deal_file_is_replayed(warlab, tmp_path):
    (tmp_path / "deal.txt").write_text(
        "Sunday's game\nAnn: A♠ 10H\nBo: Kd, 2c\n", encoding="utf-16"
    )
    replayed = warlab("replay", "classic", "--deal", "deal.txt", "--json").json
    assert (replayed["winner"], replayed["turns"]) == (
        1,
        play(Rules(), hands=[["A", "10"], ["K", "2"]]).turns,
    )


def test_precision_plays_until_the_interval_is_narrow_enough(warlab):
    asked = ["simulate", "classic", "--set", "lowest=J", "--games", 1000, "--json"]
    found = warlab(*asked, "--precision", "0.4%", "--measure", "wins_1").json
    wins = found["measures"]["wins_1"]
    assert 0.003 < max(wins["high"] - wins["value"], wins["value"] - wins["low"]) <= 0.004


def test_a_run_can_be_deleted(warlab):
    run = warlab("simulate", "classic", "--games", 10, "--json").json["run"]
    assert warlab("runs", "--delete", run, "--json").json == []


def test_a_setting_without_effect_warns_on_stderr(warlab):
    done = warlab("simulate", "classic", "--set", "nukes=5", "--games", 10, "--json")
    assert done.json["games"] == 10
    assert "“Starting nukes” has no effect" in done.err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simulate clasic", "Did you mean classic?"),
        ("simulate missing.toml", "No such file"),
        ("simulate classic --set jokrs=2", "The nearest is jokers"),
        ("simulate classic --set jokers", "key=value"),
        ("simulate 20xx --set players=3", "Try deal=shuffled"),
        ("simulate classic --games 0", "from 1 to 1,000,000,000"),
        ("simulate classic --games 2e9", "from 1 to 1,000,000,000"),
        ("simulate classic --games many", "whole number"),
        ("simulate classic --seed -1", "seed must be"),
        ("simulate classic --workers 0", "workers must be"),
        ("simulate classic --pace slow", "fast, casual, child"),
        ("simulate classic --precision 0", "must be a margin"),
        ("simulate classic --games 99 --precision 1e-9", "wider margin"),
        ("simulate classic --precision 1% --measure comebaks", "Did you mean comebacks?"),
        ("replay classic", "--game K"),
        ("runs --delete ..", "no run"),
        ("tune --minutes 0", "half a minute"),
        ("tune --minutes nan", "number of minutes"),
        ("tune --minutes 10 --favour 100%", "5% to 95%"),
        ("tune --minutes 10 --favour 1", "5% to 95%"),
        ("tune --minutes 10 --players 9", "from 2 to 8"),
        ("tune --minutes 10 --out nowhere/rules.toml", "no folder"),
        ("balance classic", "no countries"),
        ("balance classic --patch", "no countries"),
        ("balance mad --out x.toml", "add --patch"),
        ("balance mad --patch --lock jokers", "needs no lock"),
        ("balance mad --set lowest=K", "Germany can't be played"),
        ("combo 20xx BXB", "isn't a kind of war"),
        ("sweep classic --vary deck=36,37", "can have 8, 12, 16"),
        ("sweep classic --vary jokers=1,9", "0 to 8"),
        ("sweep classic --vary head_start=0..40 --vary turn_limit=1..20", "41 × 20 = 820 cells"),
        ("sweep classic --vary turn_limit=1..1000000000", "1,000,000,000 cells"),
        ("sweep classic --vary jokers=1 --vary jokers=2", "two different"),
        ("report classic --out r.docx", ".pdf, .html"),
        ("report classic --out nowhere/r.pdf", "no folder"),
        ("report classic --out r.pdf --baseline 2", "--baseline must be"),
    ],
)
def test_bad_input_exits_2_and_says_why(warlab, command, cause):
    refusal = warlab(*command.split(), "--json")
    assert (refusal.code, refusal.out) == (2, "")
    assert cause in refusal.err


def test_variants_are_named_apart(warlab):
    found = warlab(
        "compare", "classic?war_down=1", "classic?war_down=2", "--games", 9, "--json"
    ).json
    assert found[0]["name"] != found[1]["name"]
