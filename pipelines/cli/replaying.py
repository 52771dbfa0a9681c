"""`replay`."""

from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, play
from engine.deals import Deal
from engine.game import MEANINGS
from engine.hands import hands_in_deal, read_hands
from engine.text_files import read_text
from pipelines.analysis.commentary import commentary, particulars, result
from pipelines.analysis.pace import Pace
from pipelines.analysis.replay import Replay
from pipelines.cli.options import (
    Json,
    OneRules,
    PaceName,
    Seed,
    Settings,
    count_option,
    variant_from,
)
from pipelines.cli.printing import print_json, say
from pipelines.explore.endless import proof, way_out


def replay(
    rules: OneRules,
    game: Annotated[int | None, count_option("The game's number in its run, from 0.")] = None,
    deal: Annotated[
        Path | None, typer.Option(help="A file with a line of cards for each player, top first.")
    ] = None,
    settings: Settings = None,
    seed: Seed = 1,
    pace: PaceName = "casual",
    reveal: Annotated[bool, typer.Option("--reveal", help="Name face-down cards too.")] = False,
    as_json: Json = False,
) -> None:
    """Play one game again, turn by turn: from a run, or from your own deal.

    Example: warlab replay 20xx --game 4711
    """
    if game is None and deal is None:
        raise InputError("Say which game: --game K for one of a run, or --deal FILE for your own.")
    table_pace, variant = Pace.read(pace), variant_from(rules, settings)
    hands = hands_in_deal(read_text(deal)) if deal else None
    played = play(variant.rules, seed, game or 0, hands, record=not as_json)
    if as_json:
        fields = {name: getattr(played, name) for name in MEANINGS}
        print_json({"game": game or 0, **fields, "minutes": table_pace.minutes_of(played)})
        return
    recorded = Replay(variant.rules, played)
    for turn in recorded.turns:
        held = "–".join(map(str, turn.cards))
        print(f"{turn.number:>5}  {held:<9}  {' '.join(commentary(variant.rules, turn, reveal))}")
    say("", result(variant.rules, played), particulars(recorded, table_pace))
    if played.outcome == "endless":
        own = Deal.of_hands(read_hands(variant.rules, hands)) if hands else None
        which = (own, seed, game or 0)
        say(proof(variant.rules, played, *which), way_out(variant.rules, *which))
