"""Page 1 of a report: the problems that are found, and the changes that are tried against them."""

import json
import re
from dataclasses import replace

import openpyxl
import pytest
from markupsafe import escape
from pypdf import PdfReader

from engine import InputError, Rules, Variant
from pipelines import compare, report
from pipelines.features.report import advice, contents, remedies
from pipelines.features.report.pack import QUESTIONS
from pipelines.lineups import Score
from pipelines.render.cover import LONGEST, Cover
from pipelines.render.markdown import plain
from pipelines.stats import intervals
from pipelines.stats.decisions import Edge
from pipelines.stats.problems import CHECKS, Evidence, symptoms
from pipelines.stats.standings import Standings, play_standings
from pipelines.store.saved import save

JESTER = {"name": "Jester", "when": "won", "card": "JK", "then": "take"}
POINTS = {"goal": "points", "won_cards": "aside", "effects": [{"when": "won", "then": "points"}]}
FAULTY = {
    "no_end": {"pickup": "seat_order", "give_up_after": 3000},
    "too_long": {"decks": 2},
    "seats": {"head_start": 20},
    "draws": {"short_war": "draw"},
    "too_short": {"lowest": "J"},
    "watching": {"players": 3},
    "idle_rule": {"effects": [JESTER]},
    "target": {**POINTS, "points_to_win": 40},
}


def report_on(*rules, games=400, **more):
    return report(*rules, games=games, progress=False, **more)


def problem_in(found, key):
    (problem,) = (each for each in found.study.problems if each.symptom.check.key == key)
    return problem


def said_in(found):
    return contents.write(found.study, ".md").decode().replace("\\", "")


def run_of(rules, games=400):
    return compare(rules, games=games, progress=False).comparison.summaries[0]


def test_every_check_has_something_to_try_and_a_question_for_playtesters():
    assert {each.key for each in CHECKS} == set(QUESTIONS) == {*remedies.LEVERS, "countries"}


@pytest.mark.parametrize("key", FAULTY)
def test_a_fault_is_found_and_its_remedy_holds_on_other_games(key):
    problem = problem_in(report_on(Rules(**FAULTY[key])), key)
    other = compare(problem.remedy.variant.to_line(), games=1000, seed=77, progress=False)
    (now,) = (e for e in symptoms(Evidence(*other.comparison.summaries)) if e.check.key == key)
    assert problem.symptom.share.low > now.check.limit
    assert not now.is_a_problem


def test_before_and_after_are_compares_own_figures():
    found = report_on("classic?lowest=J")
    (row,) = found.table.filter(measure="too_short").to_dicts()
    routs = compare("classic?lowest=J", found.remedies[0], games=400).table.filter(measure="routs")
    assert [row["value"], row["after"]] == routs["value"].to_list()


def test_the_search_never_sees_the_games_that_confirm_it(monkeypatch):
    seeds, play = [], remedies.play_tables
    monkeypatch.setattr(remedies, "play_tables", lambda *a: seeds.append(a[2]) or play(*a))
    report_on("classic?head_start=20", seed=5)
    assert seeds[-1] == 5
    assert 5 not in seeds[:-1]
    assert len(seeds) > 2


def test_a_winner_that_fresh_games_do_not_bear_out_is_not_advised(monkeypatch):
    lucky = Rules(head_start=20, underdog=True)
    monkeypatch.setattr(remedies.Adviser, "search", lambda *_: (lucky, 9))
    found = report_on("classic?head_start=20")
    assert found.remedies == [None]
    assert "Nothing that was tried clearly helps (9 sets of rules)." in said_in(found)


def test_too_few_games_get_no_remedy_and_are_told_why():
    found = report_on("classic?lowest=J", games=199)
    assert "Nothing was tried. That needs 200 games" in said_in(found)


def test_a_remedy_that_makes_another_problem_says_so(monkeypatch):
    monkeypatch.setattr(remedies.Adviser, "search", lambda *_: (Rules(lowest="J"), 9))
    assert "But it makes a new problem, “Too short”" in said_in(report_on("classic?head_start=20"))


def test_problems_come_by_weight_and_one_change_may_mend_several():
    found = report_on(Rules(**FAULTY["no_end"]), "classic?lowest=J", games=1000)
    weights = found.table["weight"].to_list()
    assert weights == sorted(weights, reverse=True)
    assert problem_in(found, "too_long").remedy is problem_in(found, "no_end").remedy
    assert "The change against “Games that don't finish” mends this too." in said_in(found)


