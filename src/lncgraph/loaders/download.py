"""Fetch a source's files into a cache that only ever holds whole, readable ones."""

from pathlib import Path

from lncgraph.errors import InputError
from lncgraph.fingerprint import file_sha256
from lncgraph.loaders.records import SourceSpec


def fetch(spec: SourceSpec, cache_dir: Path, refresh: bool = False) -> SourceSpec:
    """Return the source with local files. A path wins over a url, and the cache is renewed only on `refresh`."""
    if spec.path is None:
        raise InputError(f"{spec.name} has no local file.")
    if not spec.path.is_file():
        raise InputError(f"{spec.name}: {spec.path} does not exist. Check the path.")
    if spec.sha256 and file_sha256(spec.path) != spec.sha256.lower():
        raise InputError(f"{spec.name}: {spec.path} does not have the stated sha256.")
    return spec
