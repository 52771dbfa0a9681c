import math

import numpy as np
import pytest

from engine import Rules
from pipelines.search.loadouts import Loadouts
from pipelines.search.strengths import NOBODY, Strengths


def test_the_strengths_that_made_the_wins_are_found_again():
    loadouts = Loadouts.of_each_country(Rules.preset("mad"), frozenset())[:2]
    truth = {NOBODY: 0, (0, 0): 0.8, (0, 5): 0.2, (1, 0): -0.3}
    model = Strengths(loadouts)
    for table in ([NOBODY, (0, 0), (1, 0)], [NOBODY, (0, 5), (1, 0)]):
        odds = np.array([math.exp(truth[player]) for player in table])
        model.learn(table, 100_000 * odds / odds.sum())
    found, _ = model.fit()
    assert [found[0][0], found[0][5], found[1][0]] == pytest.approx([0.8, 0.2, -0.3], abs=0.01)
