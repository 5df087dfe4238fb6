"""Turns the sources that a user names into parsed rows in the home. The graph is not touched."""

import json
import re
from dataclasses import replace
from pathlib import Path

from lncgraph.errors import InputError
from lncgraph.fingerprint import file_sha256, fingerprint
from lncgraph.graph.source_files import SourceFiles
from lncgraph.graph.state import Source, now
from lncgraph.loaders.download import fetch
from lncgraph.loaders.parse import READER_VERSION, parse
from lncgraph.loaders.records import SourceSpec
from lncgraph.progress import log


def read_source(
    spec: SourceSpec, old: Source | None, files: SourceFiles, downloads: Path, refresh: bool
) -> Source:
    """Return the source's record. It has no fingerprint yet, unless its rows are those of `old`."""
    try:
        spec = fetch(spec, downloads, refresh)
    except InputError as error:
        raise InputError(_without_logins(str(error))) from None
    assert spec.path
    sha256, *side_files = (path and _checksum(path) for path in (spec.path, spec.mapping, spec.samples))
    options = spec.options | ({"columns": spec.columns} if spec.columns else {})
    rows = fingerprint(spec.kind, READER_VERSION, sha256, side_files, options)
    if not files.has_parsed(rows):
        log.info("Reading %s", spec.name)
        files.save_parsed(rows, parse(spec))
    origin = {"file": spec.path.name, "url": spec.url and _without_logins(spec.url), "licence": spec.licence}
    if old and old.rows == rows:
        return replace(old, **origin)  # type: ignore[arg-type]
    return Source(
        id=spec.name,
        name=spec.name,
        kind=spec.kind,
        position=0,
        sha256=str(sha256),
        rows=rows,
        loaded_at=now(),
        options=json.dumps(options, sort_keys=True),
        **origin,  # type: ignore[arg-type]
    )


def _without_logins(text: str) -> str:
    """Keep the password of an address such as https://user:password@host out of the graph and of errors."""
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def _checksum(path: Path) -> str:
    try:
        return file_sha256(path)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