def test_a_setting_that_the_designer_made_is_changed_before_a_new_one_is_brought_in():
    (remedy,) = report_on("classic?turn_limit=40").remedies
    assert list(remedy.changes()) == ["turn_limit"]


def test_a_remedy_leaves_what_is_locked():
    assert report_on("classic?lowest=J").remedies[0].rules.lowest != "J"
    locked = report_on("classic?lowest=J", locks="lowest").remedies[0]
    assert locked.rules.lowest == "J"
    unfair = Rules(effects=[{"when": "shown", "card": "picture", "only": 1, "then": "wins"}])
    assert report_on(unfair, locks="effects").remedies == [None]
    with pytest.raises(InputError, match="lowst"):
        report_on("classic", locks="lowst")


def test_where_nothing_is_wrong_it_says_so():
    found = report_on("classic", "classic?jokers=2", games=2000)
    assert found.headline == "Nothing was found wrong with Classic War or Classic War (54 cards)."
    assert found.table.is_empty()
    assert "What was checked" in said_in(found)


def test_a_figure_within_its_margin_of_the_limit_is_no_problem_but_is_named():
    found = report_on("classic?head_start=6", games=60)
    assert found.table.is_empty()
    assert "Too close to call without more games: best seat's lead" in said_in(found)


@pytest.mark.parametrize(("won", "is_obvious"), [(2040, True), (2600, False), (1500, False)])
def test_a_move_is_obvious_if_the_expert_neither_beats_a_habit_nor_loses(won, is_obvious):
    edge = Edge(2, "hawk", intervals.share(won, 4000), intervals.exact(1))
    found = symptoms(Evidence(run_of("mad?styles=hawk", 50), None, edge))
    assert any(e.is_a_problem for e in found if e.check.key == "obvious_move") == is_obvious


@pytest.mark.slow
def test_an_offer_that_is_always_worth_taking_is_given_a_limit():
    boost = {"when": "shown", "then": "add", "amount": 20, "optional": True}
    found = report_on(Rules(effects=[boost], turn_limit=25), games=2000)
    problem = problem_in(found, "obvious_move")
    assert "always using rule 1" in problem.symptom.said
    assert problem.remedy.variant.rules.effects[0].uses == 3
    assert not problem.after.is_over


def test_a_rule_of_a_country_without_a_seat_is_not_called_idle():
    rules = Rules.preset("mad", styles="hawk", effects=[JESTER | {"only": "usa"}])
    assert "idle_rule" not in [each.check.key for each in symptoms(Evidence(run_of(rules, 50)))]


@pytest.mark.slow
def test_uneven_countries_are_evened():
    problem = problem_in(report_on("mad?styles=raider", games=1000, locks="germany"), "countries")
    rates = play_standings(problem.remedy.variant, 1000, 77, 1).win_rates
    assert intervals.spread([*rates.values()]).value < 0.8 * problem.symptom.share.value
    assert not [each for each in problem.remedy.changes if each.startswith("Germany")]
    assert "for the Allies" in problem.symptom.said


def test_a_side_is_the_average_of_its_countries_and_a_users_own_has_none():
    wins = {("usa", "japan"): (70, 30), ("france", "italy"): (50, 50), ("Oz", "usa"): (90, 10)}
    sides = Standings({at: Score(100, 0, won) for at, won in wins.items()}).sides
    assert {side: rate.value for side, rate in sides.items()} == {"Allies": 130 / 300, "Axis": 0.4}


def test_the_rules_are_told_once_and_each_variant_as_its_differences():
    text = said_in(report_on("classic", "classic?jokers=2&war_down=1", "classic?war_down=1"))
    assert text.count("Everyone turns up their top card.") == 1
    assert text.count("| Cards staked in a war | 3 → 1 |") == 2
    assert text.count("did most") == 1


