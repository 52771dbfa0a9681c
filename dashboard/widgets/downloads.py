"""A chart's downloads. The browser fetches one when it is asked for, and draws the pictures."""

import json
from collections.abc import Callable
from typing import Any

from dashboard.server.prefetch import Offer
from dashboard.state.params import SEED, current_pace
from dashboard.state.session import session
from engine import Variant
from pipelines.render.charts import template
from pipelines.render.charts.data import chart_csv, how_made
from pipelines.render.charts.model import Chart
from pipelines.store.saved import file_stem


def made_from(played: str, *variants: Variant, is_timed: bool = False) -> str:
    """On the page's seed, and at its pace if the chart has minutes."""
    return how_made(played, SEED.value, variants, current_pace() if is_timed else None)


def offer_downloads(
    key: str,
    title: str,
    chart: Callable[[], Chart],
    made: str,
    drawn: template.Figure | None = None,
) -> dict[str, Any]:
    def picture(_: str) -> str:
        # Plotly is slow to import.
        from pipelines.render.charts.standalone import WIDTH, plotly_figure

        return str(plotly_figure(chart(), made, drawn).update_layout(width=WIDTH).to_json())

    def numbers(_: str) -> str:
        return json.dumps(chart_csv(chart(), made).decode())

    offers = session().results.setdefault("downloads", {})
    offer = offers[key] = Offer()
    return {"name": file_stem(title), "picture": offer.add(picture), "numbers": offer.add(numbers)}
