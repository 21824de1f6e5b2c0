"""Colours that colour-blind readers can tell apart, on light and on dark backgrounds."""

# From Okabe and Ito's palette, without its black and yellow, which vanish on one background.
BLUE, ORANGE, GREEN, PINK = "#2B83C4", "#D55E00", "#009E73", "#CC79A7"
AMBER, SKY, GREY = "#E69F00", "#56B4E9", "#8A8F98"
SERIES = (BLUE, ORANGE, GREEN, PINK, AMBER, SKY)
LOW, HIGH = ORANGE, BLUE


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
