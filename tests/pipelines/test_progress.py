from dataclasses import dataclass

import pytest

from engine import progress
from engine.progress import TimeLeft, roughly
from pipelines.render.progress_bars import progress_bar

HOUR = 3600


@dataclass
class Job:
    """Reports as the store does, ten times a second, by a clock of its own."""

    now: float = 0
    done: float = 0

    def clock(self):
        return self.now

    def play(self, report, seconds, whole_takes=float("inf")):
        for _ in range(round(10 * seconds)):
            self.now, self.done = self.now + 0.1, self.done + 0.1 / whole_takes
            answer = report(self.done)
        return answer


def test_steps_share_out_the_work_and_the_bar_never_goes_back():
    shares = []
    with progress.watched(shares.append):
        with progress.step(0.5):
            for _ in progress.steps("ab"):
                progress.report(1, 2)
        for done in (2, 1, 4):
            progress.report(done, 4)
        for _ in progress.steps("ab"):
            progress.report(0)
    assert shares == [0.125, 0.375, 0.75, 0.75, 1, 1, 1]


def test_a_loop_that_is_left_early_tells_nobody_afterwards():
    shares = []
    with progress.watched(shares.append):
        unfinished = progress.steps("ab")
        next(unfinished)
    unfinished.close()
    progress.report(1)
    assert not shares


def test_a_second_watcher_does_not_silence_the_first():
    first, second = [], []
    with progress.watched(first.append), progress.step(0.5), progress.watched(second.append):
        progress.report(0.5)
        progress.start_again()
        progress.report(0.25)
    assert (first, second) == ([0.25, 0.125], [0.5, 0.25])


def test_two_seconds_of_progress_give_the_time_left():
    left = TimeLeft((job := Job()).clock)
    assert job.play(left.seconds, 20) is None
    assert job.play(left.seconds, 1, 3 * HOUR) is None
    assert job.play(left.seconds, 1, 3 * HOUR) == pytest.approx(3 * HOUR - 2, rel=1e-3)


def test_neither_stored_games_nor_the_compile_count_as_speed():
    left = TimeLeft((job := Job()).clock)
    for job.done in (0, 0.1, 0.5):
        job.play(left.seconds, 0.1)
    assert job.play(left.seconds, 20) is None
    assert job.play(left.seconds, 2, 100) == pytest.approx(48, rel=1e-3)


def test_another_round_is_timed_afresh():
    left = TimeLeft((job := Job()).clock)
    job.play(left.seconds, 5, 5)
    job.done = 0
    assert job.play(left.seconds, 3, HOUR) == pytest.approx(HOUR - 3, rel=1e-3)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (1, "1 second"),
        (700, "12 minutes"),
        (5400, "90 minutes"),
        (11e3, "3 hours"),
        (4e5, "5 days"),
    ],
)
def test_times_are_told_roughly(seconds, words):
    assert roughly(seconds) == words


@pytest.mark.parametrize(("each_takes", "lines"), [(HOUR, 1), (190, 0)])
def test_a_long_job_says_so_once_without_a_terminal(capsys, each_takes, lines):
    with progress_bar("Playing", (job := Job()).clock), progress.step(1 / 3):
        job.play(progress.report, 20)
        job.play(progress.report, 2, each_takes)
        at_first = capsys.readouterr()
        job.play(progress.report, 30, each_takes)
    notice = "This will take about 3 hours. Ctrl-C stops it, and games already stored are kept.\n"
    assert (at_first, capsys.readouterr()) == (("", notice * lines), ("", ""))


def test_a_job_that_slows_down_corrects_itself(capsys):
    with progress_bar("Playing", (job := Job()).clock):
        job.play(progress.report, 2, 1200)
        job.play(progress.report, 60, 3 * HOUR)
    first, *later = capsys.readouterr().err.splitlines()
    assert first.startswith("This will take about 20 minutes.")
    assert 1 <= len(later) <= 3
    assert all(line.startswith("The rest is slower") for line in later)


def test_compare_has_one_bar_for_all_its_variants(warlab, monkeypatch):
    shares = []

    def notice(screen, clock):
        shares.append(mine := [])
        return mine.append

    monkeypatch.setattr("pipelines.render.progress_bars.long_job_notice", notice)
    assert warlab("compare", "classic", "20xx", "--games", 10).code == 0
    (of_the_bar,) = shares
    assert of_the_bar == sorted(of_the_bar)
    assert {0.5, 1} <= set(of_the_bar)


def test_compare_refuses_a_seventh_variant_before_playing(warlab, home):
    refusal = warlab("compare", *["classic"] * 7, "--games", 10)
    assert (refusal.code, home.exists()) == (2, False)
    assert "from 1 to 6" in refusal.err
    assert len(warlab("compare", *["classic"] * 6, "--games", 10, "--json").json) == 6
