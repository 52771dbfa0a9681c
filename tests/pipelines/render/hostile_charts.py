"""A chart of every kind, with a user's text wherever one can hold any."""

from pipelines.render.charts.model import Axis, Heatmap, Lines, Ranking, Ridges, Series, Tile
from pipelines.stats.intervals import Estimate
from pipelines.stats.units import MINUTES, SHARE

# Formulas for Matplotlib and MathJax; tags, entities and templates for Plotly; Typst's markup.
NAMES = ["$5 % $6", r"$\frac{$", "<b>x</b>", "a<br>b&amp;c", "%{x} %{meta}", "<extra>", '#f("*a*")']
SOME = Estimate(0.4, 0.3, 0.5)


def charts_naming(name):
    """Each shows the name in its plot, and not only in its title."""
    words, axis = (name, name), Axis(name, SHARE)
    two = [Series(each, n, [1, 2], [SOME, SOME]) for n, each in enumerate([name, "Other"])]
    rows = [Series(each, n, [each], [SOME]) for n, each in enumerate([name, "Other"])]
    categories = Series(name, 0, [name, "Other"], [SOME, SOME])
    length = Axis(name, MINUTES, (0, 2))
    tiles = [[Tile(0.4, "40", name)]]
    return {
        "lines": Lines(*words, axis, axis, two),
        "categories": Lines(*words, Axis("", SHARE), Axis("", SHARE), [categories], dots=True),
        "ridges": Ridges(*words, length, axis, [0, 1, 2], two, [SOME] * 2, [0, 0], [2, 2]),
        "ranking": Ranking(*words, Axis("", SHARE), [categories]),
        "rows": Ranking(*words, Axis("", SHARE), rows),
        "heatmap": Heatmap(*words, name, name, [name], [name], tiles),
    }
