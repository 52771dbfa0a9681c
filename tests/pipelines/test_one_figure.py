"""One label, one figure: in Python, the commands, the reports, the rule sheet and Editions.

The pages are held to the same in `tests/browser/test_one_figure.py`.
"""

import json
import re
from dataclasses import replace
from html import unescape

import openpyxl
import pytest
from pypdf import PdfReader

from engine import Variant
from pipelines import balance, compare, design, sweep, tune
from pipelines.features.editions import storage
from pipelines.features.editions.edition import Edition
from pipelines.features.editions.figures import GAMES, Figures, measure
from pipelines.features.editions.question import Goals, question_for
from pipelines.features.editions.result import DesignResult
from pipelines.features.editions.tables import goals_table, more_figures_table
from pipelines.features.sweep.influence import Influence, InfluenceResult
from pipelines.features.tune.tables import options_table
from pipelines.stats.comparison import Comparison
from pipelines.stats.intervals import Estimate, exact
from pipelines.stats.measures import MEASURES
from pipelines.stats.pace import CASUAL
from tests.pipelines.printed_figures import (
    KEYS,
    disagreements,
    old_and_new,
    says,
    sheet_rows,
    values_in,
)
from tests.pipelines.report.every_format import report_in_every_format

SOME, SEED = 600, 3
ASKED = ("--games", SOME, "--seed", SEED, "--pace", "child")
IN_PYTHON = {"games": SOME, "seed": SEED, "pace": "child"}
# Old and new. Between them: a race, draws, loops, a crowd, seated countries, nukes alone,
# and another goal.
REVISIONS = [
    ("20xx", "20xx?wars_to_win=5&turn_limit=30"),
    ("classic?players=3&lowest=9", "classic?players=3&lowest=9&pickup=seat_order"),
    ("mad?styles=hawk,raider", "mad?styles=hawk,raider&countries=usa,japan"),
    ("classic", "classic?mad=true"),
    ("classic", 'classic?goal=points&turn_limit=30&effects=[{"when":"won","then":"points"}]'),
]


def values_of(table, **which):
    return dict(table.filter(**which).select("measure", "value").rows())


def known(values):
    return {key: value for key, value in values.items() if value not in (None, float("inf"))}


def column_of(table, place=1):
    return {row[0].text: row[place].text for row in table.rows}


def html_rows(page):
    table = page.partition("<h2>Side by side")[2].partition("</table>")[0]
    rows = (re.findall(r"<t[hd][ >].*?</t[hd]>", row, re.DOTALL) for row in table.split("<tr"))
    texts = ([unescape(re.sub("<[^>]*>", " ", cell)).strip() for cell in row] for row in rows)
    return {row[0]: row[-1] for row in texts if row}


@pytest.fixture(
    params=[REVISIONS[0], *(pytest.param(r, marks=pytest.mark.slow) for r in REVISIONS[1:])]
)
def revision(request):
    return request.param


def test_python_and_the_commands_have_the_same_figures(warlab, revision):
    new, found = revision[1], compare(*revision, **IN_PYTHON)
    values = values_of(found.table, variant=list(found.runs)[1])
    compared = values_in(warlab("compare", *revision, *ASKED, "--json").json[1])
    assert known({key: compared[key] for key in values}) == known(values)
    assert values_in(warlab("simulate", new, *ASKED, "--json").json) == compared
    swept = known(values_of(sweep(new, {"ace": ["high"]}, **IN_PYTHON).table))
    assert swept == {key: value for key, value in known(values).items() if key in MEASURES}
    lines = (
        re.split(r"\s{2,}", line.strip())
        for line in warlab("simulate", new, *ASKED).out.splitlines()
    )
    assert not disagreements({cells[0]: cells[-1] for cells in lines}, values, least=14)


