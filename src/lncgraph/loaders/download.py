"""Fetch a source's files into a cache that only ever holds whole, readable ones."""

import re
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lncgraph.errors import InputError
from lncgraph.fingerprint import file_sha256, fingerprint
from lncgraph.loaders.options import check_spec
from lncgraph.loaders.records import SourceSpec

_STAGING = "partial-"
_ABANDONED_AFTER = 24 * 3600  # seconds
_READ_IN_FULL_BELOW = 32 * 2**20  # no error page is this large, and reading twice would be slow


def fetch(spec: SourceSpec, cache_dir: Path, refresh: bool = False) -> SourceSpec:
    """Return the source with local files. A path wins over a url, and only `refresh` renews the cache."""
    check_spec(spec)
    if not spec.path and not spec.url:
        raise InputError(f"{spec.name} needs a path or a url.")
    for path in filter(None, (spec.path, spec.samples, spec.mapping)):
        if not path.is_file():
            problem = "is not a file" if path.exists() else "does not exist"
            raise InputError(f"{spec.name}: {path} {problem}. Check the path.")
    remote = {"path": None if spec.path else spec.url, "samples": None if spec.samples else spec.samples_url}
    urls = {field: url for field, url in remote.items() if url}
    cached = {field: cache_dir / _file_name(url) for field, url in urls.items()}
    local = _with_files(spec, cached)
    wanted = {field: url for field, url in urls.items() if refresh or not cached[field].is_file()}
    try:
        if "path" not in wanted:
            _check_sha256(
                local, "Download it again with --refresh" if "path" in urls else "Get the file again"
            )
        if wanted:
            _renew(local, wanted, cache_dir)
    except OSError as error:
        raise InputError(
            f"{spec.name}: cannot use {error.filename or cache_dir}: {error.strerror}."
        ) from None
    return local


def _with_files(spec: SourceSpec, files: dict[str, Path]) -> SourceSpec:
    return replace(spec, path=files.get("path", spec.path), samples=files.get("samples", spec.samples))


def _file_name(url: str) -> str:
    last = re.split(r"[?#]", url)[0].rstrip("/").rpartition("/")[2]
    return fingerprint(url)[:12] + "-" + re.sub(r"[^A-Za-z0-9._-]", "_", last)[-80:].rstrip(".")


def _renew(local: SourceSpec, urls: dict[str, str], cache_dir: Path) -> None:
    """Download beside the cache, and move the files in once all of them have proved sound."""
    from lncgraph.loaders.transfer import download

    cache_dir.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(cache_dir)
    with TemporaryDirectory(prefix=_STAGING, dir=cache_dir) as folder:
        staged = {field: Path(folder) / field for field in urls}
        try:
            for field, url in urls.items():
                download(url, staged[field], local.name)
            candidate = _with_files(local, staged)
            if "path" in urls:
                _check_sha256(candidate, "The publisher may have changed it: check it")
            _check_readable(candidate)
        except InputError as error:
            problem = str(error).removeprefix(f"{local.name}: ")
            for field, url in urls.items():
                problem = problem.replace(str(staged[field]), url)
            raise InputError(
                f"{local.name} could not be downloaded. {problem} {_by_hand(local, urls)}"
            ) from None
        for field, path in staged.items():
            path.replace(getattr(local, field))


def _by_hand(local: SourceSpec, urls: dict[str, str]) -> str:
    keys = " and ".join(f'{field} = "FILE"' for field in urls)
    kept = " The earlier download is kept, and is used without --refresh."
    return (
        f"To supply it by hand, save it from the publisher's site and add {keys} to this source in the "
        "manifest (lncgraph build --print-manifest prints the default one)."
    ) + (kept if all(getattr(local, field).is_file() for field in urls) else "")


def _check_sha256(spec: SourceSpec, advice: str) -> None:
    if spec.sha256 and spec.path and (found := file_sha256(spec.path)) != spec.sha256.lower():
        raise InputError(
            f"{spec.name}: {spec.path} has the sha256 {found}, not {spec.sha256}. "
            f"{advice}, or correct sha256."
        )


def _check_readable(spec: SourceSpec) -> None:
    from lncgraph.loaders.parse import parse, source_file

    file = source_file(spec)
    if spec.samples or file.path.stat().st_size < _READ_IN_FULL_BELOW or file.is_workbook():
        parse(replace(spec, mapping=None))
    else:
        file.verify()


def _remove_abandoned(cache_dir: Path) -> None:
    """Clear what a killed download left, sparing one that another command may still be writing."""
    for folder in cache_dir.glob(f"{_STAGING}*"):
        with suppress(OSError):
            if (
                time.time() - max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
                > _ABANDONED_AFTER
            ):
                shutil.rmtree(folder)
