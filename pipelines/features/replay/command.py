"""`replay`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, Rules
from engine.game import ONE_ORDER_OF_MANY
from engine.reading.hands import TypedHands, read_hands
from engine.reading.seating import named_by
from engine.reading.text_files import read_text
from engine.rules.deals import Deal
from engine.rules.position import beyond_the_deck
from engine.words import quoted
from pipelines.experts import expert_of
from pipelines.features import options
from pipelines.features.arguments import pace_from
from pipelines.features.replay.commentary import commentary, hands_as_read
from pipelines.features.replay.replay import Replay
from pipelines.features.replay.result import IN_THE_ORDER_TYPED, ReplayResult
from pipelines.render.progress_bars import running
from pipelines.render.terminal import print_json, say
from pipelines.stats.units import COUNT
from pipelines.store.store import Store
from pipelines.store.versions import warning_for_replay

log = logging.getLogger("warlab")


def replay(
    rules: options.OneRules,
    game: Annotated[
        int | None, options.count_option("The game's number in its run, from 0.")
    ] = None,
    deal: Annotated[
        Path | None, typer.Option(help="A file with a line of cards for each player, top first.")
    ] = None,
    settings: options.Assignments = None,
    seed: options.Seed = 1,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Name face-down and held cards too.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Play one game again, turn by turn: from a run, or from your own deal.

    Example: warlab replay 20xx --game 4711
    """
    if game is None and deal is None:
        raise InputError("Say which game: --game K for one of a run, or --deal FILE for your own.")
    table_pace, number = pace_from(pace, think), game or 0
    played_by = options.variant_from(rules, settings).rules
    typed = hands_in(deal, played_by) if deal else None
    played_by = named_by(played_by, typed.labels) if typed else played_by
    own = Deal.of_hands(typed.hands) if typed else None
    if not own and (warning := warning_for_replay(Store().folder, played_by, seed, number)):
        log.warning("%s", warning)
    Store().recall_expert(played_by)
    with running("Playing"):
        expert_of(played_by)
    condition = IN_THE_ORDER_TYPED if typed and not typed.in_order else ""
    found = ReplayResult(played_by, seed, number, own, table_pace, condition)
    if as_json:
        as_read = {"hands": typed.hands, "in_order": typed.in_order} if typed else {}
        print_json(found.data() | as_read)
        return
    if own and typed:
        say(
            *(f"{quoted(title)} is passed over as a title." for title in typed.titles),
            *(f"{whose}: {cards}" for whose, cards in hands_as_read(played_by, own, typed.labels)),
            "",
        )
    print_turns(found.replay, reveal)
    say("", *found.answer())


def hands_in(file: Path, rules: Rules) -> TypedHands:
    typed = read_hands(rules, read_text(file))
    for remark in (*typed.remarks, *beyond_the_deck(rules, typed.hands)):
        log.warning("%s", remark)
    if not typed.in_order:
        log.warning("%s", ONE_ORDER_OF_MANY)
    return typed


def print_turns(recorded: Replay, reveal: bool) -> None:
    for turn in recorded.each_turn():
        held = "–".join(map(str, turn.cards))
        told = list(commentary(recorded.rules, turn, reveal))
        if any(event.kind == "points" for event in turn.events):
            told.append(f"Points: {' to '.join(map(COUNT.number, turn.points))}.")
        print(f"{turn.number:>5}  {held:<9}  {' '.join(told)}")
