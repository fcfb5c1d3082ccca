"""The comparison as a LaTeX table, for someone else's paper."""

import re
import unicodedata
from itertools import product
from typing import TypeVar

import pandas as pd

from boostbounds.bounds.registry import find
from boostbounds.study.tables.keys import by_size
from boostbounds.study.tables.labels import has_mathematics
from boostbounds.study.tables.records import OTHERS
from boostbounds.study.tables.routes import describe_learner, describe_noise, featured, in_order

Item = TypeVar("Item")
LINES_ON_A_PAGE, ROUTES_ACROSS = 36, 4
ESCAPES = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
PREAMBLE = "% Written by boostbounds from comparison.csv. It needs \\usepackage{booktabs}.\n"


def comparison_latex(comparison: pd.DataFrame) -> str:
    """One table, or several if the lines or the routes would not fit on a page."""
    if comparison.empty:
        return PREAMBLE + "% No route of the comparison gave a value in this study.\n"
    shown = featured(comparison, every_noise=True)
    own = [route for route in in_order(shown["route"]) if route not in OTHERS]
    others = [route for route in OTHERS if route in set(shown["route"])]
    cases = [
        (f"{describe_learner(rows)}; {describe_noise(noise)}", rows[rows["dataset"] == name])
        for (_, noise), rows in shown.groupby(["learner", "noise"], sort=False)
        for name in by_size(rows)
    ]
    tables: list[tuple[list[str], list[tuple[str, pd.DataFrame]]]] = []
    for routes in (*_pieces(own, ROUTES_ACROSS), *_pieces(others, ROUTES_ACROSS - 1)):
        valued = [(title, case) for title, case in cases if case["route"].isin(routes).any()]
        tables += product([routes], _pieces(valued, LINES_ON_A_PAGE))
    delta = shown["delta"].iloc[0]
    return PREAMBLE + "\n".join(_table(*table, delta, k) for k, table in enumerate(tables, 1))


def _pieces(items: list[Item], size: int) -> list[list[Item]]:
    return [items[k : k + size] for k in range(0, len(items), size)]


def _text(name: str) -> str:
    return "".join(map(_character, name)).replace("--", "-{}-")


def _character(character: str) -> str:
    """pdfLaTeX stops at a character that it does not know."""
    name = unicodedata.name(character, "")
    if greek := re.fullmatch(r"GREEK SMALL LETTER (?!OMICRON)(\w+)", name):
        return f"$\\{greek[1].lower().replace('lamda', 'lambda')}$"
    is_known = character.isascii() or (
        character.isalpha() and character <= "ÿ" and character not in "ÐðÞþ"
    )
    return ESCAPES.get(character, character) if is_known else f"U+{ord(character):04X}"


def _heading(route: str) -> str:
    bound = find(route)
    is_mathematical, lines = has_mathematics(bound.label), [""]
    for word in re.findall(r"(?:\$.*?\$|\S)+" if is_mathematical else r"\S+", bound.label):
        parts = word.split("$") if is_mathematical else [word]
        word = "$".join(part if k % 2 else _text(part) for k, part in enumerate(parts))
        lines[-1:] = (
            [f"{lines[-1]} {word}".strip()] if len(lines[-1] + word) < 14 else [lines[-1], word]
        )
    lines[-1] += "$^H$" * bound.h_dependent
    stacked = r"\\{}".join(filter(None, lines))
    return rf"\shortstack[r]{{{stacked}}}"


def _cell(route: str, case: pd.DataFrame) -> str:
    if (rows := case[case["route"] == route]).empty:
        return "--"
    row = rows.iloc[0]
    reach = row["value_high"] - row["value"]
    cell = f"{row['value']:.3f}" + ("" if pd.isna(reach) else rf"\,$\pm$\,{reach:.3f}")
    cell += f" ({row['test_error']:.3f})" * (route in OTHERS) + "$^*$" * bool(
        row["seeds"] < row["runs"]
    )
    return cell if row["status"] == "proved" else rf"\textit{{{cell}}}"


def _line(case: pd.DataFrame, routes: list[str]) -> str:
    first = case.iloc[0]
    cells = [_text(first["dataset"]), f"{first['m']:,}", f"{first['constant_error']:.3f}"]
    if routes[0] not in OTHERS:
        trained = case[~case["route"].isin(OTHERS)].sort_values("seeds")
        cells.append(f"{trained['test_error'].iloc[-1]:.3f}")
    return " & ".join([*cells, *(_cell(route, case) for route in routes)]) + r" \\"


def _caption(routes: list[str], delta: float, is_partial: bool) -> str:
    bounds = [find(route) for route in routes]
    spending = [_text(bound.label) for bound in bounds if bound.reads_unlabelled]
    sentences = {
        "Bounds on the error from the same $m$ labelled rows.": True,
        r"They are means over seeds, with 95\% intervals if there are several.": True,
        f"Each proved bound holds on its own with probability $1 - {delta:g}$.": True,
        "Constant is the test error of always guessing the commoner label.": True,
        "$^H$ marks a bound that depends on $|H|$, the number of voters to choose from.": any(
            b.h_dependent for b in bounds
        ),
        f"Unlabelled rows are spent too by: {', '.join(spending)}.": spending,
        "Each route certifies another classifier, whose error is in brackets.": routes[0] in OTHERS,
        "A bound in italics is not proved.": any(bound.status != "proved" for bound in bounds),
        "$^*$ marks a mean over only those seeds that gave a value.": is_partial,
    }
    return "\n  ".join(sentence for sentence, applies in sentences.items() if applies)


def _table(routes: list[str], cases: list[tuple[str, pd.DataFrame]], delta: float, k: int) -> str:
    headings = [
        "Dataset",
        "$m$",
        "Constant",
        *["Error"] * (routes[0] not in OTHERS),
        *map(_heading, routes),
    ]
    body, last_title = [], None
    for title, case in cases:
        if title != last_title:
            span = rf"\multicolumn{{{len(headings)}}}{{l}}"
            body.append(rf"\midrule{span}{{\emph{{{_text(title)}}}}} \\")
            last_title = title
        body.append(_line(case, routes))
    return "\n".join(
        [
            r"\begin{table}[tp]",
            r"\centering\scriptsize\setlength{\tabcolsep}{2pt}",
            rf"\caption{{{_caption(routes, delta, '$^*$' in ''.join(body))}}}",
            rf"\label{{tab:comparison{'' if k == 1 else f'-{k}'}}}",
            rf"\begin{{tabular}}{{@{{}}l{'r' * (len(headings) - 1)}@{{}}}}",
            r"\toprule",
            " & ".join(headings) + r" \\",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
            *[r"\clearpage"] * (k % 12 == 0),  # LaTeX holds only so many floats
            "",
        ]
    )
