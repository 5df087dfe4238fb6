"""A home: the folder that holds one graph's server, parsed sources, caches and locks."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from lncgraph.errors import InputError, ServerError
from lncgraph.progress import log

_SPARE_BYTES = 32 << 20


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file that only the user can read. A kill leaves the old content or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, partial = tempfile.mkstemp(dir=path.parent, suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


@contextmanager
def holding(path: Path, *, shared: bool = False) -> Iterator[None]:
    """Hold a lock that ends with the process, and say so when it has to be waited for."""
    lock = filelock.ReadWriteLock(path, is_singleton=False)
    acquire = lock.acquire_read if shared else lock.acquire_write
    try:
        announced = False
        while True:
            try:
                acquire(timeout=1)  # short waits keep Ctrl-C working
                break
            except filelock.Timeout:
                if not announced:
                    log.info("Waiting for another lncgraph command")
                announced = True
        yield
    finally:
        lock.close()


class Home:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        chosen = path or os.environ.get("LNCGRAPH_HOME") or platformdirs.user_data_path("lncgraph", False)
        self.path = Path(chosen).expanduser().resolve()
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"The home {self.path} is a file. Give --home a folder.")

    def folder(self, *names: str) -> Path:
        """Return a folder of the home, made on first use and private to the user."""
        top = self.path / names[0]
        top.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = top.joinpath(*names[1:])
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def lock(self, name: str) -> Path:
        return self.folder("locks") / name

    def require_room(self, purpose: str, size: int = 0) -> None:
        """Neo4j hangs or fails on a full disk, so some room is always left over."""
        needed, free = size + _SPARE_BYTES, shutil.disk_usage(self.path).free
        if free < needed:
            raise ServerError(
                f"The disk of {self.path} is too full: {purpose} needs about {needed >> 20} MB, and "
                f"{free >> 20} MB are free. Make room and run the command again; nothing is lost."
            ) from None

    @property
    def id(self) -> str:
        """What a graph knows its home by. It survives a move of the folder."""
        path = self.path / "id"
        if not path.exists():
            with holding(self.lock("id")):
                if not path.exists():
                    write_atomically(path, uuid.uuid4().hex.encode())
        return path.read_text(encoding="ascii").strip()
