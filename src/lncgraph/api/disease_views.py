"""The scores seen from other sides: a lncRNA's diseases, and a disease's tissues."""

import numpy as np
import pandas as pd

from lncgraph.analytics.dislncrf import model_for, model_note
from lncgraph.analytics.methods import method_name
from lncgraph.analytics.scores import shared_ranks
from lncgraph.api.features import GraphFeatures
from lncgraph.api.ranking import DEFAULT_TOP
from lncgraph.api.results import first_rows, with_notes
from lncgraph.api.runs import Settings, find_atlas, forest_settings, last_settings, run_fingerprint
from lncgraph.api.scored import scores_for
from lncgraph.api.session import Session
from lncgraph.api.view import View
from lncgraph.errors import MissingDataError


class DiseaseViews(Session):
    def diseases(
        self, lncrna: str, *, method: str | None = None, top: int = DEFAULT_TOP, include_known: bool = False
    ) -> pd.DataFrame:
        """Rank, for a lncRNA, the diseases that have a known lncRNA or forests of their own.

        `lncrna_rank` is the lncRNA's place among that disease's new candidates.
        """
        method = method_name(method)
        with self.reading() as view:
            gene = view.gene_names.find(lncrna, "lncrna")
            settings = forest_settings(view.state, last_settings(view.state, method))
            digest = run_fingerprint(view.state, method, settings)
            ids, columns = view.remember("by-lncrna", digest, lambda: _by_lncrna(view, method, settings))
            about = view.lncrnas.loc[gene]
            position = view.lncrnas.index.get_loc(gene)
            table = pd.DataFrame({"id": ids, "name": view.disease_titles[ids].to_numpy()})
            table = table.assign(**{name: values[position] for name, values in columns.items()})
            table["known"] = np.array([gene in view.known.get(disease, ()) for disease in ids], dtype=bool)
        if table["score"].isna().all():
            raise MissingDataError(
                f"{method} has no score for {about['symbol']}, whose evidence is: {about['evidence']}."
            )
        shown = (include_known | ~table["known"]).to_numpy()
        table.insert(0, "rank", shared_ranks(table["score"].to_numpy(), shown))
        notes = [f"{about['symbol']} ({gene}): {shown.sum():,} diseases ranked by {method}."]
        if not shown.all():
            notes.append(
                f"Known for this lncRNA and left out: {(~shown).sum():,}. --include-known shows them."
            )
        return with_notes(first_rows(table[shown].sort_values("rank", kind="stable"), top), notes)

    def tissues(
        self,
        disease: str,
        *,
        atlas: str | None = None,
        top: int = 0,
        tune: bool | None = None,
        random_seed: int | None = None,
    ) -> pd.DataFrame:
        """Return how much each tissue helped DislncRF's forests to tell the disease's genes from others."""
        with self.reading() as view:
            doid = view.disease_names.find(disease)
            earlier = last_settings(view.state, "dislncrf", doid)
            settings = forest_settings(view.state, earlier, atlas=atlas, tune=tune, random_seed=random_seed)
            atlas = find_atlas(view.state, settings["atlas"]).name
            features = GraphFeatures(view, settings)
            title, note = f"{view.disease_titles[doid]} ({doid})", model_note(features, doid)
            model = model_for(features, doid)
            if model is None:
                raise MissingDataError(f"{title} has no tissue importances. {note}")
            importances = features.forests([model])[model].importances.sort_values(
                ascending=False, kind="stable"
            )
        values = importances.to_numpy()
        ranks = shared_ranks(values, np.ones(len(values), bool))
        table = pd.DataFrame(
            {"rank": ranks, "tissue": importances.index, "atlas": atlas, "importance": values}
        )
        rest = f"The rest of the importance, {1 - values.sum():.3f}, belongs to total expression."
        return with_notes(first_rows(table, top), [f"{title}: {note}", rest])


def _by_lncrna(view: View, method: str, settings: Settings) -> tuple[pd.Index, dict[str, np.ndarray]]:
    """Return the diseases, and lncRNA-by-disease arrays of the scores, their parts and the ranks."""
    digest = run_fingerprint(view.state, method, settings)
    whole = [run for run in view.state.runs if run.fingerprint == digest and run.complete and not run.stale]
    if whole and sum(run.method == method for run in view.state.runs) == 1:
        diseases = whole[0].diseases
    else:
        diseases = sorted({*view.known, *GraphFeatures(view, settings).modelled_diseases})
    scores = scores_for(view, method, settings, diseases)
    values, lncrnas = scores.values.to_numpy(), scores.values.columns
    ranks = np.empty(values.shape, np.int32)
    for row, disease in enumerate(scores.values.index):
        ranks[row] = shared_ranks(values[row], ~lncrnas.isin(list(view.known.get(disease, ()))))
    parts = {name: part.to_numpy().T for name, part in scores.parts.items()}
    return scores.values.index, {"score": values.T, **parts, "lncrna_rank": ranks.T}
