"""What rows can't tell: how games go, whether decisions matter, and what a fault comes of."""

from dataclasses import replace

from engine import progress
from engine.batch import play_batch
from pipelines.stats.course import Course, games_followed, play_course
from pipelines.stats.decisions import EDGE_GAMES, Edge, experts_edge, has_decisions
from pipelines.stats.firings import culprits_in
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import sample_of
from pipelines.stats.strategies import AT_A_TIME
from pipelines.stats.summary import Summary
from pipelines.store.shards import cut

TO_BLAME = 0.5  # of a seat's advantage, for the order of asking to be named as its cause


def with_side_games(run: Summary) -> Summary:
    edge, asked_round = decisions_in(run)
    return replace(
        run, course=course_of(run), edge=edge, asked_round=asked_round, culprits=culprits_in(run)
    )


def decisions_in(run: Summary) -> tuple[Edge | None, Estimate | None]:
    return edge_of(run), if_asked_round(run, min(run.games, EDGE_GAMES))


def edge_of(run: Summary) -> Edge | None:
    if not has_decisions(run.rules):
        return None
    return experts_edge([run.rules], run.seed, min(run.games, EDGE_GAMES))


def with_its_course(run: Summary, and_edge: bool = False) -> Summary:
    return replace(run, course=course_of(run), edge=edge_of(run) if and_edge else None)


def course_of(run: Summary) -> Course:
    return play_course(run.rules, run.seed, games_followed(run.games))


def if_asked_round(run: Summary, games: int) -> Estimate | None:
    seat, even = run.favoured_seat, 1 / run.players
    if seat is None or not run.rules.mad or run.rules.ask_order == "round":
        return None
    rules, batches = run.rules.change(ask_order="round"), []
    for numbers in cut(range(games), AT_A_TIME):
        batches.append(play_batch(rules, run.seed, numbers))
        progress.report(numbers.stop, games)
    asked_round = sample_of(batches, run.pace)
    was, now = run.share_of_wins(seat), asked_round.share_of_wins(seat)
    is_mended = abs(now.value - even) <= (1 - TO_BLAME) * (was.value - even)
    return asked_round.wins(seat) if is_mended and now.differs_from(was) else None
