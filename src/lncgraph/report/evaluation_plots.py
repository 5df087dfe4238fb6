"""Pictures of an evaluation. Baselines are grey, so that a method's lead over them is what stands out."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lncgraph.analytics.evaluation.metrics import measures_of
from lncgraph.errors import InputError

Curve = tuple[np.ndarray, np.ndarray]  # x and y

_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255", "#999933", "#332288")
_BASELINES = {"popularity": "-", "expression": "--", "ontology": ":"}  # and their line styles
_GREY = "#666666"
_PANELS_A_ROW = 3


def save_figures(folder: Path, figures: Mapping[str, Figure]) -> str:
    """Write NAME.png for each figure, and return a note that says so."""
    for name, figure in figures.items():
        try:
            figure.savefig(folder / f"{name}.png", dpi=150)
        except OSError as error:
            raise InputError(f"The plots cannot be written to {folder}: {error.strerror}.") from None
    return f"Plots in {folder}: {', '.join(f'{name}.png' for name in figures)}."


def measures_figure(
    summary: pd.DataFrame, title: str, measures: Sequence[str] = (), split: str | None = None
) -> Figure:
    """Draw a panel for each measure, with each method's value and interval.

    `split` names a column, such as `group`, whose values each get their own mark.
    """
    measures = measures or measures_of(summary)
    methods = pd.Index(summary["method"].unique())
    parts = list(summary.groupby(split, sort=False)) if split else [("", summary)]
    figure, panels = _panels(len(measures), title, 3.6, 1.1 + len(methods) * (0.17 + 0.11 * len(parts)), True)
    for axes, measure in zip(panels, measures, strict=True):
        for place, (label, part) in enumerate(parts):
            y = methods.get_indexer(part["method"]) + 0.7 * ((place + 0.5) / len(parts) - 0.5)
            colours = [
                _colour(place) if split or name not in _BASELINES else _GREY for name in part["method"]
            ]
            axes.hlines(y, part[f"{measure}_low"], part[f"{measure}_high"], colours, linewidth=1.3)
            axes.scatter(
                part[measure], y, 20, colours, marker="osD^vP"[place % 6], label=_plain(label), zorder=3
            )
        for row, name in enumerate(methods):
            if name.partition(":")[0] in _BASELINES:
                axes.axhspan(row - 0.5, row + 0.5, color="#F3F3F3", linewidth=0, zorder=0)
        _mark_chance(axes, measure)
        axes.set_yticks(range(len(methods)), [_plain(name) for name in methods])
        axes.set(ylim=(len(methods) - 0.5, -0.5), xlabel=measure)
        axes.grid(axis="x", color="#EEEEEE")
    if split:
        figure.legend(
            *panels[0].get_legend_handles_labels(),
            loc="outside lower center",
            ncols=4,
            frameon=False,
            title=split,
        )
    return figure


def curves_figure(
    panels: Mapping[str, Mapping[str, Curve]],
    title: str,
    x_label: str = "False positive rate",
    y_label: str = "True positive rate",
    *,
    diagonal: bool = True,
    log_x: bool = False,
) -> Figure:
    """Draw, in each named panel, a curve for each method. The defaults suit ROC curves."""
    methods = list(dict.fromkeys(name for curves in panels.values() for name in curves))
    figure, every = _panels(len(panels), title, 4.2, 4.2, columns=2, margin=1.8)
    lines = {}
    for axes, (name, curves) in zip(every, panels.items(), strict=True):
        if diagonal:
            axes.plot([0, 1], [0, 1], color="#DDDDDD", linewidth=1)
        for method, (x, y) in curves.items():
            [lines[method]] = axes.plot(x, y, linewidth=1.5, **_line_style(method, methods))
        axes.set(title=_plain(name), xlabel=x_label, ylabel=y_label, xscale="log" if log_x else "linear")
        axes.set_ylim(0, 1.01)
    figure.legend(list(lines.values()), list(map(_plain, lines)), loc="outside right center", frameon=False)
    return figure


def diseases_figure(
    per_disease: pd.DataFrame, title: str, measure: str = "auc", size: str = "pairs", most: int = 30
) -> Figure:
    """Draw one measure for the diseases with the largest `size`, from a summary by disease."""
    largest = per_disease.sort_values(size, ascending=False, kind="stable").drop_duplicates("disease")[:most]
    diseases, methods = pd.Index(largest["disease"]), list(per_disease["method"].unique())
    figure, [axes] = _panels(1, title, 8.5, 1.6 + 0.26 * len(diseases))
    for place, method in enumerate(methods):
        part = per_disease[(per_disease["method"] == method) & per_disease["disease"].isin(diseases)]
        colour = _line_style(method, methods)["color"]
        marker = "x+|"[list(_BASELINES).index(method)] if method in _BASELINES else "osD^v"[place % 5]
        y = diseases.get_indexer(part["disease"])
        axes.plot(part[measure], y, marker, color=colour, markersize=5, label=_plain(method))
    labels = [f"{name[:45]} ({count:,})" for name, count in zip(largest["name"], largest[size], strict=True)]
    axes.set_yticks(range(len(diseases)), list(map(_plain, labels)), size=8)
    axes.set(ylim=(len(diseases) - 0.5, -0.5), xlabel=measure, ylabel=f"Disease ({size})")
    axes.grid(axis="y", color="#EEEEEE")
    _mark_chance(axes, measure)
    figure.legend(loc="outside right center", frameon=False)
    return figure


def _panels(
    count: int,
    title: str,
    width: float,
    height: float,
    share_y: bool = False,
    columns: int = _PANELS_A_ROW,
    margin: float = 1,
) -> tuple[Figure, list[Axes]]:
    columns = min(count, columns)
    rows = -(-count // columns)
    figure = Figure(figsize=(width * columns + margin, height * rows + 0.4), layout="constrained")
    figure.suptitle(_plain(title), weight="bold")
    grid = list(figure.subplots(rows, columns, sharey=share_y, squeeze=False).flat)
    for axes in grid[count:]:
        axes.remove()
    for axes in grid[:count]:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, grid[:count]


def _mark_chance(axes: Axes, measure: str) -> None:
    if measure.endswith("auc"):
        axes.axvline(0.5, color="#BBBBBB", linewidth=1, linestyle="--")


def _colour(place: int) -> str:
    return _COLOURS[place % len(_COLOURS)]


def _line_style(method: str, methods: Sequence[str]) -> dict[str, Any]:
    if method in _BASELINES:
        return {"color": _GREY, "linestyle": _BASELINES[method]}
    place = [name for name in methods if name not in _BASELINES].index(method)
    return {"color": _colour(place), "linestyle": "-" if place < len(_COLOURS) else "-."}


def _plain(text: object) -> str:
    """Keep matplotlib from reading a name as mathematics."""
    return str(text).replace("$", r"\$")
