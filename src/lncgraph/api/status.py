"""What the graph holds, what is stale, and what each method covers."""

import json
from collections.abc import Sequence

import pandas as pd

from lncgraph.analytics.methods import METHODS
from lncgraph.api.results import with_notes
from lncgraph.api.runs import can_derive, input_kinds, is_current
from lncgraph.api.session import Session
from lncgraph.graph.state import Source, State

_COUNTS = ["name", "kind", "layout", "read", "loaded", "filtered", "unmatched"]
_DETAILS = ["filter_reasons", "file", "sha256", "url", "licence", "options", "loaded_at"]


class Status(Session):
    def status(self, *, details: bool = False) -> pd.DataFrame:
        """Return each source's rows read, loaded, filtered and unmatched. The notes say what is stale.

        `details` adds why rows were filtered, and each file's checksum, address and licence.
        """
        state = self._state()
        notes = run_notes(state) if state.sources else ['The graph is empty. Run "lncgraph build".']
        return with_notes(source_table(state.sources, details), notes)

    def runs(self) -> pd.DataFrame:
        """Return what has been derived and scored, with which settings, and whether it is stale."""
        state = self._state()
        rows = [
            (r.id, r.method, not is_current(state, r), len(r.diseases), r.lncrnas, r.settings, r.created_at)
            for r in state.runs
        ]
        return pd.DataFrame(
            rows, columns=["id", "method", "stale", "diseases", "lncrnas", "settings", "created_at"]
        )

    def coverage(self) -> pd.DataFrame:
        """Return how many diseases and lncRNAs each method has scored, and the kinds of source it lacks."""
        return coverage_table(self._state())

    def _state(self) -> State:
        if self.never_started:
            return State()
        with self.reading(allow_empty=True) as view:
            return view.state


def source_table(sources: Sequence[Source], details: bool = False) -> pd.DataFrame:
    columns = _COUNTS + _DETAILS if details else _COUNTS
    table = pd.DataFrame([vars(source) for source in sources], columns=columns)
    if details:
        table["filter_reasons"] = [
            "; ".join(f"{reason}: {rows}" for reason, rows in json.loads(source.filter_reasons).items())
            for source in sources
        ]
    return table


def run_notes(state: State) -> list[str]:
    """Say what is stale or has not been computed, and which command mends that."""
    current = {run.method for run in state.runs if is_current(state, run)}
    stale = list(dict.fromkeys(run.method for run in state.runs if not is_current(state, run)))
    notes = []
    if "cerna" not in current and can_derive(state):
        notes.append(
            f'The ceRNA edges are {"stale" if "cerna" in stale else "not derived"}: run "lncgraph derive".'
        )
    if methods := [method for method in stale if method != "cerna"]:
        notes.append(f'The predictions of {", ".join(methods)} are stale: run "lncgraph score".')
    elif not current - {"cerna"} and state.of_kind("disease-genes", "lncrna-diseases"):
        notes.append('No predictions are written yet: run "lncgraph score".')
    return notes


def coverage_table(state: State) -> pd.DataFrame:
    present = {source.kind for source in state.sources if source.loaded}
    rows = []
    for method, spec in METHODS.items():
        runs = [run for run in state.runs if run.method == method and is_current(state, run)]
        useful = [kind for kind in input_kinds(method) if kind != "lncrna-diseases" or spec.cerna]
        missing = ", ".join(kind for kind in useful if kind not in present)
        diseases, lncrnas = (
            sum(len(run.diseases) for run in runs),
            max((run.lncrnas for run in runs), default=0),
        )
        rows.append((method, diseases, lncrnas, missing))
    return pd.DataFrame(rows, columns=["method", "diseases", "lncrnas", "missing_sources"])


def coverage_notes(state: State) -> list[str]:
    return [
        f"{row.method} has predictions for {row.diseases:,} diseases and scores {row.lncrnas:,} lncRNAs"
        + (f"; it is limited by having no source of {row.missing_sources}." if row.missing_sources else ".")
        for row in coverage_table(state).itertuples()
    ]
