"""The Design page again, for links that lead straight to editions."""

from dataclasses import replace

from dashboard.pages import balance

VIEW = replace(balance.VIEW, default="edition")
PARAMS = (VIEW, *balance.CHOICES)


def render() -> None:
    balance.show(VIEW)
