"""The fitted weights of the network with which the `expert` style judges a position.

`python -m pipelines.training.fit` refits them. That changes games: raise `EXPERT_VERSION` with it.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.kernel.state import Network

WEIGHTS = Path(__file__).with_name("weights.npy")
NETWORK = Network.dtype()


@cache
def fitted_network() -> NDArray[Any]:
    """An array of one `Network`."""
    return np.load(WEIGHTS).astype(np.float32).view(NETWORK)  # type: ignore[no-any-return]


def save_network(network: NDArray[Any], path: Path) -> None:
    np.save(path, network.view(np.float32))
