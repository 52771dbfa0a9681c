"""Games timed on a rule card, each as a row of a log that is kept under their rules."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine import InputError, Variant
from pipelines.features.playtests import storage
from pipelines.features.playtests.log import read_log
from pipelines.features.playtests.seating import DRAW, winning_seat
from pipelines.features.playtests.storage import SavedLog
from pipelines.features.playtests.times import LONGEST
from pipelines.render.table import as_text
from pipelines.stats.summary import player_name
from pipelines.store.saved import forget, saving_in

HEADER = "Date,Duration,Winner,Turns,Wars"


def winners(variant: Variant) -> dict[int, str]:
    """By seat."""
    seats = range(1, variant.rules.players + 1)
    return {seat: player_name(variant.rules, seat) for seat in seats} | {DRAW: "A draw"}


@dataclass(frozen=True)
class TimedGame:
    variant: Variant
    began: str  # to the second, which tells it from another game that went the same way
    seconds: int
    winner: int
    ticks: Mapping[str, Sequence[int | None]]  # of each row of boxes, by what they count

    @property
    def time(self) -> str:
        return "{} min {} s".format(*divmod(self.seconds, 60))

    def in_words(self) -> str:
        outcome = f"{winners(self.variant)[self.winner]} won" if self.winner else "a draw"
        return f"{outcome} in {self.time}"

    def row(self) -> str:
        """It has the winner's seat in place of a name that would be misread, such as “Total”."""
        plain = self.row_with(f"Player {self.winner}" if self.winner else "Draw")
        named = self.row_with(winners(self.variant)[self.winner])
        read = read_log(f"{HEADER}\n{plain}\n{named}", self.variant, {}).games
        return named if [winning_seat(game, ()) for game in read[1:]] == [self.winner] else plain

    def row_with(self, winner: str) -> str:
        turns, wars = (sum(filter(None, self.ticks.get(key, ()))) for key in ("turns", "wars"))
        file = io.StringIO()
        csv.writer(file).writerow([self.began, self.time, as_text(winner), turns or "", wars or ""])
        return file.getvalue().strip()


def log_for(home: Path, variant: Variant) -> tuple[Path, SavedLog] | None:
    """Under any name, as long as it has these rules and its columns are as they were."""
    for path, log in storage.saved_logs(home).items():
        if log.variant.plays_as(variant) and log.text.splitlines()[:1] == [HEADER]:
            return path, log
    return None


def record(home: Path, game: TimedGame, *, is_taken_back: bool = False) -> SavedLog:
    """However often a game is sent, it has one row."""
    if game.seconds > LONGEST:
        raise InputError(f"The timer ran for over {LONGEST // 3600} hours, so it wasn't logged.")
    row = game.row()
    with saving_in(home / storage.FOLDER):
        new = SavedLog(f"Games of {game.variant.name[:280]}", game.variant, {}, HEADER)
        path, log = log_for(home, game.variant) or (None, new)
        others = [line for line in log.text.splitlines() if line.strip() not in ("", row)]
        log = replace(log, text="\n".join(others if is_taken_back else [*others, row]))
        if log.text != HEADER:
            return storage.save(home, log, path)
        if path:
            forget(path)
        return log