def test_a_sheet_has_compares_figures_and_differences(warlab, revision):
    (old, new), compared = revision, warlab("compare", *revision, *ASKED, "--json").json
    players = compared[1]["rules"]["players"]
    sheet = warlab("rules", new, "--since", old, "--players", players, *ASKED).out
    for printed, data in zip(old_and_new(sheet), compared, strict=True):
        assert not disagreements(printed, values_in(data), least=5)
    for label, (cell,) in sheet_rows(sheet).items():
        if label in KEYS and "≈" in cell:
            assert not compared[1]["differences"][KEYS[label]]["is_real"]
        elif label in KEYS and "**" in cell:
            assert compared[1]["differences"][KEYS[label]]["is_real"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", REVISIONS)
def test_every_format_of_a_report_has_compares_figures(warlab, tmp_path, rules):
    values = values_in((compared := warlab("compare", *rules, *ASKED, "--json").json)[1])
    report_in_every_format(warlab, *rules, *ASKED)
    assert values_in(json.loads((tmp_path / "r.json").read_bytes())["variants"][1]) == values
    in_html = html_rows((tmp_path / "r.html").read_text("utf-8"))
    assert not disagreements(in_html, values, least=14)
    header, *rows = openpyxl.load_workbook(tmp_path / "r.xlsx")["Side by side"].values
    cells = {KEYS[row[0]]: row[header.index(compared[1]["name"])] for row in rows if row[0] in KEYS}
    shown = {key: value for key, value in known(values).items() if key in cells}
    assert {key: cells[key] for key in shown} == pytest.approx(shown)
    printed = "".join(
        "".join(p.extract_text().split()) for p in PdfReader(tmp_path / "r.pdf").pages
    )
    assert all("".join(text.split()) in printed for label, text in in_html.items() if label in KEYS)


def test_a_report_has_one_figure_for_a_seat_and_one_for_the_expert(warlab, tmp_path):
    warlab("report", "mad?countries=germany,japan&styles=dove,hawk", *ASKED, "--out", "r.html")
    page = (tmp_path / "r.html").read_text("utf-8").partition("<script")[0]
    rows = html_rows(page)
    said = re.search(r"favours Germany, who wins (\S+) of games to (\S+) for Japan", page)
    assert said.groups() == tuple(rows[f"Player {seat} wins"].split()[1] for seat in (1, 2))
    (in_words,) = re.findall(r"the expert takes (\d+)%", page)
    assert abs(int(in_words) - float(rows["The expert wins"].split("%")[0])) <= 0.5
    assert "Over all lineups of M.A.D. Wars (house rules): " in page


def test_a_sheet_shows_a_race_that_is_new_under_its_own_label(warlab):
    sheet = warlab("rules", REVISIONS[0][1], "--since", "20xx", *ASKED).out
    old, new = old_and_new(sheet)
    assert old["Comebacks in the race"] == "–"
    assert new["Comebacks in the race"] != new["Comebacks"]


@pytest.mark.slow
def test_an_edition_that_is_a_race_has_the_figures_of_its_sheet_and_of_compare(warlab):
    locks = ["lowest", "decks", "war_size", "war_down", "small_wars"]
    found = design("20xx", minutes=(1, 2), locks=locks, quick=True)
    assert found.variant.rules.wars_to_win
    found.save("e.toml")
    edition, values = found.design.editions[0], values_of(compare("e.toml").table)
    designed = values_of(found.table, edition=edition.title)
    assert {key: values[key] for key in designed if key in values}.items() <= designed.items()
    assert {"comebacks", "race_comebacks", "wins_1"} <= designed.keys()
    printed = column_of(goals_table(edition, found.design.question))
    assert not disagreements(printed | column_of(more_figures_table(edition)), values, least=4)
    sheet = warlab("rules", "e.toml", "--since", "20xx", "--players", 2).out
    assert not disagreements(old_and_new(sheet)[1], values, least=7)


def as_designed(variant, figures):
    question = question_for(variant, [figures.players], Goals())
    return storage.Design(question, [Edition("Ours", variant.to_toml(), [figures])], "finished")


def test_an_editions_wins_are_of_all_games_as_everywhere():
    variant = Variant.preset("classic", turn_limit=2)
    figures = measure(variant.rules, SOME / 20_000, SEED, CASUAL)
    designed = values_of(DesignResult(as_designed(variant, figures)).table)
    compared = values_of(compare(variant, games=SOME, seed=SEED).table)
    assert compared["draws"] > 0.3
    assert designed["wins_1"] == compared["wins_1"]
    assert designed["share_of_wins_1"] + designed["share_of_wins_2"] == pytest.approx(1)


def test_a_race_that_was_stored_with_one_figure_for_comebacks_opens_under_the_right_label(tmp_path):
    figures = Figures(2, 100, exact(9), exact(30), exact(0.479), [exact(0.5)] * 2)
    storage.save(
        path := tmp_path / "d.json", as_designed(Variant.preset("20xx", wars_to_win=5), figures)
    )
    stored = json.loads(path.read_bytes())
    for later in ("race_comebacks", "wins"):
        del stored["editions"][0]["tables"][0][later]
    path.write_text(json.dumps(stored))
    opened = storage.opened(path)
    rows = column_of(more_figures_table(opened.editions[0]))
    assert (rows["Comebacks in the race"], "Comebacks" in rows) == ("47.9%", False)
    assert DesignResult(opened).data()["editions"][0]["tables"][0]["comebacks"]["value"] is None


@pytest.mark.slow
def test_figures_over_all_lineups_are_the_same_in_a_sheet_editions_and_balance(warlab):
    line, games = "mad?players=3&nukes=2", 4200
    variant = Variant.from_line(line)
    sheet = warlab("rules", line, "--since", "mad", "--players", 3, "--games", games).out
    printed = old_and_new(sheet)[1]
    figures = measure(variant.rules, games // 3 / GAMES[3], 1, CASUAL)
    found = as_designed(variant, figures)
    tables = goals_table(found.editions[0], found.question), more_figures_table(found.editions[0])
    designed = column_of(tables[0]) | column_of(tables[1])
    assert not designed.keys() & KEYS.keys()  # a plain label is for the table as it is seated
    pooled = {
        "Typical game": figures.typical,
        "Long game": figures.long,
        "Comebacks": figures.comebacks,
    }
    for label, estimate in pooled.items():
        assert all(
            says(each[f"{label}, all lineups"], estimate.value) for each in (printed, designed)
        )
    lab = balance(variant, games=games)
    assert says(printed["The expert wins, all lineups"], lab.played.edge.share.value)
    assert not figures.edge.share.differs_from(lab.played.edge.share)  # from a share of the games
    for country, *rate in (
        lab.table.filter(measure="win_rate").select("country", "value", "low", "high").rows()
    ):
        assert says(printed[country], figures.countries[country].value)
        assert not figures.countries[country].differs_from(Estimate(*rate))


@pytest.mark.slow
def test_house_rules_have_compares_figures():
    found = tune(minutes=20, players=3, simple=True)
    values = values_of(compare(found.variant).table)
    tuned = values_of(found.table, option=found.option.title)
    assert known({key: values[key] for key in tuned if key in values}).items() <= tuned.items()
    assert not disagreements(column_of(options_table(found.options)), values, least=6)


def test_comebacks_from_another_threshold_say_so():
    (run,) = compare("classic", games=100).comparison.summaries
    labels = [
        Comparison([replace(run, comeback_threshold=threshold)]).row(MEASURES["comebacks"]).label
        for threshold in (0.5, 0.25)
    ]
    assert labels == ["Comebacks", "Comebacks from 25% of an even share"]


def test_routs_keep_their_key_and_are_called_what_they_are():
    found = compare("mad?styles=hawk", games=100)
    assert values_of(found.table)["routs"] > 0.9
    assert found.comparison.row(MEASURES["routs"]).label == "Over within 5 minutes"


def test_a_single_change_is_as_different_as_compare_finds_it():
    found = compare("classic", "classic?turn_limit=600", games=2000).comparison
    (usual, changed), turns = found.summaries, MEASURES["mean_turns"]
    cell = InfluenceResult(Influence(usual, {"Limit": changed}), turns).greatest["Limit"]
    assert not cell.estimate.differs_from(cell.baseline)  # only paired games show it
    assert cell == found.row(turns).cells[1]
