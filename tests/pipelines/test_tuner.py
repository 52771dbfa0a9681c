import io

import pytest
from pypdf import PdfReader

from engine import Rules, Variant
from engine.rules.cards import deck
from pipelines.features.tune import trial
from pipelines.features.tune.card import card_html, card_pdf, rule_card
from pipelines.features.tune.question import Question, read_favour
from pipelines.features.tune.tuner import really_differ, tune
from pipelines.search.routine import Round, Search
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import PACES
from tests import reference

CHILD = PACES["child"]
REPLAYS = 1500
NOISE = 3 * (0.25 / REPLAYS) ** 0.5  # of a share near a half; of one near a tenth, 0.6 of this


@pytest.mark.parametrize(
    "question",
    [
        Question(10, pace=CHILD, favour=0.6),
        Question(6, players=3),
        Question(8, Variant.preset("20xx"), pace=CHILD, jokers=2),
    ],
    ids=["a child's odds", "three players", "from War 20XX"],
)
@pytest.mark.slow
def test_the_best_rules_hold_up_in_the_reference(store, question):
    advice = tune(question, store)
    rules = advice.best.rules
    games = [reference.play(rules, 2024, game) for game in range(REPLAYS)]
    minutes = [question.pace.minutes_of(rules, game) for game in games]
    assert advice.fits
    assert not rules.turn_limit
    assert {game.outcome for game in games} <= {"won", "draw"}
    assert sum(each <= question.minutes for each in minutes) / REPLAYS >= 0.9 - 0.6 * NOISE
    assert sum(each <= question.minutes / 4 for each in minutes) / REPLAYS <= 0.1 + 0.6 * NOISE
    for seat, wanted in enumerate(question.wanted_wins, start=1):
        wins = sum(game.winner == seat for game in games) / REPLAYS
        assert wins == pytest.approx(wanted, abs=0.03 + NOISE)
    assert all(really_differ(rules, other.rules) for other in advice.options[1:])


def test_only_the_cards_and_rules_asked_for_are_used(store):
    question = Question(4, Variant.preset("20xx"), pace=CHILD, numbers_only=True, simple=True)
    for option in tune(question, store).options:
        rules = option.rules
        assert all(card.isdigit() for card in deck(rules))
        assert (rules.decks, rules.small_wars, rules.mad) == (1, False, False)
        assert rules.won_cards in ("under", "aside")


@pytest.mark.slow
def test_the_same_question_gets_the_same_answer_on_seeds_the_search_never_used(
    warlab, monkeypatch, tmp_path
):
    seeds, play_batch = set(), trial.play_batch
    monkeypatch.setattr(
        trial, "play_batch", lambda r, seed, g: seeds.add(seed) or play_batch(r, seed, g)
    )
    one, other = (
        warlab("tune", "--minutes", 2, "--workers", n, "--out", "best.toml", "--json").json
        for n in (1, 2)
    )
    best = one["options"][0]
    assert one == other
    assert seeds
    assert best["seed"] not in seeds
    assert Rules.load(tmp_path / "best.toml") == Rules(**best["rules"])


def test_where_nothing_fits_it_says_so_and_shows_the_nearest(store):
    advice = tune(
        Question(2, favour=0.2, keep=frozenset({"deal"}), base=Variant.preset("20xx")), store
    )
    assert advice.headline(advice.best).startswith("Nothing fits")
    assert "not 20%" in advice.best.misses[0]


def test_a_win_chance_may_be_a_share_or_a_percentage():
    assert {read_favour(typed) for typed in ("0.6", ".6", "0,6", "60", "60 %")} == {0.6}


def test_halving_spends_its_games_on_the_best():
    search = Search(lambda number, games: abs(number - 40), workers=2)
    rounds, quiet = [Round(1, 5), Round(10, 1)], lambda done, total: None
    assert search.halve(range(100), rounds, [float], quiet) == [40]
    assert sum(games == 10 for _, games in search.trials) == 5
    assert search.climb([33], lambda n: (n - 1, n + 1), 20, rounds, [float], quiet) == [40]


WORDIEST = {
    "players": 4,
    "countries": "japan,france,ussr,germany",
    "small_wars": True,
    "underdog": True,
}
WORDIEST |= {
    "won_cards": "reserve",
    "pickup": "newest_first",
    "head_start_best": 7,
    "wars_to_win": 9,
}


@pytest.mark.parametrize(
    "variant", [Variant.preset("classic", lowest="6"), Variant.preset("mad", **WORDIEST)]
)
def test_a_rule_card_is_one_page_with_every_rule(store, variant):
    card = rule_card(summarise(store.run(variant, 500), variant))
    (page,) = PdfReader(io.BytesIO(card_pdf(card))).pages
    printed = "".join(page.extract_text().split())
    for sentence in (
        card.promise,
        "If time runs out",
        *(s for each in card.sections for s in each.sentences),
    ):
        assert "".join(sentence.split()) in printed
    assert card_html(card).count("wl-out") == (5 if variant.base == "classic" else 1)


def test_a_card_says_who_the_child_is_and_how_a_race_is_cut_short(store):
    race = Variant.preset("classic", wars_to_win=4, head_start_best=2)
    card = rule_card(summarise(store.run(race, 200), race), for_a_child=True)
    assert card.promise.startswith("For 2 players: the child is Player 1.")
    assert card.sections[-1].sentences[-1] == (
        "If time runs out, most points wins. Between players level on points, whoever has the most "
        "cards wins. A tie for most is a draw."
    )
