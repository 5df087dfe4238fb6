"""An explanation's table as a text to read."""

from textwrap import wrap

import pandas as pd

from lncgraph.report.findings import TITLES
from lncgraph.report.wording import listed

_WIDEST_NAME = 30
_MOST_PAPERS = 3


def explanation_lines(table: pd.DataFrame, width: int) -> list[tuple[str, bool]]:
    """Return each line, and whether it is a heading."""
    about = table.attrs
    title = f"{about['symbol']} ({about['lncrna']}) and {about['disease_name']} ({about['disease']})"
    lines = []
    for key, rows in table.groupby("section", sort=False):
        lines += [
            (line, True) for line in _wrapped(title if key == "summary" else TITLES[str(key)], width, "")
        ]
        column = max((len(name) for name in rows["name"].dropna() if len(name) <= _WIDEST_NAME), default=2)
        for name, detail, pmids in zip(rows["name"], rows["detail"], rows["pmids"], strict=True):
            if key == "literature" and pmids:
                detail += f"; PubMed {listed(map(str, pmids), _MOST_PAPERS)}"
            lines += [(line, False) for line in _finding(name, detail, column, width)]
        lines.append(("", False))
    return lines[:-1]


def _finding(name: str, detail: str, column: int, width: int) -> list[str]:
    if pd.isna(name):
        return _wrapped(detail, width, "  ")
    first, *rest = _wrapped(detail, width, " " * (column + 4))
    if len(name) > column:
        return [*_wrapped(name, width, "  "), first, *rest]
    return [f"  {_printable(name):{column}}  {first.lstrip()}", *rest]


def _wrapped(text: str, width: int, indent: str) -> list[str]:
    lines = wrap(
        _printable(text), max(width - len(indent), 20), break_long_words=False, break_on_hyphens=False
    )
    return [indent + line for line in lines or [""]]


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
