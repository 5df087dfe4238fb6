"""`evaluate tissues`."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from lncgraph.analytics.evaluation import tissues
from lncgraph.analytics.expression import tissue_features
from lncgraph.api.evaluation_inputs import Names
from lncgraph.api.protocols.trial import Trial, with_forests
from lncgraph.errors import MissingDataError
from lncgraph.loaders.tissue_links import read_tissue_links


def against_known_tissues(
    trial: Trial, path: Path, atlas: Names, columns: Mapping[str, str] | None
) -> pd.DataFrame:
    notes: list[str] = []
    by_atlas = with_forests(trial.by_atlas(atlas), notes)
    every_tissue = [tissue for features in by_atlas.values() for tissue in features.atlas.columns]
    file = read_tissue_links(path, trial.view.disease_names, every_tissue, columns)
    notes = [*file.notes, *notes]
    results = []
    for name, features in by_atlas.items():
        every = features.atlas.columns
        links = tissues.named_tissues(file.by_tissue(every.tolist()))
        diseases = tissues.testable_diseases(links, features.modelled_diseases)
        notes.append(_coverage(name, links, every, len(diseases)))
        if diseases:
            shares = pd.DataFrame(tissue_features(features.atlas)[:, :-1], columns=every)
            forests, genes = features.forests(diseases), features.training_genes
            found = tissues.agreement(links, file.scored, forests, genes, shares, features.ontology)
            results.append(found.assign(atlas=name))
    if not results:
        raise MissingDataError(
            " ".join(["No disease can be tested: that takes its own forests and a link to a tissue.", *notes])
        )
    return trial.report("tissues", pd.concat(results), "atlas", tissues.tissue_measures, notes, size="links")


def _coverage(atlas: str, links: pd.DataFrame, every: pd.Index, tested: int) -> str:
    note = (
        f"{atlas}: {len(links):,} diseases are linked to {(links != 0).any().sum()} of its "
        f"{len(every)} tissues, and {tested:,} can be tested."
    )
    unnamed = every.difference(links.columns)
    return f"{note} Never linked, so left out: {'; '.join(unnamed)}." if len(unnamed) else note
