"""Loading, replacing and unloading sources. Each change is all or nothing."""

import difflib
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lncgraph.api.results import with_notes
from lncgraph.api.session import Session
from lncgraph.api.status import run_notes, source_table
from lncgraph.errors import InputError, LncGraphError, UnknownNameError
from lncgraph.graph.source_files import SourceFiles
from lncgraph.graph.state import Source, State
from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.records import SourceSpec

PathLike = str | os.PathLike[str]


class Loading(Session):
    def load(
        self,
        kind: str,
        file: PathLike,
        *,
        name: str | None = None,
        columns: Mapping[str, str] | None = None,
        mapping: PathLike | None = None,
        samples: PathLike | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Load one file, replacing any source of that name, and return its row counts.

        The name defaults to the file's. `columns` names the column of a role, `mapping` is a table of
        names and ids, `samples` a sample sheet, and `options` are those of a manifest entry.
        """
        if kind.lower() not in KINDS:
            raise InputError(f'"{kind}" is not a kind of source. Choose from {", ".join(KINDS)}.')
        path, mapping_path, samples_path = (_existing(given) for given in (file, mapping, samples))
        assert path
        spec = SourceSpec(
            kind.lower(),
            (name or "").strip() or path.name,
            path,
            columns=dict(columns or {}),
            mapping=mapping_path,
            samples=samples_path,
            options={option: value for option, value in options.items() if value is not None},
        )
        state, failures = self._change_sources([spec], lambda source: True)
        if failures:
            raise failures[spec.name]
        table = source_table([source for source in state.sources if source.name == spec.name])
        return with_notes(table, run_notes(state))

    def unload(self, name: str) -> pd.DataFrame:
        """Remove a source and its facts, and return the sources that are left."""
        with self.reading() as view:
            name = _find_source(view.state, name).name
        state, _ = self._change_sources([], lambda source: source.name != name)
        return with_notes(source_table(state.sources), run_notes(state))

    def unmatched(self, name: str | None = None) -> pd.DataFrame:
        """Return the rows of one source, or of all, that name something the graph lacks, and why."""
        with self.reading() as view:
            files = SourceFiles(self.store.files(view.state, "sources"))
            sources = [_find_source(view.state, name)] if name else view.state.sources
            tables = [files.unmatched(source).assign(source=source.name) for source in sources]
        return pd.concat(tables, ignore_index=True)[["source", "row", "role", "name", "reason"]]

    def _change_sources(
        self,
        specs: Sequence[SourceSpec],
        keep: Callable[[Source], bool],
        *,
        refresh: bool = False,
        in_order: bool = False,
    ) -> tuple[State, dict[str, LncGraphError]]:
        """Load the usable `specs`, and unload the other sources that `keep` refuses, as one change.

        Return the new state, and why each spec that failed did. Its earlier version stays.
        """
        from lncgraph.api.source_change import SourceChange, UnusableSourceError
        from lncgraph.api.source_reading import read_source

        with self.writing(allow_empty=True) as view:
            old = {source.name: source for source in view.state.sources}
            files = SourceFiles(self.store.files(view.state, "sources"))
            downloads = self.home.folder("downloads")
            new: dict[str, Source] = {}
            failures: dict[str, LncGraphError] = {}
            pool = ThreadPoolExecutor(2)
            try:
                jobs = {
                    s.name: pool.submit(read_source, s, old.get(s.name), files, downloads, refresh)
                    for s in specs
                }
                for name, job in jobs.items():
                    try:
                        new[name] = job.result()
                    except LncGraphError as error:
                        failures[name] = error
            finally:
                pool.shutdown(cancel_futures=True)

            change = self.store.begin(view.state)
            planner = SourceChange(view.state, files, change)
            order = list(dict.fromkeys([*jobs, *old] if in_order else [*old, *jobs]))
            while True:
                # With a failure nothing is dropped: the failed source may be the dropped one's new name.
                chosen = {n: s for n, s in old.items() if n in jobs or failures or keep(s)} | new
                ordered = [chosen[name] for name in order if name in chosen]
                try:
                    state, steps = planner.stage([replace(s, position=i) for i, s in enumerate(ordered)])
                    break
                except UnusableSourceError as error:
                    if error.name not in new:
                        raise
                    failures[error.name] = error
                    del new[error.name]
            if steps:
                self.store.commit(change, steps, "Writing to Neo4j")
            files.keep_only(state.sources)
        return state, failures


def _existing(given: PathLike | None) -> Path | None:
    if given is None:
        return None
    path = Path(given).expanduser()
    if not path.is_file():
        raise InputError(f"{path} is a folder, not a file." if path.is_dir() else f"{path} does not exist.")
    return path


def _find_source(state: State, name: str) -> Source:
    by_name = {source.name: source for source in state.sources}
    alike = [source for source in state.sources if source.name.casefold() == name.casefold()]
    if name in by_name or len(alike) == 1:
        return by_name.get(name, alike[0])
    close = difflib.get_close_matches(name, by_name, 1)
    hint = f'Did you mean "{close[0]}"?' if close else f"Loaded: {', '.join(by_name)}."
    raise UnknownNameError(f'No source is called "{name}". {hint}')
