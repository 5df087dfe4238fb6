"""Read a manifest: the TOML file that lists a graph's sources."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from lncgraph.errors import InputError
from lncgraph.loaders.options import OPTION_TYPES, check_known, check_spec
from lncgraph.loaders.records import SourceSpec

_PATHS = ("path", "mapping", "samples")
_TEXTS = ("kind", "name", "url", "sha256", "licence", "samples_url")
_TABLES = ("columns", "options")


def default_manifest_text() -> str:
    """Return the manifest of the current public releases."""
    return files("lncgraph.loaders").joinpath("default_sources.toml").read_text(encoding="utf-8")


def read_manifest(path: Path | None) -> list[SourceSpec]:
    """Return the sources in the order written; those of the default manifest for None."""
    where = path or "The default manifest"
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig") if path else default_manifest_text())
    except OSError as error:
        raise InputError(f"The manifest {where} cannot be read: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise InputError(f"{where} is not UTF-8 text. A manifest is a TOML file, saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{where} is not valid TOML: {error}. Write Windows paths in single quotes."
        ) from None
    for name in document:
        check_known(name, ("source",), f"{where}: a manifest has no section")
    entries = document.get("source")
    if not entries or not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(f"{where} lists no sources. Start each with a line [[source]].")
    folder = path.absolute().parent if path else Path.cwd()
    specs: dict[str, SourceSpec] = {}
    for number, entry in enumerate(entries, 1):
        spec = _source(entry, folder, f"{where}, source {number}")
        if specs.setdefault(spec.name.casefold(), spec) is not spec:
            raise InputError(f'{where} has two sources called "{spec.name}". Give each its own name.')
    return list(specs.values())


def _source(entry: dict[str, Any], folder: Path, where: str) -> SourceSpec:
    entry = {"licence" if name == "license" else name: value for name, value in entry.items()}
    for name, value in entry.items():
        check_known(name, (*_TEXTS, *_PATHS, *_TABLES, *OPTION_TYPES), f"{where}: there is no key")
        if name in _TABLES and not isinstance(value, dict):
            raise InputError(f'{where}: {name} must be a table, such as {name} = {{ key = "value" }}.')
        if name in _TEXTS + _PATHS and not (isinstance(value, str) and value.strip() and "\0" not in value):
            raise InputError(f"{where}: {name} must be text in quotes, not {value!r}.")
    for name in ("kind", "name"):
        if name not in entry:
            raise InputError(f'{where} has no {name}. Add {name} = "...".')
    if "path" not in entry and "url" not in entry:
        raise InputError(f"{where} ({entry['name']}) needs a path or a url.")
    for name in ("url", "samples_url"):
        if name in entry and not re.match(r"https?://[^/]", entry[name], re.I):
            raise InputError(
                f"{where}: {name} must start with https:// or http://. For a local file use a path."
            )
    if "sha256" in entry and not re.fullmatch(r"[0-9a-fA-F]{64}", entry["sha256"]):
        raise InputError(f"{where}: sha256 must be 64 hexadecimal digits.")
    fields: dict[str, Any] = {name: entry[name].strip() for name in _TEXTS if name in entry}
    fields |= {name: folder / _local(entry[name]) for name in _PATHS if name in entry}
    spec = SourceSpec(
        **fields,
        columns={role: str(name) for role, name in entry.get("columns", {}).items()},
        options=entry.get("options", {}) | {name: entry[name] for name in OPTION_TYPES if name in entry},
    )
    try:
        check_spec(spec)
    except InputError as error:
        raise InputError(f"{where}, {error}") from None
    return spec


def _local(path: str) -> Path:
    """Read a path written on any system."""
    local = Path(path.replace("\\", "/"))
    return local.expanduser() if local.parts[:1] == ("~",) else local
