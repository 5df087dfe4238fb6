"""The ceRNA edges: Cypher counts the shared miRNAs and writes the edges, scipy tests them."""

from dataclasses import replace

import pandas as pd

from lncgraph.api.results import with_notes
from lncgraph.api.runs import CERNA_DEFAULTS, CERNA_KINDS, Settings, current_cerna, new_run, run_steps
from lncgraph.api.session import Session
from lncgraph.api.view import View
from lncgraph.cypher import query
from lncgraph.errors import InputError
from lncgraph.graph import schema, shared_mirnas


class Deriving(Session):
    def derive(
        self,
        *,
        max_q: float = CERNA_DEFAULTS["max_q"],
        min_shared: int = CERNA_DEFAULTS["min_shared"],
        covered_mirnas: bool = CERNA_DEFAULTS["covered_mirnas"],
    ) -> pd.DataFrame:
        """Write a COMPETES_WITH edge for each pair that shares more miRNAs than chance allows.

        `min_shared` applies after the correction. `covered_mirnas` counts only the miRNAs that target both
        a lncRNA and a protein-coding gene, which is much stricter. Returns the numbers of edges and ends.
        """
        if not 0 < max_q <= 1:
            raise InputError(f"--max-q is {max_q}. Give a value above 0 and at most 1.")
        if min_shared < 1:
            raise InputError(f"--min-shared is {min_shared}. Give 1 or more.")
        settings = {"max_q": float(max_q), "min_shared": min_shared, "covered_mirnas": covered_mirnas}
        with self.writing() as view:
            changed = self._derive(view, settings)
            summary = pd.DataFrame([row.data() for row in view.database.read(query("derive/summary"))])
        note = 'Next, run "lncgraph score".' if changed else "The ceRNA edges were already up to date."
        return with_notes(summary, [note])

    def _derive(self, view: View, settings: Settings) -> bool:
        for kind in CERNA_KINDS:
            view.require(kind)
        run, current = new_run(view.state, "cerna", settings), current_cerna(view.state)
        if current and current.id == run.id:
            return False
        from lncgraph.analytics.cerna import significant_pairs

        covered = settings["covered_mirnas"]
        lncrnas = shared_mirnas.count_targeting(view.database, "LncRNA", covered=covered)
        genes = shared_mirnas.count_targeting(view.database, "ProteinCoding", covered=covered)
        pairs = significant_pairs(
            shared_mirnas.count_shared(view.database, lncrnas, genes),
            lncrnas,
            genes,
            shared_mirnas.count_mirnas(view.database, covered=covered),
            settings["max_q"],
            settings["min_shared"],
        )
        others = tuple(other for other in view.state.runs if other.method != "cerna")
        after = replace(view.state, runs=(*others, replace(run, lncrnas=pairs["lncrna"].nunique())))
        change = self.store.begin(view.state)
        edges = change.edges(
            schema.COMPETES_WITH, {}, pairs.rename(columns={"lncrna": "start", "gene": "end"})
        )
        self.store.commit(change, [*run_steps(change, after), edges], f"Writing {len(pairs):,} ceRNA edges")
        return True
