"""The evidence for one prediction."""

import os

import pandas as pd

from lncgraph.api.session import Session
from lncgraph.errors import InputError

_LEAST_ON_A_PAGE = 8


class Explaining(Session):
    def explain(
        self,
        lncrna: str,
        disease: str,
        *,
        top: int = 3,
        html: str | os.PathLike[str] | None = None,
        atlas: str | None = None,
        tune: bool | None = None,
        random_seed: int | None = None,
    ) -> pd.DataFrame:
        """Return the evidence for a lncRNA in a disease, one finding a row, each put into words in `detail`.

        `section` is summary, rank, moved, literature, path, similar, nearby or tissue. `top` limits the rows
        of each; 0 gives all. `html` also writes a self-contained page. `atlas`, `tune` and `random_seed` are
        as for `rank`, whose ranks these are.
        """
        from lncgraph.api.evidence.pair import DiseaseEvidence, PairEvidence
        from lncgraph.report.explanation import explanation_sections
        from lncgraph.report.findings import findings_table
        from lncgraph.report.page import page_path, write_page

        if top < 0:
            raise InputError(f"--top is {top}. Give a number of rows, or 0 for all.")
        page = None if html is None else page_path(html)
        on_page = max(top, _LEAST_ON_A_PAGE) if top else None
        with self.reading() as view:
            gene, doid = view.gene_names.find(lncrna, "lncrna"), view.disease_names.find(disease)
            about = DiseaseEvidence(view, doid, atlas=atlas, tune=tune, random_seed=random_seed)
            pair = PairEvidence(about, gene, on_page)
            table = findings_table(explanation_sections(pair, top or None))
            if page:
                from lncgraph.report.explanation_page import explanation_page

                write_page(page, explanation_page(pair, on_page))
        notes = [f"Wrote {page}."] if page else []
        table.attrs.update(
            lncrna=gene, symbol=pair.symbol, disease=doid, disease_name=about.name, notes=notes
        )
        return table
