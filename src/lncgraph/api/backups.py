"""A home's graph and its sources' rows in one file, and back."""

import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import pandas as pd

from lncgraph.api.loading import PathLike
from lncgraph.api.results import with_notes
from lncgraph.api.session import Session
from lncgraph.api.status import source_table
from lncgraph.errors import InputError, ServerError
from lncgraph.graph.home import holding
from lncgraph.graph.schema import FORMAT_VERSION
from lncgraph.graph.server import DUMP_FILE
from lncgraph.graph.state import NewerFormatError, State, check_format
from lncgraph.progress import log

_ABOUT = "lncgraph.json"


class Backups(Session):
    def backup(self, file: PathLike) -> pd.DataFrame:
        """Save the graph, with all that users have added to it, and its sources' rows to a new file.

        The local server stops for a few seconds, and starts again when next needed.
        """
        self._require_local("backup")
        path = Path(file).expanduser()
        if path.exists():
            raise InputError(f"{path} already exists. Name a new file.")
        if not path.parent.is_dir():
            raise InputError(f"The folder {path.parent} does not exist.")
        with self.writing() as view, holding(self.home.lock("graph")):
            self._save(view.state, path)
        return pd.DataFrame(
            {"file": [str(path)], "sources": len(view.state.sources), "bytes": path.stat().st_size}
        )

    def restore(self, file: PathLike) -> pd.DataFrame:
        """Make a backup this home's graph. A graph that it replaces is first saved in the home."""
        self._require_local("restore")
        path = Path(file).expanduser()
        with holding(self.home.lock("writer")), self._scratch("restore") as scratch:
            graph = _unpack(path, scratch)
            kept = None if self.never_started else self._keep_replaced()
            with holding(self.home.lock("graph")):
                log.info("Restoring the graph")
                for rows in (scratch / "sources").glob("*"):
                    rows.replace(self.home.folder("graphs", graph, "sources") / rows.name)
                self.store.server.load(scratch, keep_in=kept if kept and kept.is_dir() else None)
                self.close()
        notes = (
            [f"The graph that was here is saved as {kept}. Delete it if you do not need it."] if kept else []
        )
        with self.writing(allow_empty=True) as view:
            return with_notes(source_table(view.state.sources), notes)

    def _keep_replaced(self) -> Path | None:
        """Return a backup of the present graph or, if Neo4j cannot read that, a folder for its bare files."""
        kept = self.home.folder("replaced") / f"{datetime.now():%Y-%m-%d-%H%M%S}"
        try:
            state = self.store.settled_state()
            if not (state.marker or state.foreign):
                return None
            with holding(self.home.lock("graph")):
                self._save(state, kept.with_suffix(".zip"))
            return kept.with_suffix(".zip")
        except NewerFormatError:
            raise
        except ServerError:
            log.info("The graph that is here cannot be read, so its files are kept as they are")
            shutil.copytree(self.home.folder("graphs"), kept / "graphs")
            return kept

    def _require_local(self, command: str) -> None:
        if self.store.own_server:
            raise InputError(
                f"{command} works on the local server, and NEO4J_URI names yours. Use that server's "
                f"neo4j-admin for the graph, and a copy of {self.home.path} for the sources' rows."
            )

    def _save(self, state: State, path: Path) -> None:
        log.info("Saving the graph")
        graph = state.marker.graph if state.marker else "0" * 32
        partial = path.with_name(f".{path.name}.partial")
        try:
            with self._scratch("backup") as scratch, zipfile.ZipFile(partial, "w") as archive:
                archive.writestr(_ABOUT, json.dumps({"format": FORMAT_VERSION, "graph": graph}))
                self.close()
                archive.write(self.store.server.dump(scratch), DUMP_FILE)
                for rows in self.home.folder("graphs", graph, "sources").iterdir():
                    archive.write(rows, f"sources/{rows.name}")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    @contextmanager
    def _scratch(self, name: str) -> Iterator[Path]:
        """Yield an empty folder on the home's disk. The caller is the writer, so it has no other user."""
        shutil.rmtree(self.home.folder("scratch", name))
        folder = self.home.folder("scratch", name)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _unpack(path: Path, folder: Path) -> str:
    """Unpack a backup whose checksums hold, and return its graph's id."""
    if not path.is_file():
        raise InputError(f"{path} is a folder, not a backup." if path.is_dir() else f"{path} does not exist.")
    try:
        with zipfile.ZipFile(path) as archive:
            about = json.loads(archive.read(_ABOUT))
            check_format(about["format"])
            if not re.fullmatch("[0-9a-f]{32}", about["graph"]):
                raise ValueError(about["graph"])
            archive.extractall(
                folder, [DUMP_FILE, *(n for n in archive.namelist() if n.startswith("sources/"))]
            )
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{path} is not a backup made by lncgraph, or it is damaged. Nothing was changed."
        ) from None
    return about["graph"]
