"""The connection to Neo4j, with the driver's failures put as messages that name the cause."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import neo4j
from neo4j import exceptions

from lncgraph.cypher import query as query_text
from lncgraph.errors import DatabaseDownError, DeadlockError, InputError, ServerError

_OLDEST_SERVER = (5, 26)
_DOWN_CODES = ("DatabaseUnavailable", "DatabaseNotFound", "TransactionLogError")


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None = None


def address_from_environment() -> Address | None:
    """Return the user's own server, if NEO4J_URI names one."""
    uri = os.environ.get("NEO4J_URI")
    if not uri:
        return None
    user, password = os.environ.get("NEO4J_USERNAME") or "neo4j", os.environ.get("NEO4J_PASSWORD", "")
    return Address(uri, user, password, os.environ.get("NEO4J_DATABASE") or None)


class Database:
    def __init__(self, address: Address, password_file: Path | None = None) -> None:
        """The local server has a `password_file`, and the user's own has none."""
        self.address = address
        self._password_file = password_file
        if re.search("@|password=", address.uri, re.IGNORECASE):
            raise InputError(
                "NEO4J_URI holds a login. Put that in NEO4J_USERNAME and NEO4J_PASSWORD instead."
            )
        with self._explaining():
            try:
                self._driver = neo4j.GraphDatabase.driver(
                    address.uri,
                    auth=(address.user, address.password),
                    telemetry_disabled=True,
                    connection_timeout=10,
                    liveness_check_timeout=0,  # the server may have been restarted since the last query
                )
            except (ValueError, exceptions.ConfigurationError):
                raise InputError(
                    f'NEO4J_URI is "{address.uri}". Write it like bolt://localhost:7687.'
                ) from None
            try:
                self._check_version()
            except BaseException:
                self._driver.close()
                raise

    def _check_version(self) -> None:
        with self._driver.session(database=self.address.database) as session:
            components = session.run(query_text("read/server_version")).data()
        version = components[0]["version"]
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST_SERVER:
            raise ServerError(
                f"The server at {self.address.uri} is Neo4j {version}. lncgraph needs 5.26 or newer."
            )

    def close(self) -> None:
        self._driver.close()

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a query in read mode, in which the server refuses any change."""
        return self.run(query, parameters)[1]

    def run(
        self, query: str, parameters: Mapping[str, Any], *, write: bool = False
    ) -> tuple[list[str], list[neo4j.Record]]:
        """Run a query as a transaction of its own, and return its columns and rows."""
        with self._session(write=write) as session:
            result = session.run(query, dict(parameters))
            return list(result.keys()), list(result)

    @contextmanager
    def transaction(self) -> Iterator[neo4j.Transaction]:
        """Write in a transaction that is committed only if this process lives to ask for it."""
        with self._session(write=True) as session, session.begin_transaction() as transaction:
            yield transaction

    @contextmanager
    def _session(self, *, write: bool) -> Iterator[neo4j.Session]:
        with (
            self._explaining(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                fetch_size=-1,
                notifications_min_severity="OFF",
                # Bookmarks order a cluster's reads after its writes. Locally they would outlive a restore.
                bookmark_manager=None if self._password_file else self._driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except exceptions.AuthError:
            advice = "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            if self._password_file:
                advice = f"Delete {self._password_file} to get a new one; the graph stays."
            raise ServerError(
                f'Neo4j at {uri} refused the password of the user "{self.address.user}". {advice}'
            ) from None
        except exceptions.Neo4jError as error:
            code, message = error.code or "", error.message or ""
            if code.endswith("AccessMode") or "read access mode" in message.lower():
                raise InputError("This query changes the graph. Add --write to allow that.") from None
            if code.startswith("Neo.ClientError.Statement"):
                raise InputError(f"Neo4j cannot run this query: {message}") from None
            if code.endswith("DeadlockDetected"):
                raise DeadlockError(
                    "Another client is writing the same nodes. Run the command again."
                ) from None
            down = code.startswith("Neo.DatabaseError") or code.endswith(_DOWN_CODES)
            raise (DatabaseDownError if down else ServerError)(f"Neo4j at {uri} failed: {message}") from None
        except exceptions.DriverError as error:
            advice = "Run" if self._password_file else "Check NEO4J_URI and that the server is up, and run"
            raise DatabaseDownError(
                f"Neo4j at {uri} cannot be reached ({_root_cause(error)}). {advice} the command again: "
                "a change that was under way is then finished."
            ) from None


def _root_cause(error: BaseException) -> str:
    """The driver says that it could not connect, and keeps the reason among the failures of its attempts."""
    while isinstance(error.__cause__, BaseExceptionGroup):
        error = error.__cause__.exceptions[-1]
    return str(error).strip().rpartition("\n")[2].rstrip(":. ") or type(error).__name__
