"""The papers' protocols. Each returns a row for every method, with the baselines last.

All take `by`, "disease" or "group" (cancer or other), to split the rows, and `plots`, a folder to draw into.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from lncgraph.api.evaluation_inputs import Names, PathLike, breakdown, pair_table, plot_folder
from lncgraph.api.session import Session
from lncgraph.errors import InputError

if TYPE_CHECKING:
    from lncgraph.api.protocols.trial import Trial

DEFAULT_SAMPLE = 30


class Evaluating(Session):
    def evaluate_loocv(
        self,
        file: PathLike | None = None,
        *,
        method: Names = None,
        similarity: bool = False,
        columns: Mapping[str, str] | None = None,
        atlas: str | None = None,
        by: str | None = None,
        plots: PathLike | None = None,
        random_seed: int = 0,
    ) -> pd.DataFrame:
        """Hide each known pair in turn, and rank its lncRNA among 99 decoys, as the DisLncPri paper does.

        The pairs of `file` replace the graph's, as seeds too. `similarity` tests instead whether a disease's
        lncRNAs are more alike than random ones.
        """
        from lncgraph.api.protocols.loocv import alike_within_diseases, leave_one_out

        if columns and file is None:
            raise InputError("--column applies to a file of pairs. Name one after loocv.")
        if similarity and (method or atlas):
            raise InputError("--similarity tests DisLncPri's contexts. Leave out --method and --atlas.")
        with self._trial(by, plots, random_seed) as trial:
            pairs = None if file is None else pair_table(trial.view, file, columns)
            if similarity:
                return alike_within_diseases(trial, pairs)
            return leave_one_out(trial, pairs, method, atlas)

    def evaluate_gold(
        self,
        file: PathLike,
        *,
        method: Names = None,
        atlas: Names = None,
        all_diseases: bool = False,
        ranks: bool = False,
        columns: Mapping[str, str] | None = None,
        tune: bool = False,
        by: str | None = None,
        plots: PathLike | None = None,
        random_seed: int = 0,
    ) -> pd.DataFrame:
        """Tell a file's pairs from random ones, on each atlas, as in the DislncRF paper's Table 2.

        `all_diseases` includes those without forests of their own. `ranks` returns instead where each pair
        ranks in the genome.
        """
        from lncgraph.api.protocols.gold import against_random, in_the_genome

        if ranks and (by or plots):
            raise InputError("--ranks lists every pair. Leave out --by and --plots.")
        with self._trial(by, plots, random_seed, tune) as trial:
            pairs = pair_table(trial.view, file, columns)
            if ranks:
                return in_the_genome(trial, pairs, method, atlas)
            return against_random(trial, pairs, method, atlas, all_diseases)

    def evaluate_coding(
        self,
        *,
        method: Names = None,
        atlas: Names = None,
        sample: int = DEFAULT_SAMPLE,
        leaky: bool = False,
        tune: bool = False,
        by: str | None = None,
        plots: PathLike | None = None,
        random_seed: int = 0,
    ) -> pd.DataFrame:
        """Classify held-out protein-coding genes, on each atlas, as in the DislncRF paper's Table 1.

        `sample` is how many diseases to test, or 0 for all. `leaky` adds the authors' flawed split.
        """
        from lncgraph.api.protocols.coding import on_coding_genes

        with self._trial(by, plots, random_seed, tune) as trial:
            return on_coding_genes(trial, method, atlas, sample, leaky)

    def evaluate_tissues(
        self,
        file: PathLike,
        *,
        atlas: Names = None,
        columns: Mapping[str, str] | None = None,
        tune: bool = False,
        by: str | None = None,
        plots: PathLike | None = None,
        random_seed: int = 0,
    ) -> pd.DataFrame:
        """Compare the forests' tissue importances with known links: by `pearson` if scored, else by `auc`."""
        from lncgraph.api.protocols.tissues import against_known_tissues

        with self._trial(by, plots, random_seed, tune) as trial:
            return against_known_tissues(trial, Path(file).expanduser(), atlas, columns)

    @contextmanager
    def _trial(
        self, by: str | None, plots: PathLike | None, seed: int, tune: bool = False
    ) -> Iterator["Trial"]:
        from lncgraph.api.protocols.trial import Trial

        by = breakdown(by)
        with self.reading() as view:
            yield Trial(view, by, plot_folder(plots), seed, tune)
