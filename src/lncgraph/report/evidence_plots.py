"""Plots of expression by tissue, and of what moved a score."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lncgraph.api.evidence.tissues import Expression
from lncgraph.report.figures import BLUE, GREY, ORANGE
from lncgraph.report.verdict import telling_tissues
from lncgraph.report.wording import cut

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_TISSUES = 60
_WIDTH = 10  # inches
_LONGEST_LABEL = 30


def draw_expression(expression: Expression, symbol: str) -> "Figure":
    """Draw the lncRNA's level in each tissue, under the tissue's weight in the forests."""
    table = expression.table
    if table["importance"].isna().all():
        table = table.sort_values("level", ascending=False, kind="stable")
    kept = {*table.index[: MOST_TISSUES - 1], table["level"].idxmax()}
    table = table[table.index.isin(kept)]
    figure, axes = _tissue_axes(table, 1.9)
    telling = table.index.isin(telling_tissues(table).index) | table["organ"]
    axes.bar(range(len(table)), table["level"], color=[(ORANGE, 1 if t else 0.45) for t in telling])
    axes.set_ylabel(f"{cut(symbol, _LONGEST_LABEL)}\nlevel in {cut(expression.atlas, 20)}")
    return figure


def draw_heat_map(levels: pd.DataFrame, tissues: pd.DataFrame) -> "Figure":
    """Draw each row of a symbol-by-tissue table as a share of its highest level."""
    from matplotlib.colors import LinearSegmentedColormap

    highest = levels.max(axis=1).to_numpy()
    tissues = tissues.iloc[:MOST_TISSUES]
    shares = levels[tissues.index].to_numpy() / np.where(highest > 0, highest, 1)[:, None]
    figure, axes = _tissue_axes(tissues, 0.19 * len(levels) + 0.2)
    axes.pcolormesh(
        np.arange(len(tissues) + 1) - 0.5,
        np.arange(len(levels) + 1) - 0.5,
        shares,
        cmap=LinearSegmentedColormap.from_list("level", ["#F7F7F7", "#F5B98A", "#B84A00"]),
        vmin=0,
        vmax=1,
        edgecolors="white",
        linewidth=0.4,
    )
    axes.invert_yaxis()
    axes.set_yticks(range(len(levels)), [cut(symbol, _LONGEST_LABEL) for symbol in levels.index], size=8)
    peaks = axes.secondary_yaxis("right")
    peaks.set_yticks(
        range(len(levels)), [f"{level:,.0f}" if level >= 100 else f"{level:.2g}" for level in highest], size=8
    )
    peaks.set_ylabel("Highest level")
    for each in (axes, peaks):
        each.spines[:].set_visible(False)
        each.tick_params(length=0)
    return figure


def draw_contributions(contributions: pd.DataFrame) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(_WIDTH * 0.8, 0.23 * len(contributions) + 0.9), layout="constrained")
    axes = figure.subplots()
    table = contributions.sort_values(["part", "contribution"], ascending=[True, False], ignore_index=True)
    for part, colour, label in (
        ("general", BLUE, "For any disease"),
        ("specific", ORANGE, "For this disease"),
    ):
        rows = table[table["part"] == part]
        axes.barh(rows.index, rows["contribution"], color=colour, label=label, height=0.7)
    axes.set_yticks(table.index, table["evidence"])
    axes.set(ylim=(len(table) - 0.4, -0.6), xlabel="Contribution to the integrated score, in log-odds")
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return figure


def _tissue_axes(tissues: pd.DataFrame, height: float) -> tuple["Figure", "Axes"]:
    """Return axes with the tissues along the bottom, and their importances above where there are forests."""
    from matplotlib.figure import Figure

    labels = [cut(name, _LONGEST_LABEL) for name in tissues.index]
    heights = [0.8, height] if tissues["importance"].notna().any() else [height]
    size = (min(_WIDTH, 3.5 + 0.3 * len(labels)), sum(heights) + 0.4 + 0.05 * max(map(len, labels)))
    figure = Figure(figsize=size, layout="constrained")
    *above, axes = figure.subplots(len(heights), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    for weights in above:
        colours = [BLUE if fold > 1 else GREY for fold in tissues["genes_fold"]]
        weights.bar(range(len(labels)), 100 * tissues["importance"], color=colours)
        weights.set_ylabel("Weight in\nDislncRF, %")
        weights.tick_params(axis="x", length=0)
    axes.set_xticks(range(len(labels)), labels, rotation=55, ha="right", rotation_mode="anchor", size=7.5)
    axes.set_xlim(-0.6, len(labels) - 0.4)
    return figure, axes
