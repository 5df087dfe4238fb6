"""Who may read and write when: one writer, whole changes, and readers that never see half of one."""

import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lncgraph.cypher import query
from lncgraph.errors import ServerError
from lncgraph.graph.change import Change, Step
from lncgraph.graph.database import Address, Database
from lncgraph.graph.home import Home, holding
from lncgraph.graph.schema import FORMAT_VERSION, INDEXES, LABELS
from lncgraph.graph.server import LocalServer
from lncgraph.graph.state import State, read_state
from lncgraph.graph.writer import apply_change
from lncgraph.progress import log

_SECONDS_FOR_OTHER_HOME = 120


class Store:
    """A home's graph, on its local server or on the user's own.

    A writing command holds the "writer" lock throughout, and the "graph" lock only while it writes, so
    readers, who share the "graph" lock, are not kept waiting while it computes.
    """

    def __init__(self, home: Home, own_server: Address | None) -> None:
        self.home = home
        self.own_server = own_server
        self.server = LocalServer(home)
        self._database: Database | None = None

    @property
    def database(self) -> Database:
        return self._database or self.connect()

    def connect(self) -> Database:
        """Return the connection, starting the local server if it has stopped since the last call."""
        address = self.own_server or self.server.start()
        if self._database is None or self._database.address != address:
            self.close()
            self._database = Database(address)
        return self._database

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def files(self, state: State, name: str) -> Path:
        """Return a folder for this graph's files. A home keeps those of different servers apart."""
        assert state.marker
        return self.home.folder("graphs", state.marker.graph, name)

    def is_ours(self, state: State) -> bool:
        return state.marker is None or state.marker.home == self.home.id

    @contextmanager
    def reading(self) -> Iterator[State]:
        deadline = None
        while True:
            with holding(self.home.lock("graph"), shared=True):
                state = read_state(self.connect())
                if not (state.marker and state.marker.pending):
                    yield state
                    # Another home's writer does not know our lock.
                    if not self.is_ours(state) and read_state(self.database).marker != state.marker:
                        raise ServerError("The graph changed while it was being read. Run the command again.")
                    return
            if self.is_ours(state):
                self._finish_pending()
                continue
            if deadline is None:
                log.info("Waiting for the home that writes to this graph")
                deadline = time.monotonic() + _SECONDS_FOR_OTHER_HOME
            if time.monotonic() > deadline:
                raise ServerError(
                    "Another home is changing this graph, or was interrupted while it did. "
                    "Try again later, or run any lncgraph command in that home."
                )
            time.sleep(0.5)

    @contextmanager
    def writing(self) -> Iterator[State]:
        with holding(self.home.lock("writer")):
            state = read_state(self.connect())
            if state.foreign:
                raise ServerError(
                    f"The database at {self.database.address.uri} holds other data, so lncgraph will not "
                    "write to it. Point NEO4J_URI or NEO4J_DATABASE at an empty database."
                )
            if state.marker is None:
                state = self._claim()
            if not self.is_ours(state):
                raise ServerError(
                    "This graph was built from another home, which holds its sources' rows. "
                    "It can be read from here; to change it, give --home that folder."
                )
            if state.marker and state.marker.pending:
                state = self._finish_pending()
            shutil.rmtree(self.files(state, "staged"))  # left by commands that died before they wrote
            yield state

    def begin(self, state: State) -> Change:
        return Change(self.files(state, "staged"))

    def commit(self, change: Change, steps: list[Step], description: str) -> None:
        change.save(steps)
        with holding(self.home.lock("graph")):
            apply_change(self.connect(), change, description)

    def _finish_pending(self) -> State:
        with holding(self.home.lock("graph")):
            state = read_state(self.connect())
            if state.marker and state.marker.pending:
                change = Change(self.files(state, "staged"), state.marker.pending)
                if not change.folder.exists():
                    raise ServerError(
                        f"A change to the graph was interrupted, and its files in {change.folder} are gone. "
                        "Restore a backup, or build the graph in a new home."
                    )
                apply_change(self.database, change, "Finishing an interrupted change")
            return read_state(self.database)

    def _claim(self) -> State:
        with self.database.transaction() as transaction:
            for label in LABELS:
                transaction.run(query("schema/unique_id", label=label))
            for label, name in INDEXES:
                transaction.run(query("schema/index", label=label, property=name))
        marker = {"graph": uuid.uuid4().hex, "home": self.home.id, "format": FORMAT_VERSION}
        self.database.run(query("schema/claim"), marker, write=True)
        return read_state(self.database)
