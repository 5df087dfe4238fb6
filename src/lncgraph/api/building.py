"""The whole job in one call: load, derive, score and write back. What is unchanged is skipped."""

from pathlib import Path

import pandas as pd

from lncgraph.analytics.methods import METHODS
from lncgraph.api.cluster import spread_over
from lncgraph.api.deriving import Deriving
from lncgraph.api.loading import Loading, PathLike
from lncgraph.api.results import with_notes
from lncgraph.api.runs import CERNA_DEFAULTS, can_derive, forest_settings, is_current, last_settings, new_run
from lncgraph.api.scoring import Scoring
from lncgraph.api.status import coverage_notes, source_table
from lncgraph.errors import LncGraphError
from lncgraph.loaders.manifest import default_manifest_text, read_manifest


class IncompleteBuildError(LncGraphError):
    """Some sources failed, and the graph was built from the rest. `report` is what `build` would return."""

    def __init__(self, failures: dict[str, LncGraphError], report: pd.DataFrame) -> None:
        earlier = [name for name in report["name"] if name in failures]
        kept = f"\nThe graph keeps the earlier version of {', '.join(earlier)}." if earlier else ""
        rest = "\nEverything else was built." if len(report) > len(earlier) else ""
        super().__init__(_not_loaded(failures) + kept + rest)
        self.failures, self.report = failures, report


def _not_loaded(failures: dict[str, LncGraphError]) -> str:
    causes = "".join(
        f"\n  {error}" if str(error).startswith(name) else f"\n  {name}: {error}"
        for name, error in failures.items()
    )
    return f"{len(failures)} of the manifest's sources could not be loaded:{causes}"


class Building(Loading, Deriving, Scoring):
    def build(
        self,
        manifest: PathLike | None = None,
        *,
        refresh: bool = False,
        prune: bool = False,
        atlas: str | None = None,
        tune: bool | None = None,
        random_seed: int | None = None,
        scheduler: str | None = None,
    ) -> pd.DataFrame:
        """Build the graph from a manifest, or with none from the current public releases.

        `refresh` downloads the files again, and `prune` unloads the sources that the manifest does not
        name. A setting that is not given stays as it last was. Returns the sources' row counts, with notes
        on what each method covers.
        """
        specs = read_manifest(None if manifest is None else Path(manifest).expanduser())
        with spread_over(scheduler):
            state, failures = self._change_sources(specs, lambda _: not prune, refresh=refresh, in_order=True)
            try:
                if can_derive(state):
                    with self.writing() as view:
                        self._derive(view, {**CERNA_DEFAULTS, **last_settings(view.state, "cerna")})
                if state.of_kind("genes") and state.of_kind("diseases"):
                    self._score_outdated(atlas=atlas, tune=tune, random_seed=random_seed)
            except LncGraphError as error:
                if failures:  # the likely cause, as when --atlas names one of them
                    raise type(error)(f"{error}\n{_not_loaded(failures)}") from None
                raise
        with self.reading(allow_empty=True) as view:
            state = view.state
        named = {spec.name for spec in specs}
        notes = coverage_notes(state)
        if kept := [source.name for source in state.sources if source.name not in named]:
            notes.insert(
                0, f"Kept, though the manifest does not name them: {', '.join(kept)}. --prune drops them."
            )
        report = with_notes(source_table(state.sources), notes)
        if failures:
            raise IncompleteBuildError(failures, report)
        return report

    @staticmethod
    def default_manifest() -> str:
        """Return the manifest of the current public releases, to edit."""
        return default_manifest_text()

    def _score_outdated(self, **given: object) -> None:
        with self.writing() as view:
            state = view.state
            whole = {run.id for run in state.runs if run.complete and is_current(state, run)}
            settings = {
                method: forest_settings(state, last_settings(state, method), **given) for method in METHODS
            }
            outdated = {
                m: chosen for m, chosen in settings.items() if new_run(state, m, chosen).id not in whole
            }
            self._score(view, outdated)
