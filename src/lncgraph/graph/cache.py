"""Files in the home that save work, keyed by fingerprint. Any of them can be deleted."""

import pickle
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from lncgraph.graph.home import write_atomically

T = TypeVar("T")
_KEYS_KEPT = 4  # for each name, so that going back to earlier settings stays quick


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, name: str, key: str, item: str = "value") -> Any:
        """Return what was put, or None."""
        try:
            return pickle.loads(self._path(name, key, item).read_bytes())
        except Exception:  # absent, damaged or written by other library versions: all mean "compute it"
            return None

    def put(self, name: str, key: str, value: object, item: str = "value") -> None:
        path = self._path(name, key, item)
        with suppress(OSError):  # a full disk costs time, not the answer
            write_atomically(path, pickle.dumps(value, protocol=5))
            newest_first = sorted(path.parent.parent.iterdir(), key=lambda old: -old.stat().st_mtime)
            for old in newest_first[_KEYS_KEPT:]:
                shutil.rmtree(old)

    def fetch(self, name: str, key: str, compute: Callable[[], T], item: str = "value") -> T:
        value = self.get(name, key, item)
        if value is None:
            value = compute()
            self.put(name, key, value, item)
        return value

    def _path(self, name: str, key: str, item: str) -> Path:
        return self.folder / name / key / f"{item.replace(':', '_')}.pickle"
