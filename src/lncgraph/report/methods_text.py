"""A page's methods: what was done, with which settings, on which files. Nothing private goes into them."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from lncgraph.graph.state import Source, State
from lncgraph.loaders.manifest import read_manifest
from lncgraph.report.wording import listed, lower_first

_KINDS = {
    "genes": "Gene annotation",
    "gene-names": "Gene names",
    "mirnas": "miRNAs",
    "mirna-names": "miRNA names",
    "mirna-targets": "miRNA targets",
    "go": "GO terms",
    "go-annotations": "GO annotations",
    "ppi": "Protein interactions",
    "diseases": "Disease terms",
    "disease-genes": "Disease genes",
    "lncrna-diseases": "Known lncRNA-disease associations",
    "expression": "Tissue expression",
}
_FILTERS = ("strong", "min_score", "max_energy")


@dataclass(frozen=True)
class CitedSource:
    name: str
    kind: str
    origin: str  # a file's name or a server's, never a path or a private address
    address: str | None  # only that of a public release
    loaded: str  # the date
    sha256: str
    filters: str
    licence: str


@dataclass(frozen=True)
class Methods:
    paragraph: str
    settings: dict[str, str]
    sources: list[CitedSource]


def describe_methods(
    state: State,
    sentences: Iterable[str] = (),
    settings: Mapping[str, Any] | None = None,
    kinds: Collection[str] | None = None,
) -> Methods:
    """Return the methods section that `base.html` shows.

    `sentences` say what was done; one that names the sources is added. `settings` are listed as given,
    less those that are None: name a user's file by `Path.name` only. `kinds` are the kinds of source
    that were used, by default all.
    """
    public = {spec.url for spec in read_manifest(None)}
    by_kind = {title: state.of_kind(kind) for kind, title in _KINDS.items() if kinds is None or kind in kinds}
    data = [
        f"{lower_first(title)} from {listed(source.name for source in sources)}"
        for title, sources in by_kind.items()
        if sources
    ]
    return Methods(
        " ".join([*sentences, *([f"The data were: {'; '.join(data)}."] if data else [])]),
        {name: _setting(value) for name, value in (settings or {}).items() if value is not None},
        [_cited(source, title, public) for title, sources in by_kind.items() for source in sources],
    )


def _setting(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _cited(source: Source, kind: str, public: Collection[str | None]) -> CitedSource:
    """A secret can sit in an address's login, path or query, and so in the name of its download too."""
    address = source.url if source.url in public else None
    origin = (urlsplit(source.url).hostname or "") if source.url else source.file
    options = json.loads(source.options)
    filters = ", ".join(f"{name}: {_setting(options[name])}" for name in _FILTERS if name in options)
    return CitedSource(
        source.name,
        kind,
        origin,
        address,
        source.loaded_at[:10],
        source.sha256,
        filters,
        source.licence or "",
    )
