"""The example's tissue atlases: two noisy measurements of one set of profiles."""

from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.demo.text import write
from lncgraph.demo.world import NO_MODULE, TISSUES, World


def draw_profiles(world: World, rng: np.random.Generator) -> np.ndarray:
    """Return log₂ levels, genes by tissues. A module is high in its disease's tissue, less so in another."""
    genes = world.genes
    module = genes["module"].to_numpy()
    planted = module != NO_MODULE
    count, tissues = len(genes), len(TISSUES)
    typical = np.select([genes["hub"], genes.index >= len(world.lncrnas), planted], [6.0, 2.0, 1.0], 0.0)
    levels = rng.normal(typical, 1.2)[:, None] + rng.normal(0, 0.6, (count, tissues))

    main = np.where(planted, module % tissues, rng.integers(tissues, size=count))
    second = (main + np.where(planted, 7 + module // tissues, rng.integers(1, tissues, count))) % tissues
    # A third of the other genes are specific to tissues of their own.
    height = rng.uniform(1.5, 4.5, count) * (planted | (rng.random(count) < 1 / 3))
    levels[np.arange(count), main] += height
    levels[np.arange(count), second] += height / 2
    return levels


def write_gct(path: Path, world: World, profiles: np.ndarray, rng: np.random.Generator) -> None:
    rows = _measure(world, profiles, 0.05, rng)
    header = f"#1.2\n{len(rows)}\t{len(TISSUES)}\nName\tDescription\t" + "\t".join(TISSUES).title() + "\n"
    write(path, header, "{id}.1\t{symbol}" + _cells(TISSUES), rows)


def write_plain_atlas(path: Path, world: World, profiles: np.ndarray, rng: np.random.Generator) -> None:
    tissues = TISSUES[:16]
    header = "gene_id\t" + "\t".join(tissues) + "\n"
    write(path, header, "{id}" + _cells(tissues), _measure(world, profiles, 0.15, rng))


def _measure(world: World, profiles: np.ndarray, missed: float, rng: np.random.Generator) -> pd.DataFrame:
    """Add noise, and leave out a share of the lncRNAs that belong to no disease."""
    genes = world.genes
    levels = np.exp2(profiles + rng.normal(0, 0.4, profiles.shape)).round(2)
    ordinary = (genes.index < len(world.lncrnas)) & (genes["module"] == NO_MODULE) & ~genes["hub"]
    measured = ~ordinary | (rng.random(len(genes)) >= missed)
    return genes.join(pd.DataFrame(levels, columns=TISSUES))[measured]


def _cells(tissues: tuple[str, ...]) -> str:
    return "".join(f"\t{{{tissue}}}" for tissue in tissues) + "\n"
