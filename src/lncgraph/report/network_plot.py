"""The evidence network: lncRNAs on the left, the disease on the right, and the chains between them."""

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lncgraph.api.evidence.literature import Relation
from lncgraph.api.evidence.pair import PairEvidence
from lncgraph.report.figures import BLUE, GREEN, GREY, INK, ORANGE, PURPLE
from lncgraph.report.graph_findings import short_mirna
from lncgraph.report.links import link
from lncgraph.report.verdict import distance
from lncgraph.report.wording import counted, cut

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLOURS = {"lncRNA": ORANGE, "miRNA": GREEN, "disease gene": BLUE, "disease": PURPLE}
_WIDTH, _ROW, _BOX = 10.0, 0.29, 0.22  # inches
_COLUMNS = ((0.05, 1.45), (2.55, 3.85), (4.95, 7.15), (8.25, 9.95))  # each one's left and right
_LETTERS_AN_INCH = 14.5


class Node(NamedTuple):
    label: str
    kind: str | None  # None for words that describe a link
    id: str


class Chain(NamedTuple):
    nodes: tuple[Node, Node, Node, Node]
    weight: float  # up to 1


def evidence_chains(pair: PairEvidence, *, genes: int, mirnas: int, others: int) -> list[Chain]:
    """Return the best `genes` with `mirnas` each, and up to `others` of each further kind of evidence."""
    start, end = Node(pair.symbol, "lncRNA", pair.id), Node(pair.disease.name, "disease", pair.disease.id)

    def described(words: str, target: Node, weight: float = 0.2) -> Chain:
        return Chain((start, Node(words, None, f"{pair.id} {target.id}"), target, end), weight)

    near = [report for report in pair.reports if report.relation <= Relation.RELATED and not report.screen]
    chains = [
        described(
            counted(len(report.pmids), "paper") if report.pmids else "reported in",
            Node(report.name, "disease", report.disease),
            1 if report.relation <= Relation.SUBTYPE else 0.2,
        )
        for report in near[:others]
    ]
    for path in pair.paths.best[:genes]:
        gene, weight = Node(path.symbol, "disease gene", path.gene), path.share / pair.paths.best[0].share
        chains += [
            Chain((start, Node(short_mirna(name), "miRNA", name), gene, end), 0.6 * weight)
            for name in path.mirnas[:mirnas]
        ]
    for near_gene in [gene for gene in pair.neighbours if gene.disease][:others]:
        words = f"{distance(near_gene)} from" if near_gene.distance else "overlaps"
        chains.append(described(words, Node(near_gene.symbol, "disease gene", near_gene.gene)))
    if others > 1:
        chains += [described("resembles", Node(s.symbol, "lncRNA", s.lncrna)) for s in pair.similar[:others]]
    return chains


def draw_network(chains: Sequence[Chain]) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch, PathPatch
    from matplotlib.path import Path

    rows = _rows(chains)
    depth = max(max(column.values()) for column in rows)
    height = (depth + 3.2) * _ROW
    figure = Figure(figsize=(_WIDTH, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(depth + 2.2, -1))
    axes.set_axis_off()

    edges: dict[tuple[int, Node, Node], float] = {}
    for chain in chains:
        for step in range(3):
            edge = (step, chain.nodes[step], chain.nodes[step + 1])
            edges[edge] = max(chain.weight, edges.get(edge, 0))
    for (step, left, right), weight in edges.items():
        x0, x1, y0, y1 = _COLUMNS[step][1], _COLUMNS[step + 1][0], rows[step][left], rows[step + 1][right]
        middle = (x0 + x1) / 2
        curve = Path([(x0, y0), (middle, y0), (middle, y1), (x1, y1)], [Path.MOVETO, *[Path.CURVE4] * 3])
        dashes = "-" if left.kind and right.kind else (0, (3, 2))
        axes.add_patch(
            PathPatch(curve, fill=False, color=GREY, linewidth=0.7 + 1.6 * weight, linestyle=dashes)
        )
    for place, column in enumerate(rows):
        for node, row in column.items():
            _draw_node(axes, node, place, row)

    kinds = {node.kind for column in rows for node in column}
    keys = [
        Patch(facecolor=(c, 0.16), edgecolor=c, label=kind) for kind, c in _COLOURS.items() if kind in kinds
    ]
    figure.legend(handles=keys, loc="lower center", ncols=len(keys), frameon=False, borderaxespad=0)
    return figure


def _rows(chains: Sequence[Chain]) -> list[dict[Node, float]]:
    """Give the links a row each, and put every other node level with the middle of its links."""
    links = {node: float(row) for row, node in enumerate(dict.fromkeys(chain.nodes[1] for chain in chains))}
    columns = []
    for place in range(4):
        wanted: dict[Node, list[float]] = {}
        for chain in chains:
            wanted.setdefault(chain.nodes[place], []).append(links[chain.nodes[1]])
        # The lncRNAs keep their order.
        levels = {node: float(np.median(found)) for node, found in wanted.items()}
        column, last = {}, -1.0
        for node in levels if place == 0 else sorted(levels, key=levels.__getitem__):
            column[node] = last = max(levels[node], last + 1)
        columns.append(column)
    return columns


def _draw_node(axes: "Axes", node: Node, place: int, row: float) -> None:
    from matplotlib.patches import FancyBboxPatch

    left, right = _COLUMNS[place]
    letters = int((right - left) * _LETTERS_AN_INCH)
    lines = (
        wrap(node.label, letters - 3, max_lines=3, placeholder="…")
        if place == 3
        else [cut(node.label, letters)]
    )
    if node.kind:
        colour, tall = _COLOURS[node.kind], (_BOX + 0.15 * (len(lines) - 1)) / _ROW
        box = FancyBboxPatch((left, row - tall / 2), right - left, tall, "round,pad=0,rounding_size=0.07")
        box.set(facecolor=(colour, 0.16), edgecolor=colour, linewidth=0.9, mutation_aspect=1 / _ROW)
        axes.add_patch(box)
    axes.text(
        (left + right) / 2,
        row,
        "\n".join(lines),
        ha="center",
        va="center_baseline" if len(lines) == 1 else "center",
        size=8.5,
        color=INK,
        style="normal" if node.kind else "italic",
        weight="bold" if place in (0, 3) else "normal",
        url=link(node.id),
    )
