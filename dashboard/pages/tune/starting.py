"""The game to start from: the visitor's own, a saved one, or one that Warlab knows."""

from dashboard.pages.tune import asking
from dashboard.pages.tune.asking import FAVOUR, PLAYERS
from dashboard.results import store
from dashboard.state.session import session, tell
from dashboard.widgets.controls import dropdown, pick
from engine import Variant
from engine.rules.variant import named_apart
from engine.words import quoted
from pipelines.features.tune.chances import write_chances
from pipelines.store.saved import saved


def base_control() -> None:
    if brought := session().results.pop("start from", None):
        set_base(brought)
    games, kept = asking.games_to_start_from(), saved_games()
    own = {key: f"{game.name} (yours)" for key, game in games.items() if key not in asking.GAMES}
    labels = own | {key: f"{game.name} (saved)" for key, game in kept.items()} | asking.GAMES

    def change(key: str) -> None:
        set_base(brought_in(kept[key]) if key in kept else key)

    pick(dropdown, "Start from", asking.BASE.key, labels, asking.base(), change)


def saved_games() -> dict[str, Variant]:
    """But for those that are among the visitor's own already."""
    own = session().variant_set.own_games().values()
    kept = {
        path.name: game
        for path, game in saved(store().home).items()
        if not any(game.name == each.name and game.plays_as(each) for each in own)
    }
    return dict(zip(kept, named_apart(kept.values()), strict=True))


def brought_in(game: Variant) -> str:
    """It joins the visitor's variants, so that the page's link holds its rules."""
    variant_set = session().variant_set
    slot = variant_set.include(game)
    variant_set.drafts[slot].rename(game.name)
    tell(f"{quoted(game.name)} is now in Compare too.", "good")
    return f"v{slot}"


def set_players(players: int) -> None:
    """Chances mean something else at a table of another size."""
    if FAVOUR.value:
        chances = write_chances(FAVOUR.value)
        tell(f"The win chances ({chances}) were for {PLAYERS.value} players, and are even again.")
    PLAYERS.set(players)
    FAVOUR.set(())


def set_base(key: str) -> None:
    asking.BASE.set(key)
    players = asking.games_to_start_from()[key].changes().get("players", PLAYERS.value)
    if players != PLAYERS.value:
        set_players(players)