@pytest.fixture
def crowded():
    """Six long names with problems, under the longest words that are allowed."""
    found = report_on(Variant("W" * 300, "classic", Rules(lowest="J", effects=[JESTER])))
    (run,), study = found.study.runs, found.study
    worst = study.problems[0]
    long = replace(worst.remedy, changes=["Wide words " * 60], makes=[(None, worst.symptom)] * 3)
    comparison = replace(study.compared.comparison, summaries=[run] * 6)
    cover = Cover(*(("Wide " * most)[: most - 3] + "End" for most in LONGEST.values()))
    compared = replace(study.compared, comparison=comparison)
    return replace(
        study, compared=compared, cover=cover, problems=[replace(worst, remedy=long)] * 6
    )


@pytest.mark.slow
def test_page_1_is_one_page_and_what_gives_way_follows_it(crowded, tmp_path):
    (tmp_path / "r.pdf").write_bytes(contents.write(crowded, ".pdf"))
    first, *rest = (page.extract_text() for page in PdfReader(tmp_path / "r.pdf").pages[:4])
    assert first.count("Try this.") == advice.MOST_PROBLEMS
    assert "the mark on a bar is the limit" in " ".join(first.split())
    assert rest[0].startswith("The author's notes")
    assert "End" in rest[0] + rest[1]
    assert "".join(rest).count("Try this.") == 6 - advice.MOST_PROBLEMS


@pytest.mark.slow
def test_the_authors_words_stay_text_in_every_format(tmp_path):
    words = {"title": "=1+1", "byline": "<i>Zoë</i> $a$", "notes": "# ![](x) #emph[x] <script>"}
    found = report_on("classic", games=60, **words)
    for extension in contents.DOCUMENTS:
        found.save(tmp_path / f"r{extension}")
    cells = [c for row in openpyxl.load_workbook(tmp_path / "r.xlsx")["Report"] for c in row]
    assert not [cell for cell in cells if cell.data_type == "f"]
    assert words.items() <= json.loads((tmp_path / "r.json").read_bytes()).items()
    for typed in words.values():
        assert typed in PdfReader(tmp_path / "r.pdf").pages[0].extract_text()
        assert any(typed in (cell.value or "") for cell in cells)
        assert escape(typed) in (tmp_path / "r.html").read_text("utf-8")
        assert plain(typed) in (tmp_path / "r.md").read_text("utf-8")
    assert "<i>Zoë" not in (tmp_path / "r.html").read_text("utf-8")


def test_too_long_a_title_is_refused_before_any_game(warlab):
    refusal = warlab("report", "classic", "--title", "W" * 151, "--out", "r.pdf")
    assert (refusal.code, warlab("runs", "--json").json) == (2, [])
    assert "at most 150 characters" in refusal.err


def test_notes_keep_their_paragraphs_and_lines_to_copy_come_last():
    said = said_in(report_on("classic?head_start=20", notes="One.\n\nTwo.\n3a\n4a\n5a"))
    assert "One.\n\nTwo.\n\n3a\n\n4a (in full overleaf)" in said
    assert "4a\n\n5a" in said
    body, fine_print = said.split("## Fine print")
    assert "classic?" not in body
    assert "The changes to try" in fine_print


def test_games_that_were_given_up_are_not_called_endless():
    problem = problem_in(report_on("classic?give_up_after=300", games=99), "no_end")
    assert "are given up" in problem.symptom.said
    assert "never" not in problem.symptom.title + problem.symptom.said


def test_a_lone_variant_has_its_waterfall_and_its_versions(home, monkeypatch):
    first = Variant.preset("classic", lowest=9).called("Siege")
    save(home, first, "Fewer cards")
    save(home, first.change(jokers=2).called("Siege"), "<b>Jokers</b>")
    found = report_on("Siege", games=99)
    assert len(found.study.explanations[0].found.changes) == 2
    said = said_in(found)
    assert "This is version 2 of 2." in said
    assert "## The changes since Classic War" in said
    assert re.search(r"v2 \| \d+ \w+ \d{4} \| “<b>Jokers</b>” Jokers: 0 → 2", said)
    assert "This is version 1 of 2." in said_in(report_on("Siege@1", games=99))
    monkeypatch.setattr("pipelines.features.report.study.MOST_EXPLAINED", 1)
    assert "## The changes since Siege@1" in said_in(report_on("Siege", games=99))
    unsaved = said_in(report_on(first.change(jokers=4).called("Siege"), games=99))
    assert "This is version" not in unsaved
    assert "warlab explain tells" in unsaved
