import pytest

from engine import InputError, Rules, Variant, play
from pipelines import compare, query, simulate
from pipelines.features.data.query import query as confined
from pipelines.stats.course import play_course
from pipelines.stats.pace import CASUAL, PACES, Pace
from pipelines.store.columns import may_read

LOOPING, SUMS = Rules(lowest=9, pickup="seat_order"), Rules(maths="sum", lowest=7)

HOLDING = Rules(choose_from=3, choosing="random", showing="in_turn", lowest=7)


def test_minutes_are_a_last_column_that_must_be_asked_for():
    plain, timed = simulate("20xx", 30), simulate("20xx", 30, pace="child")
    assert timed.columns == [*plain.columns, "minutes"]
    game = play(Rules.preset("20xx"), game=7)
    seconds = 3.5 * game.flips + 2 * game.staked + 2.5 * game.turns + 20 * game.reshuffles
    assert timed["minutes"][7] == pytest.approx(seconds / 60)


@pytest.mark.parametrize(
    ("pace", "seconds"),
    [("fast", 1.5), ("casual", 3), ("child", 5), ("7", 6), ("2,1,1,9,4", 4), ("2,1,1,9,-,7", 7)],
)
def test_each_choice_takes_its_seconds(pace, seconds):
    game, read = play(HOLDING), Pace.read(pace)
    with_choices, without = (60 * p.minutes_of(HOLDING, game) for p in (read, read.thinking(0)))
    assert with_choices - without == pytest.approx(seconds * game.choices)
    assert game.choices > game.turns
    assert Pace.read(read.name) == read
    assert read.describe(HOLDING).endswith(f"and {seconds} for each choice")
    assert "choice" not in read.describe(Rules())


def test_a_game_without_a_war_is_one_dull_stretch_choices_and_all():
    rules = HOLDING.change(ties="discard", turn_limit=9)
    minutes = simulate(rules, 20, pace="casual")["minutes"].to_numpy()
    assert play_course(rules, 1, 20).dull_minutes(CASUAL) == pytest.approx(minutes)


def test_only_games_that_ended_have_minutes_as_in_compare():
    rows = simulate(LOOPING, 200, pace=2)
    assert 0 < rows["minutes"].null_count() == rows["outcome"].eq("endless").sum() < 200
    mean = compare(LOOPING, games=200, pace=2).table.filter(measure="mean_minutes")["value"].item()
    assert rows["minutes"].mean() == pytest.approx(mean)


@pytest.mark.parametrize(
    "written", [*(f"'{name}'" for name in PACES), "2.50", "'2,1,1,9,6'", "'2,1,1,9,-,7'"]
)
def test_sql_gives_each_run_the_same_minutes_as_python(store, written):
    runs = {
        store.run(Variant("", "classic", rules), 40).id: rules for rules in (LOOPING, SUMS, HOLDING)
    }
    found = query(f"SELECT run, minutes FROM GAMES_AT( {written} ) ORDER BY game")
    for run, rules in runs.items():
        expected = simulate(rules, 40, pace=written.strip("'"))["minutes"]
        assert found.filter(run=run)["minutes"].equals(expected)


def test_one_query_may_have_two_paces_and_a_comment(store):
    store.run(Variant.preset("classic"), 20)
    sql = """
        SELECT bool_and(a.minutes < b.minutes) -- not games_at('x); DROP TABLE runs')
        FROM games_at('fast') a JOIN games_at(5) b USING (run, game)
    """
    assert confined(store, sql).rows == [[True]]


def test_a_bad_pace_is_named(store):
    assert query("FROM games_at('child')").columns[-1] == "minutes"  # of an empty store
    store.run(Variant.preset("classic"), 5)
    with pytest.raises(InputError, match=r"pace must be fast.*chlid"):
        confined(store, "FROM games_at('chlid')")
    with pytest.raises(InputError, match="written out"):
        query("FROM games_at('chi' || 'ld')")


def test_columns_that_an_old_run_lacks_are_still_warned_of():
    assert may_read("FROM games_at('child')", "sat_out_1")
