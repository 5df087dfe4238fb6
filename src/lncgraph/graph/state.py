"""What a graph says of itself: its marker, its sources and its runs."""

import json
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

import pandas as pd

from lncgraph.cypher import query
from lncgraph.errors import ServerError
from lncgraph.fingerprint import fingerprint
from lncgraph.graph.database import Database
from lncgraph.graph.schema import FORMAT_VERSION


class NewerFormatError(ServerError):
    """A later lncgraph wrote this graph or backup."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Marker:
    id: str
    graph: str  # names this graph's folder in its home
    home: str
    format: int
    revision: str  # new with every change
    pending: str | None = None


@dataclass(frozen=True)
class Source:
    id: str
    name: str
    kind: str
    position: int
    file: str
    sha256: str
    rows: str  # fingerprint of the file and its options; names the parsed rows in the home
    loaded_at: str
    url: str | None = None
    licence: str | None = None
    options: str = "{}"  # JSON
    layout: str = ""
    read: int = 0
    loaded: int = 0
    filtered: int = 0
    unmatched: int = 0
    filter_reasons: str = "{}"  # JSON: reason -> rows
    fingerprint: str = ""  # of its rows and those that they were resolved against
    content: str = ""  # fingerprint of the facts that it puts in the graph


@dataclass(frozen=True)
class Run:
    id: str
    method: str
    settings: str  # JSON
    fingerprint: str
    inputs: list[str]  # the names of the sources that it used
    created_at: str
    seed: int | None = None
    lncrnas: int = 0  # how many have a result
    diseases: list[str] = field(default_factory=list)  # those whose stored ranking is this run's
    complete: bool = True  # it holds every disease that gets predictions
    stale: bool = False  # an input changed, and its results were removed

    @property
    def options(self) -> dict[str, Any]:
        return json.loads(self.settings)


@dataclass(frozen=True)
class State:
    marker: Marker | None = None
    sources: tuple[Source, ...] = ()
    runs: tuple[Run, ...] = ()
    foreign: bool = False  # the database holds data, but no graph of lncgraph's

    def of_kind(self, *kinds: str) -> list[Source]:
        """Return sources by name, so that the order of loading changes no result."""
        return sorted((source for source in self.sources if source.kind in kinds), key=lambda s: s.name)

    def content(self, *kinds: str) -> str:
        """Return a fingerprint of the facts of these kinds."""
        return fingerprint([(source.name, source.content) for source in self.of_kind(*kinds)])

    @property
    def atlases(self) -> list[Source]:
        """The expression sources that match any gene, the default first."""
        usable = (source for source in self.of_kind("expression") if source.loaded)
        return sorted(usable, key=lambda source: source.position)


def as_table(records: tuple[Source, ...] | tuple[Run, ...]) -> pd.DataFrame:
    return pd.DataFrame([asdict(record) for record in records], dtype=object)


def check_format(version: int) -> None:
    if version > FORMAT_VERSION:
        raise NewerFormatError(
            f"This graph has format version {version}, and this lncgraph knows versions up to "
            f"{FORMAT_VERSION}. Upgrade lncgraph. The graph has not been touched."
        )


def read_state(database: Database) -> State:
    marker, sources, runs, occupied = database.read(query("read/state"))[0]
    if marker is None:
        return State(foreign=occupied)
    check_format(marker["format"])

    def known(record: Any, properties: dict[str, Any]) -> Any:
        """Leave aside properties that an analyst has added."""
        return record(
            **{name: properties[name] for name in record.__dataclass_fields__ if name in properties}
        )

    return State(
        known(Marker, marker),
        tuple(sorted((known(Source, s) for s in sources if "rows" in s), key=lambda s: s.position)),
        tuple(sorted((known(Run, r) for r in runs if "inputs" in r), key=lambda r: (r.created_at, r.id))),
    )
