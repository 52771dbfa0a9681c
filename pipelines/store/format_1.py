"""What the first release stored. It and its users' programs rely on these, so they never change."""

# Neither DuckDB nor Polars reads a glob of files whose columns differ, so `games/` has just these.
FIRST_COLUMNS = (
    *("game", "outcome", "ending", "winner", "turns", "flips", "staked", "reshuffles"),
    *("small_wars", "big_wars", "kamikaze_wars", "longest_chain", "last_chain", "biggest_pot"),
    *("lead_changes", "lowest_share", "race_lead_changes", "race_deficit", "graveyard"),
    *(
        f"{field}_{seat}"
        for field in (
            *("cards", "wars_won", "top_cards", "nukes"),
            *("launches", "steals", "irradiated", "power_uses"),
        )
        for seat in (1, 2, 3, 4)
    ),
)
FIRST_SETTINGS = (
    *("lowest", "highest", "ace", "suits", "decks", "jokers", "players", "deal", "head_start"),
    *("head_start_best", "war_down", "small_wars", "underdog", "war_joins", "short_war", "pickup"),
    *("won_cards", "turn_limit", "wars_to_win", "give_up_after", "mad", "countries", "styles"),
    *("nukes", "radiation", "radiation_below", "radiation_every", "nuke_returns", "usa_every"),
    *("ussr_negations", "britain_strikes", "france_wilds", "japan_kamikazes", "italy_below"),
    *("extra_cards", "extra_nukes"),
)
