"""The fitted model: a general part for each lncRNA, plus a part specific to the disease."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from lncgraph.analytics.hierarchy import Hierarchy
from lncgraph.analytics.integrated import affinity
from lncgraph.analytics.integrated.disease_traits import DiseaseTraits
from lncgraph.analytics.integrated.general import promise, record, standardised
from lncgraph.analytics.integrated.kinship import Kinship
from lncgraph.analytics.integrated.literature import Literature
from lncgraph.analytics.integrated.training import learn_weights
from lncgraph.analytics.integrated.traits import Traits
from lncgraph.analytics.scores import Scores

RECORD, RELATED = "papers on it in any disease", "reports for related diseases"
_DISEASES_A_BLOCK = 64


class IntegratedModel:
    """A score is the log-odds of a new report, less those of the average unstudied lncRNA."""

    def __init__(
        self, traits: Traits, disease_traits: DiseaseTraits, associations: pd.DataFrame, ontology: Hierarchy
    ) -> None:
        self._traits, self._disease_traits = traits, disease_traits
        self.lncrnas = traits.table.index
        self._literature = Literature(associations, self.lncrnas, ontology)
        with threadpool_limits(1):  # sums then come out the same on any number of cores
            self._fit()

    def _fit(self) -> None:
        traits, literature = self._traits, self._literature
        table, diseases = standardised(traits.table), list(literature.diseases)
        label_free = affinity.label_free(traits, self._disease_traits, diseases)
        self.weights = weights = learn_weights(traits, table, literature, label_free)

        kinship, papers = Kinship(literature, diseases), record(literature)
        self._usual = affinity.usual(label_free | affinity.from_labels(traits, kinship), literature.shares)
        open_pairs = literature.shares[:, None] * ~literature.known(diseases)
        related = (open_pairs * self._weighted(kinship.signals())).sum(axis=0)
        self._usual[RELATED] = literature.spread(related / np.maximum(open_pairs.sum(axis=0), 1e-12))
        slope = np.where(papers["studied"], weights["promise_studied"], weights["promise_unstudied"])
        self.general = promise(table, literature).mul(slope, axis=0)
        self.general[RECORD] = self._weighted(papers) + self._usual[RELATED]

    def scores(self, diseases: Sequence[str]) -> Scores:
        general = self.general.to_numpy().sum(axis=1).astype(np.float32)
        specific, levels = np.empty((len(diseases), len(general)), np.float32), np.empty(len(diseases))
        for first in range(0, len(diseases), _DISEASES_A_BLOCK):
            block = slice(first, first + _DISEASES_A_BLOCK)
            kinship = Kinship(self._literature, diseases[block])
            # Rounding hides the last digits, which vary with the size of the block.
            specific[block] = np.round(sum(self._specific(diseases[block], kinship).values()), 6)
            levels[block] = self._weighted(kinship.levels())

        def table(values: np.ndarray) -> pd.DataFrame:
            return pd.DataFrame(values, pd.Index(diseases, dtype="str"), self.lncrnas, copy=False)

        parts = {"general": table(np.broadcast_to(general, specific.shape)), "specific": table(specific)}
        notes = {disease: [self._note(disease)] for disease in diseases}
        return Scores(table(general + specific), notes, parts, pd.Series(levels, list(diseases)))

    def contributions(self, lncrna: str, disease: str) -> pd.DataFrame:
        """Return `evidence`, `part` and `contribution`, largest first. They add up to the score."""
        position = self.lncrnas.get_loc(lncrna)
        specific = self._specific([disease], Kinship(self._literature, [disease]))
        rows = [(name, "general", value) for name, value in self.general.iloc[position].items()]
        rows += [(name, "specific", values[0, position]) for name, values in specific.items()]
        table = pd.DataFrame(rows, columns=["evidence", "part", "contribution"])
        return table.sort_values("contribution", key=abs, ascending=False, kind="stable", ignore_index=True)

    def _weighted(self, signals: dict[str, np.ndarray]) -> np.ndarray:
        return np.sum([self.weights[name] * values for name, values in signals.items()], axis=0)

    def _specific(self, diseases: Sequence[str], kinship: Kinship) -> dict[str, np.ndarray]:
        terms = {RELATED: self._literature.spread(self._weighted(kinship.signals())) - self._usual[RELATED]}
        signals = affinity.label_free(self._traits, self._disease_traits, diseases)
        for name, values in (signals | affinity.from_labels(self._traits, kinship)).items():
            evidence = affinity.EVIDENCE[name]
            terms[evidence] = terms.get(evidence, 0) + self.weights[name] * (values - self._usual[name])
        return terms

    def _note(self, disease: str) -> str:
        known, source = (
            int(self._literature.known([disease]).sum()),
            self._disease_traits.gene_source(disease),
        )
        found = [f"its {known:,} known lncRNA{'s' * (known != 1)}"] if known else []
        if len(self._literature.studied):
            found.append("the lncRNAs of related diseases")
        if self._disease_traits.organs([disease]).any():
            found.append("the tissues that its name points to")
        if source:
            found.append(
                "its protein-coding genes" if source == disease else f"the genes of its ancestor {source}"
            )
        if not found:
            return "The graph holds nothing particular to this disease, so the score is all general."
        *others, last = found
        return f"The specific part draws on {', '.join(others)}{' and ' * bool(others)}{last}."
