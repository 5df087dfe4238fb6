"""Stages the change from one set of sources to another: only what differs is resolved and written."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import pandas as pd

from lncgraph.analytics.expression import enriched_genes
from lncgraph.api.runs import run_steps
from lncgraph.errors import InputError
from lncgraph.fingerprint import fingerprint, table_fingerprint
from lncgraph.graph.change import Change, Step
from lncgraph.graph.profiles import atlas_removal_steps, atlas_steps
from lncgraph.graph.schema import SOURCE_EDGES
from lncgraph.graph.source_files import SourceFiles
from lncgraph.graph.state import Source, State, as_table
from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.records import Resolved
from lncgraph.loaders.resolve import RESOLVER_VERSION, Catalog, resolve
from lncgraph.progress import log

# Node label -> the catalog's table, and the kinds that it is made from.
_NODE_TABLES = {
    "Gene": ("genes", ("genes", "gene-names")),
    "AbsentGene": ("absent_genes", ("genes", "gene-names")),
    "MiRNA": ("mirnas", ("mirnas", "mirna-names")),
    "GOTerm": ("go_terms", ("go",)),
    "Disease": ("diseases", ("diseases",)),
}
_NODE_KINDS = {kind for _, kinds in _NODE_TABLES.values() for kind in kinds}


class UnusableSourceError(InputError):
    def __init__(self, source: Source, cause: str) -> None:
        super().__init__(f"{source.file} was not loaded: {cause}")
        self.name = source.name


class SourceChange:
    def __init__(self, before: State, files: SourceFiles, change: Change) -> None:
        self.before, self.files, self.change = before, files, change
        self._old = {source.name: source for source in before.sources}
        self._staged: dict[tuple[str, str], tuple[Source, list[Step]]] = {}

    def stage(self, sources: Sequence[Source]) -> tuple[State, list[Step]]:
        """Return the state with exactly these sources, and the steps to it: none if it is the present one."""
        wanted = replace(self.before, sources=tuple(sources))
        parsed = cache(lambda name: self.files.parsed(next(s for s in sources if s.name == name)))
        catalog = Catalog(lambda kind: [parsed(source.name) for source in wanted.of_kind(kind)])
        resolved, additions = [], []
        for source in (source for kind in KINDS for source in wanted.of_kind(kind)):
            against = [other.rows for other in wanted.of_kind(*KINDS[source.kind].depends_on)]
            digest = fingerprint(source.rows, RESOLVER_VERSION, against)
            if digest != source.fingerprint:
                if (source.name, digest) not in self._staged:
                    self._staged[source.name, digest] = self._resolve(source, digest, wanted, catalog)
                source, steps = self._staged[source.name, digest]
                additions += steps
            resolved.append(source)
        after = replace(wanted, sources=tuple(sorted(resolved, key=lambda source: source.position)))
        if after == self.before:
            return after, []
        steps = [*run_steps(self.change, after), *self._removals(after), *self._nodes(after, catalog)]
        return after, [*steps, *additions, self.change.nodes("Source", {}, as_table(after.sources))]

    def _resolve(
        self, source: Source, digest: str, wanted: State, catalog: Catalog
    ) -> tuple[Source, list[Step]]:
        is_new = not source.fingerprint
        for kind in KINDS[source.kind].requires:
            if is_new and not wanted.of_kind(kind):
                raise UnusableSourceError(
                    source, f"the graph has no {kind} to match it to. Load those first."
                )
        log.info("Matching the names in %s", source.name)
        parsed = self.files.parsed(source)
        try:
            facts = resolve(source.kind, parsed, catalog)
        except InputError as error:
            raise UnusableSourceError(source, str(error)) from None
        reasons = {
            r: parsed.filtered.get(r, 0) + facts.filtered.get(r, 0) for r in parsed.filtered | facts.filtered
        }
        if is_new and not facts.loaded:
            raise UnusableSourceError(source, _why_nothing_matched(parsed.read, facts.unmatched, reasons))
        self.files.save_unmatched(digest, facts.unmatched)
        tables = [
            *facts.edges.values(),
            *([] if facts.expression is None else [facts.expression.reset_index()]),
        ]
        content = fingerprint(
            source.kind, digest if source.kind in _NODE_KINDS else list(map(table_fingerprint, tables))
        )
        source = replace(
            source,
            layout=parsed.layout,
            read=int(parsed.read),
            loaded=int(facts.loaded),
            filtered=int(sum(reasons.values())),
            unmatched=int(facts.unmatched["row"].nunique()),
            filter_reasons=json.dumps({reason: int(rows) for reason, rows in reasons.items() if rows}),
            fingerprint=digest,
            content=content,
        )
        unchanged = source.name in self._old and self._old[source.name].content == content
        return source, [] if unchanged else self._facts(source, facts)

    def _facts(self, source: Source, facts: Resolved) -> list[Step]:
        if facts.expression is not None:
            return atlas_steps(self.change, source.name, facts.expression, enriched_genes(facts.expression))
        return [
            self.change.edges(
                edge, {"r.source": [source.name]}, facts.edges.get(edge.type), {"source": source.name}
            )
            for edge in SOURCE_EDGES.get(source.kind, ())
        ]

    def _removals(self, after: State) -> list[Step]:
        kept = {(source.name, source.kind) for source in after.sources}
        steps = []
        for old in self.before.sources:
            if (old.name, old.kind) not in kept:
                steps += [
                    self.change.edges(e, {"r.source": [old.name]}) for e in SOURCE_EDGES.get(old.kind, ())
                ]
                steps += atlas_removal_steps(self.change, old.name) if old.kind == "expression" else []
        return steps

    def _nodes(self, after: State, catalog: Catalog) -> list[Step]:
        return [
            self.change.nodes(label, {}, getattr(catalog, table))
            for label, (table, kinds) in _NODE_TABLES.items()
            if after.content(*kinds) != self.before.content(*kinds)
        ]


def _why_nothing_matched(read: int, unmatched: pd.DataFrame, filtered: dict[str, int]) -> str:
    causes = [f"{rows} filtered ({reason})" for reason, rows in filtered.items() if rows]
    if len(unmatched):
        examples = unmatched.drop_duplicates("name").head(3)
        named = "; ".join(f'row {r.row}: {r.role} "{r.name}", {r.reason}' for r in examples.itertuples())
        causes.append(f"{unmatched['row'].nunique()} unmatched ({named})")
    return f"none of its {read} rows matches the graph: {', '.join(causes) or 'it has no data'}."
