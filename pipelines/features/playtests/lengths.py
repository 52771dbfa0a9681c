"""Whether a log's games are as long as simulated ones: Anderson–Darling tests, by Monte Carlo."""

from collections.abc import Sequence

import numpy as np

from engine.columns import Array
from pipelines.features.playtests.fitting import either_table, grain_of, log_paces
from pipelines.features.playtests.simulated import Pair, p_value, replicas

REPLICAS = 1000
LEAST_FOR_A_SPREAD = 3  # games
FAR = 3  # times the pace of the others, or half that beyond every simulated game


def p_of_turns(pairs: Sequence[Pair]) -> float | None:
    """The p-value of the games whose turns were counted. It doesn't depend on the pace."""
    if not (counted := [(game.turns, like) for game, like in pairs if game.turns]):
        return None
    pools = [like.log_turns for _, like in counted]
    logs = np.vstack([np.log([turns for turns, _ in counted]), replicas(pools, REPLICAS)])
    distances = anderson_darling(logs, pools)
    return p_value(distances[0], distances[1:])


def p_of_times(pairs: Sequence[Pair]) -> float | None:
    """The p-value of their spread, which is all that times can show once a pace is fitted to them.

    Each replica is rounded as the log is, and has its own pace fitted. The log is given
    whichever kind of table suits it better.
    """
    if len(pairs) < LEAST_FOR_A_SPREAD or all(game.turns for game, _ in pairs):
        return None
    pools, usual = [s.log_work for _, s in pairs], np.array([s.mean_log_work for _, s in pairs])
    seconds = [game.seconds for game, _ in pairs]
    grain, steady = grain_of(seconds), replicas(pools, REPLICAS) + np.mean(np.log(seconds) - usual)

    def p_among(made_up: Array) -> float:
        rounded = grain * np.maximum(1, np.round(np.exp(made_up) / grain))
        logs = np.log(np.vstack([seconds, rounded]))
        distances = anderson_darling(logs - (logs - usual).mean(axis=1, keepdims=True), pools)
        return p_value(distances[0], distances[1:])

    return max(map(p_among, either_table(steady)))


def anderson_darling(logs: Array, pools: Sequence[Array]) -> Array:
    """How far each row is from a draw from each of the sorted pools. Ties take their mid-rank."""
    places = np.column_stack(list(map(mid_ranks, logs.T, pools)))
    places.sort(axis=1)
    weights = (2 * np.arange(len(pools)) + 1) / len(pools)
    return np.asarray(-len(pools) - (np.log(places) + np.log1p(-places[:, ::-1])) @ weights)


def mid_ranks(values: Array, pool: Array) -> Array:
    """As shares, which never reach 0 or 1."""
    below, up_to = np.searchsorted(pool, values - 1e-9), np.searchsorted(pool, values + 1e-9)
    return np.asarray((below + up_to + 1) / (2 * len(pool) + 2))


def far_out(pairs: Sequence[Pair]) -> list[int]:
    """The rows whose time may be a slip of the pen."""
    if len(pairs) < LEAST_FOR_A_SPREAD:
        return []
    paces = log_paces(pairs)
    counted = [pace for pace, (game, _) in zip(paces, pairs, strict=True) if game.turns]
    usual = np.median(counted if len(counted) >= LEAST_FOR_A_SPREAD else paces)
    rows = []
    for pace, (game, like) in zip(paces, pairs, strict=True):
        least, most = (0, 0) if game.turns else like.log_work[[0, -1]] - like.mean_log_work
        leeway = np.log(FAR if game.turns else FAR / 2)
        if not least - leeway <= pace - usual <= most + leeway:
            rows.append(game.row)
    return rows
