"""Colours that colour-blind readers can tell apart, on white and on near-black."""

PALETTE = ("#2f7fd1", "#e08a00", "#00a087", "#785888", "#b83818", "#a8a868")
# Eight seats need colours of their own, further apart. They follow the variants' in `colour`.
SEATS = (*PALETTE[:2], "#88a888", "#a83818", "#b898c8", "#585888", "#c89858", "#884858")
# For print, in line widths: dash, gap, dash…
DASHES = ((), (4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (8, 2), (2.5, 2.5))
NEUTRAL = "#8a8f98"
# For heatmaps. Both are pale enough throughout to carry dark figures, whatever the theme.
DIVERGING = ("#e8a04a", "#f3f1ec", "#6aa8e6")
SEQUENTIAL = ("#f3f1ec", "#b1cdea", "#5b9ddf")
INK = "#1c2128"


def colour(place: int) -> str:
    every = PALETTE + SEATS
    return every[place % len(every)]


def place_of_seat(number: int) -> int:
    return len(PALETTE) + number - 1


def translucent(hex_colour: str, alpha: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{alpha})"
