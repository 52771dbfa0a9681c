import pytest

from engine import play
from engine.game import card_names
from engine.orders import OFFER
from pipelines.features.play import review as reviewing
from pipelines.features.play.review import review, with_experts
from pipelines.features.play.sitting import Sitting
from tests.pipelines.play.people import STYLES, at_random, play_out, rules_of

MAD = rules_of("mad")


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(reviewing, "WORK", 500_000)


def as_the_expert(rules, game):
    """Its picks, read from the game that it played."""
    events = play(rules, 1, game, record=True).events
    codes = {card: code for code, card in card_names(rules).items()}

    def answer(sitting, asked):
        made = [e for e in sitting.before(asked) if e.kind == "choose" and e.seat == 1]
        picks = [e for e in events if (e.turn, e.kind, e.seat) == (asked.turn, "choose", 1)]
        return codes[picks[len(made)].card]

    return answer


def test_chances_start_near_even_and_end_with_the_result():
    sitting = Sitting(rules_of(), 1, 3, (1, 2)).run_on()
    found = review(sitting)
    one, other = found.chances
    assert found.answer() == ["There was nothing to decide, so it was all luck."]
    assert (one.x[0], one.x[-1]) == (0, sitting.ending.turns)
    assert 0.2 < one.y[0].value < 0.8
    assert [a.value + b.value for a, b in zip(one.y, other.y, strict=True)] == pytest.approx(
        [1] * len(one.y)
    )
    assert found.chances[sitting.ending.winner - 1].y[-1].value == 1


def test_the_expert_in_a_persons_seat_does_not_change_the_game_that_is_looked_back_on():
    sitting = play_out(MAD.change(styles="hawk"), at_random(1))
    again = Sitting(with_experts(sitting.rules, (1,)), 1, 0, (1,), sitting.answers)
    assert again.rules.styles == ("expert", "hawk")
    assert again.turns == sitting.turns


def test_a_plain_blunder_is_named_and_leads_back_to_its_moment():
    sitting = play_out(MAD.change(styles="dove"), lambda _, asked: asked.options[-1])
    found = review(sitting)
    worst = found.mistakes[0]
    assert "you chose “Launch”" in found.in_words(worst)
    assert "Choosing “Pass” wins" in found.in_words(worst)
    assert sitting.back_to(worst.place).question == sitting.questions[worst.place]


def test_choices_that_cannot_matter_are_never_called_mistakes(monkeypatch):
    monkeypatch.setattr(reviewing, "with_experts", lambda rules, people: rules)
    idle = {"when": "won", "then": "points", "amount": 1, "optional": True}
    rules = rules_of(effects=[idle], choosing="random", turn_limit=40)
    for game in range(6):
        sitting = play_out(rules, at_random(game), game)
        assert {each.kind for each in sitting.questions} == {OFFER}
        assert not review(sitting).mistakes


@pytest.mark.slow
def test_the_experts_own_moves_are_hardly_ever_called_mistakes():
    rules, named, made = rules_of(choose_from=5), 0, 0
    for game in range(6):
        sitting = play_out(rules, as_the_expert(rules, game), game)
        assert sitting.ending == play(rules, 1, game)
        named, made = named + len(review(sitting).mistakes), made + len(sitting.answers)
    assert named <= made / 100


def test_a_long_game_says_how_many_of_its_decisions_were_looked_at(monkeypatch):
    monkeypatch.setattr(reviewing, "WORK", 10_000)
    found = review(play_out(MAD.change(styles="dove"), STYLES["dove"]))
    assert f"Of the {found.examined} looked at, of the" in found.answer()[0]
