"""A game that was timed on a rule card is one row, which Playtests reads without a question."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from engine import InputError, Variant
from pipelines.features.playtests import storage
from pipelines.features.playtests.log import read_log
from pipelines.features.playtests.playtest import playtest
from pipelines.features.playtests.seating import winning_seat
from pipelines.features.playtests.timed_games import TimedGame, record

OURS = Variant.from_line("classic?turn_limit=100&names=Mia,Dad&name=Ours")


def game(number=0, winner=1, variant=OURS, **ticks):
    return TimedGame(variant, f"2030-01-02 19:{number:02}:05", 400 + 7 * number, winner, ticks)


def logs(home):
    return {log.name: log.text.splitlines()[1:] for log in storage.saved_logs(home).values()}


def test_playtests_reads_the_times_winners_and_turns(home):
    for number, winner in enumerate((1, 2, 0, 1)):
        log = record(home, game(number, winner, turns=[100], wars=[None, number + 1]))
    found = playtest(log.text, log.variant, log.answers)
    assert (found.question, found.flaws) == (None, [])
    assert [(each.seconds, each.winner, each.turns) for each in found.log.games] == [
        (400, "Mia", 100),
        (407, "Dad", 100),
        (414, "Draw", 100),
        (421, "Mia", 100),
    ]
    assert logs(home)["Games of Ours"][1] == "2030-01-02 19:01:05,6 min 47 s,Dad,100,2"


@pytest.mark.parametrize(
    "name", ["Total", "Draw", "Gave up", "Ann wins", "=1+1", "Dad", 'O"Neil', "?", "Zoë", "12:30"]
)
def test_any_name_is_read_back_as_its_seat(home, name):
    variant = OURS.change(names=["Dad", name])
    for number, winner in enumerate((1, 2, 2)):
        log = record(home, game(number, winner, variant))
    read = read_log(log.text, variant, {})
    assert [winning_seat(each, ()) for each in read.games] == [1, 2, 2]
    assert ",=" not in log.text


def test_a_game_as_long_as_the_others_average_is_not_taken_for_their_tally(home):
    for each in (game(0), game(1), game(5), game(2, winner=2)):
        log = record(home, each)
    assert len(read_log(log.text, OURS, {}).games) == 4


def test_a_game_sent_twice_has_one_row_and_can_be_taken_back(home):
    for each in (game(0), game(1), game(1)):
        record(home, each)
    assert len(logs(home)["Games of Ours"]) == 2
    record(home, game(0), is_taken_back=True)
    assert logs(home) == {"Games of Ours": [game(1).row()]}
    for _ in range(2):
        record(home, game(1), is_taken_back=True)
    assert logs(home) == {}


def test_a_log_goes_by_its_rules_and_no_other_is_touched(home):
    typed = storage.save(home, storage.SavedLog("Games of Ours", OURS, {}, "Time\n12:30"))
    record(home, game(0))
    record(home, game(1, variant=OURS.called("Renamed")))
    record(home, game(2, variant=OURS.change(jokers=2).called("Ours")))
    rows = {name: len(rows) for name, rows in logs(home).items()}
    assert rows == {typed.name: 1, "Games of Ours (2)": 2, "Games of Ours (3)": 1}


def test_tables_that_log_at_once_lose_nothing(home):
    with ThreadPoolExecutor(8) as tables:
        list(tables.map(lambda number: record(home, game(number)), range(8)))
    assert sorted(logs(home)["Games of Ours"]) == [game(number).row() for number in range(8)]


def test_a_timer_that_was_left_on_is_refused(home):
    with pytest.raises(InputError, match="over 12 hours"):
        record(home, replace(game(), seconds=13 * 3600))
    assert logs(home) == {}
