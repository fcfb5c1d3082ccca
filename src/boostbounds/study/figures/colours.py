"""What each colour means. Blues depend on |H|, greens do not, and reds are false."""

from boostbounds.bounds.registry import conjectures, find

BLACK, GREY = "#000000", "#888888"
BLUE, GREEN, VERMILION = "#0072B2", "#009E73", "#D55E00"
FLOOR = "#AA4499"
ROUNDS, NOISE = ("#C4C4C4", "#3A3A3A"), ("#E6CB4A", "#5C4A00")
"""The lightest and darkest colours of lines that differ in their rounds, or in their noise."""
USELESS = "#E9EBEE"
"""The region in which a bound is no better than a constant classifier."""

SHADES = {
    "certificate": "#56B4E9",
    "best_certificate": "#56B4E9",
    "surrogate": "#332288",
    "margins_only": "#004488",
    "binomial": "#8DA0CB",
    "rademacher_massart": "#17BECF",
    "twin": "#0B5D2A",
    "best_twin": "#0B5D2A",
    "test_set": "#999933",
    "compression": "#66A61E",
    "lahaie_normalised": "#E69F00",
    "lahaie_quarter": "#882255",
}
"""For the bounds that are often drawn beside others of their kind."""
OWN = ("#E7298A", "#A6761D", "#7570B3", "#666666")
"""For users' bounds, in turn."""


def colour_of(name: str) -> str:
    if (bound := find(name)) in conjectures():
        return OWN[conjectures().index(bound) % len(OWN)]
    return SHADES.get(name, VERMILION if bound.is_false else BLUE if bound.h_dependent else GREEN)
