"""Kaplan-Meier curves with numbers at risk."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lncgraph.analytics.survival import Curve
from lncgraph.errors import InputError
from lncgraph.report.figures import BLUE, ORANGE

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_GENES = 20
_FORMATS = (".png", ".svg", ".pdf")
_COLOURS = {"high": ORANGE, "low": BLUE}
_PANEL_WIDTH, _PANEL_HEIGHT = 4.2, 3.7  # inches
_AXES_IN_PANEL = (0.17, 0.30, 0.77, 0.55)  # left, bottom, width, height
_DAYS_A_YEAR = 365.25


@dataclass(frozen=True)
class Panel:
    title: str
    curves: dict[str, Curve]  # "high" and "low"
    test: pd.Series  # the gene's row of the survival table
    time_label: str
    survival_label: str


def picture_path(given: str | Path) -> Path:
    path = Path(given).expanduser()
    if path.suffix.lower() not in _FORMATS:
        raise InputError(
            f'--plot writes a picture, and was given "{path}". End the name with .png, .svg or .pdf.'
        )
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} for --plot to write in. Make it first.")
    return path


def save_picture(panels: list[Panel], path: Path) -> None:
    draw(panels, columns=4).savefig(path, dpi=150)


def draw(panels: list[Panel], columns: int) -> "Figure":
    from matplotlib.figure import Figure

    columns = min(columns, len(panels))
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(_PANEL_WIDTH * columns, _PANEL_HEIGHT * rows))
    left, bottom, width, height = _AXES_IN_PANEL
    for place, panel in enumerate(panels):
        row, column = divmod(place, columns)
        box = ((column + left) / columns, (rows - 1 - row + bottom) / rows, width / columns, height / rows)
        _draw_panel(figure.add_axes(box), panel)
    return figure


def _draw_panel(axes: "Axes", panel: Panel) -> None:
    from matplotlib.ticker import MaxNLocator

    def write(x: float, y: float, text: str, size: float = 9, **style: Any) -> None:
        axes.text(x, y, text, transform=axes.transAxes, size=size, parse_math=False, **style)

    write(0, 1.13, panel.title, size=11, weight="bold")
    write(0, 1.04, _summary(panel.test), size=8.5)

    longest = max(curve.time[-1] for curve in panel.curves.values())
    in_years = panel.time_label == "days" and longest > 2 * _DAYS_A_YEAR
    per_unit = _DAYS_A_YEAR if in_years else 1
    end = 1.02 * longest / per_unit
    ticks = np.array(MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(0, end))
    ticks = ticks[ticks <= end]
    axes.set(xlim=(0, end), ylim=(0, 1.03), xticks=ticks, yticks=[0, 0.25, 0.5, 0.75, 1])
    axes.set_xlabel("Years" if in_years else _sentence(panel.time_label), size=9, parse_math=False)
    axes.set_ylabel(_sentence(panel.survival_label), size=9)
    axes.tick_params(labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)

    write(-0.07, -0.28, "At risk", ha="right")
    for place, (group, curve) in enumerate(panel.curves.items()):
        time, colour, line = curve.time / per_unit, _COLOURS[group], -0.37 - 0.09 * place
        axes.step(time, curve.survival, where="post", color=colour, linewidth=1.4, label=_sentence(group))
        axes.plot(time[curve.censored], curve.survival[curve.censored], "|", color=colour, ms=4, mew=0.6)
        write(-0.07, line, _sentence(group), color=colour, ha="right")
        for tick, count in zip(ticks, curve.at_risk_at(ticks * per_unit), strict=True):
            write(tick / end, line, str(count), color=colour, ha="center")
    ends_high = min(curve.survival[-1] for curve in panel.curves.values()) > 0.4
    axes.legend(loc="lower left" if ends_high else "upper right", frameon=False, fontsize=9)


def _summary(test: pd.Series) -> str:
    cox = f"HR {test['hazard_ratio']:.3g} ({test['ci_low']:.3g}–{test['ci_high']:.3g}), p {test['p']:.2g}"
    return cox if pd.isna(test["logrank_p"]) else f"{cox}; log-rank p {test['logrank_p']:.2g}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
