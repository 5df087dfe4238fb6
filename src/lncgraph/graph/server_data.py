"""The local server's data folder, changed so that a kill at any moment leaves a usable one."""

import shutil
from pathlib import Path

from lncgraph.graph.home import write_atomically

GRAPH, LOGINS = "neo4j", "system"  # Neo4j's two databases


class DataFolder:
    """Every method but `exists` and `mark_finished` is for a stopped server."""

    def __init__(self, root: Path) -> None:
        self.path = root / "data"
        self._next = root / "data.next"  # a whole folder that is to replace it
        self._unfinished = root / "unfinished"  # names the databases that no start has yet made whole

    @property
    def exists(self) -> bool:
        return self.path.is_dir() or self._next.is_dir()

    def prepare(self, *, forget_logins: bool) -> list[str]:
        """Drop what an interrupted start left half made, and return the databases that the next one makes."""
        self._take_next()
        new = self._unfinished.read_text(encoding="ascii").split() if self._unfinished.exists() else []
        new += [LOGINS] if forget_logins else []
        new = [name for name in (GRAPH, LOGINS) if name in new or not any(map(Path.exists, self._of(name)))]
        if new:
            write_atomically(self._unfinished, " ".join(new).encode())
        for folder in (folder for name in new for folder in self._of(name) if folder.exists()):
            shutil.rmtree(folder)
        return new

    def mark_finished(self) -> None:
        self._unfinished.unlink(missing_ok=True)

    def replace_with(self, other: "DataFolder", keep_in: Path | None) -> None:
        """Take over another folder on the same disk. The present one is dropped, or moved to `keep_in`."""
        self._take_next()
        if keep_in and self.path.exists():
            self.path.rename(keep_in / self.path.name)
        other.path.rename(self._next)

    def _take_next(self) -> None:
        if self._next.exists():
            if self.path.exists():
                shutil.rmtree(self.path)
            self.mark_finished()
            self._next.rename(self.path)

    def _of(self, database: str) -> list[Path]:
        return [self.path / "databases" / database, self.path / "transactions" / database]
