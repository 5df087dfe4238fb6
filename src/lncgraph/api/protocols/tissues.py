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
        links = file.by_tissue(features.atlas.columns.tolist())
        diseases = tissues.testable_diseases(links, features.modelled_diseases)
        notes.append(_coverage(name, links, len(diseases)))
        if diseases:
            shares = tissue_features(features.atlas)[:, :-1]
            forests, genes = features.forests(diseases), features.training_genes
            found = tissues.agreement(links, file.scored, forests, genes, shares, features.ontology)
            results.append(found.assign(atlas=name))
    if not results:
        raise MissingDataError(
            f"No disease can be tested: that takes forests of its own and a link to a tissue. {' '.join(notes)}"
        )
    return trial.report("tissues", pd.concat(results), "atlas", tissues.tissue_measures, notes, size="links")


def _coverage(atlas: str, links: pd.DataFrame, tested: int) -> str:
    unnamed = links.columns[(links == 0).all()]
    note = (
        f"{atlas}: {len(links):,} diseases are linked to {links.shape[1] - len(unnamed)} of its "
        f"{links.shape[1]} tissues, and {tested:,} can be tested."
    )
    shown = "; ".join(unnamed[:10]) + ("; ..." if len(unnamed) > 10 else ".")
    return f"{note} Never linked: {shown}" if len(unnamed) else note
