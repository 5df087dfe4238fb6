"""Who may read and write when: one writer, whole changes, and readers that never see half of one."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lncgraph.cypher import query
from lncgraph.errors import DatabaseDownError, ServerError
from lncgraph.graph.change import Change, Step, discard_changes
from lncgraph.graph.database import Address, Database
from lncgraph.graph.home import Home, holding
from lncgraph.graph.schema import FORMAT_VERSION, INDEXES, LABELS
from lncgraph.graph.server import LocalServer
from lncgraph.graph.state import State, read_state
from lncgraph.graph.writer import apply_change
from lncgraph.progress import log

_SECONDS_FOR_OTHER_HOME = 120
_BYTES_A_ROW = 150  # what Neo4j stores for a typical edge, without its logs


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
            self._database = Database(address, None if self.own_server else self.server.password_file)
        return self._database

    def state(self) -> State:
        """Read the graph's state. A local server whose database has failed is started again."""
        with self._blaming_a_full_disk():
            try:
                return read_state(self.connect())
            except DatabaseDownError:
                if self.own_server:
                    raise
            self.close()
            self.server.stop_failed()
            try:
                return read_state(self.connect())
            except DatabaseDownError as error:
                raise DatabaseDownError(
                    f"{error}\nA second start did not help. Neo4j's logs are in {self.server.root / 'logs'}. "
                    'If its files are damaged, use "lncgraph restore", or build the graph in a new home.'
                ) from None

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def files(self, state: State, name: str) -> Path:
        """Return a folder for this graph's files. A home keeps those of different servers apart."""
        assert state.marker
        return self.home.folder("graphs", state.marker.graph, name)

    def is_ours(self, state: State) -> bool:
        return self.own_server is None or state.marker is None or state.marker.home == self.home.id

    @contextmanager
    def reading(self) -> Iterator[State]:
        deadline = None
        while True:
            with holding(self.home.lock("graph"), shared=True):
                state = self.state()
                if not (state.marker and state.marker.pending):
                    yield state
                    # Another home's writer does not know our lock.
                    if not self.is_ours(state) and read_state(self.database).marker != state.marker:
                        raise ServerError("The graph changed while it was being read. Run the command again.")
                    return
            if self.is_ours(state):
                self.settled_state()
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
            state = self.state()
            if state.foreign:
                raise ServerError(
                    f"The database at {self.database.address.uri} holds other data, so lncgraph will not "
                    "write to it. Point NEO4J_URI or NEO4J_DATABASE at an empty database."
                )
            if state.marker is None or (self.own_server is None and state.marker.home != self.home.id):
                state = self._claim()
            if not self.is_ours(state):
                raise ServerError(
                    "This graph was built from another home, which holds its sources' rows. "
                    "It can be read from here; to change it, give --home that folder."
                )
            if state.marker and state.marker.pending:
                state = self.settled_state()
            staging = self.files(state, "staged")
            discard_changes(staging, saved_too=False)  # left by a command that was killed
            try:
                yield state
            finally:
                discard_changes(staging, saved_too=False)

    def begin(self, state: State) -> Change:
        return Change(self.files(state, "staged"))

    def commit(self, change: Change, steps: list[Step], description: str) -> None:
        if not self.own_server:
            rows = sum(step["rows"] for step in steps)
            self.home.require_room("this change", _BYTES_A_ROW * rows + 2 * change.size)
        change.save(steps)
        with holding(self.home.lock("graph")):
            self._apply(change, description)
            discard_changes(change.folder.parent, saved_too=True)

    def _apply(self, change: Change, description: str) -> None:
        with self._blaming_a_full_disk():
            try:
                apply_change(self.connect(), change, description)
            except DatabaseDownError:
                if not self.own_server:  # a database that failed to write may answer, but needs recovery
                    self.server.stop_failed()
                raise

    @contextmanager
    def _blaming_a_full_disk(self) -> Iterator[None]:
        try:
            yield
        except DatabaseDownError:
            if not self.own_server:
                self.home.require_room("Neo4j")
            raise

    def settled_state(self) -> State:
        """Finish any change that a command of this home left pending, and return the state."""
        with holding(self.home.lock("graph")):
            state = self.state()
            if state.marker and state.marker.pending:
                change = Change(self.files(state, "staged"), state.marker.pending)
                if not change.folder.exists():
                    raise ServerError(
                        f"A change to the graph was interrupted, and its files in {change.folder} are gone. "
                        "Restore a backup, or build the graph in a new home."
                    )
                self._apply(change, "Finishing an interrupted change")
            return read_state(self.database)

    def _claim(self) -> State:
        with self.database.transaction() as transaction:
            for label in LABELS:
                transaction.run(query("schema/unique_id", label=label))
            for label, name in INDEXES:
                transaction.run(query("schema/index", label=label, property=name))
        marker = {"graph": uuid.uuid4().hex, "home": self.home.id, "format": FORMAT_VERSION}
        marker["local"] = self.own_server is None
        self.database.run(query("schema/claim"), marker, write=True)
        return read_state(self.database)
