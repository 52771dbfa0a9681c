import pytest

from engine import Rules, Variant
from engine.rules.cards import deck
from pipelines.features.tune import trial
from pipelines.features.tune.question import Question, read_favour
from pipelines.features.tune.tuner import Tuner, really_differ, tune
from pipelines.search.halving import Round, Search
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
    best, *others = tune(question, store)
    rules = best.rules
    games = [reference.play(rules, 2024, game) for game in range(REPLAYS)]
    minutes = [question.pace.minutes_of(rules, game) for game in games]
    assert not best.misses
    assert not rules.turn_limit
    assert {game.outcome for game in games} <= {"won", "draw"}
    assert sum(each <= question.minutes for each in minutes) / REPLAYS >= 0.9 - 0.6 * NOISE
    assert sum(each <= question.minutes / 4 for each in minutes) / REPLAYS <= 0.1 + 0.6 * NOISE
    for seat, wanted in enumerate(question.wanted_wins, start=1):
        wins = sum(game.winner == seat for game in games) / REPLAYS
        assert wins == pytest.approx(wanted, abs=0.03 + NOISE)
    assert all(really_differ(rules, other.rules) for other in others)


def test_only_the_cards_and_rules_asked_for_are_used(store):
    question = Question(4, Variant.preset("20xx"), pace=CHILD, numbers_only=True, simple=True)
    for option in tune(question, store):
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
        trial, "play_batch", lambda r, seed, g, **k: seeds.add(seed) or play_batch(r, seed, g, **k)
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
    best, *_ = tune(
        Question(2, favour=0.2, keep=frozenset({"deal"}), base=Variant.preset("20xx")), store
    )
    assert best.headline.startswith("Nothing fits")
    assert "not 20%" in best.misses[0]


def test_a_win_chance_may_be_a_share_or_a_percentage():
    assert {read_favour(typed) for typed in ("0.6", ".6", "0,6", "60", "60 %")} == {0.6}


def test_halving_spends_its_games_on_the_best():
    search = Search(lambda number, games: abs(number - 40), workers=2)
    rounds = [Round(1, 5), Round(10, 1)]
    assert search.halve(range(100), rounds, [float]) == [40]
    assert sum(games == 10 for _, games in search.trials) == 5
    assert search.climb([33], lambda n: (n - 1, n + 1), 20, rounds, [float]) == [40]


@pytest.mark.slow
def test_a_deck_with_little_to_spare_for_a_head_start(warlab):
    base = "mad?countries=germany,germany"
    found = warlab("tune", "--minutes", 0.5, "--favour", "60%", "--base", base, "--json").json
    assert found["options"][0]["rules"]["countries"] == ["germany", "germany"]
    assert found["fits"] == (not found["options"][0]["misses"])


@pytest.mark.parametrize(
    ("base", "players"),
    [
        (Variant.preset("mad", countries="germany,germany", lowest="9"), 2),
        (Variant.preset("classic", lowest="K", suits=1), 2),
        (Variant.preset("classic", lowest="K", suits=2), 4),
    ],
)
def test_rules_always_have_a_handicap_if_only_none(base, players):
    question = Question(0.5, base, players, favour=0.95)
    tuner = Tuner(question)
    tuner.search.trial(tuner.space.start, 100)
    assert tuner.handicapped([tuner.space.start])
