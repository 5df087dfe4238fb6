"""Who is who in the example: its genes, its diseases, and the module that each planted disease owns."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.demo.text import numbered

TISSUES = (
    *("liver", "heart", "lung", "brain", "kidney", "muscle", "colon", "skin", "breast", "thyroid"),
    *("prostate", "spleen", "stomach", "nerve", "pancreas", "artery", "ovary", "adipose", "bladder"),
    *("pituitary", "testis", "retina", "uterus", "adrenal"),
)
MODULE_GENES = 60
MODULE_LNCRNAS = 14
KNOWN_LNCRNAS = 9  # the first of a module's lncRNAs
UNSTUDIED_MODULE = 5  # its disease has no known lncRNA
NO_MODULE = -1
_REFERENCE_SIZE = 13_860  # the lncRNAs of GENCODE 19


@dataclass(frozen=True)
class World:
    """Both gene tables have `id`, `symbol`, `entrez`, `module` (or NO_MODULE) and `hub`."""

    lncrnas: pd.DataFrame  # also `known`
    coding: pd.DataFrame  # also `uniprot`
    mirnas: pd.DataFrame  # `accession`, `mirna`, `number`
    modules: int
    density: float  # edges relative to today's public data

    @property
    def genes(self) -> pd.DataFrame:
        return pd.concat([self.lncrnas, self.coding], ignore_index=True, join="inner")

    def members(self) -> np.ndarray:
        """Return the rows of `coding` in each module, one module a row."""
        order = np.argsort(self.coding["module"].to_numpy(), kind="stable")
        return order[-self.modules * MODULE_GENES :].reshape(self.modules, MODULE_GENES)


def invent(size: int, rng: np.random.Generator) -> World:
    """Only the lncRNAs grow without bound; everything else stops near the human genome's counts."""
    modules = int(np.clip(size // 50, 6, 300))

    # Roles are dealt out at random, so that neither a name nor a position gives one away.
    role = rng.permutation(size)
    lncrnas = _genes("DEMO-LNC", 9_100_000, role, modules, MODULE_LNCRNAS)
    planted = lncrnas["module"] != NO_MODULE
    lncrnas["known"] = (
        planted & (role % MODULE_LNCRNAS < KNOWN_LNCRNAS) & (lncrnas["module"] != UNSTUDIED_MODULE)
    )
    lncrnas["hub"] = role >= size - max(5, size // 100)

    count = int(np.clip(size * 3 // 2, 1_200, 20_000))
    coding = _genes("DEMO-PC", 9_000_000, rng.permutation(count), modules, MODULE_GENES)
    thousands, rest = np.divmod(np.arange(count), 1000)
    coding["uniprot"] = numbered("Z9Z", thousands, 3) + numbered("Z", rest, 3)

    number = 90_001 + np.arange(np.clip(size // 5, 300, 2_650))
    mirnas = pd.DataFrame(
        {
            "accession": numbered("MIMAT90", number),
            "mirna": numbered("hsa-miR-", number) + "-5p",
            "number": number,
        }
    )
    return World(lncrnas, coding, mirnas, modules, density=min((size / _REFERENCE_SIZE) ** 2.5, 10))


def _genes(prefix: str, first_id: int, role: np.ndarray, modules: int, per_module: int) -> pd.DataFrame:
    number = np.arange(1, len(role) + 1)
    return pd.DataFrame(
        {
            "id": numbered("ENSG", first_id + number, 11),
            "symbol": numbered(prefix, number),
            "entrez": 900_000_000 + first_id + number,
            "module": np.where(role < modules * per_module, role // per_module, NO_MODULE),
            "hub": False,
        }
    )


def uneven(count: int, spread: float, rng: np.random.Generator) -> np.ndarray:
    """Return heavy-tailed weights whose mean is one."""
    weights = rng.lognormal(0, spread, count)
    return weights / weights.mean()


def distinct_pairs(*parts: tuple[np.ndarray, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Pool lists of pairs of row numbers, sorted and without repeats."""
    keys = np.sort(np.concatenate([left.astype(np.int64) << 32 | right for left, right in parts]))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys & 0xFFFFFFFF
