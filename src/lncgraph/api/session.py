"""The base of the API's classes: a home, and safe access to its graph."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from lncgraph.api.view import View
from lncgraph.errors import MissingDataError
from lncgraph.graph.database import address_from_environment
from lncgraph.graph.home import Home
from lncgraph.graph.state import State
from lncgraph.graph.store import Store

LOCAL_ONLY = "local-only"  # a home with this file, as the demo's has, ignores NEO4J_URI


class Session:
    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        self.home = Home(home)
        own_server = None if (self.home.path / LOCAL_ONLY).exists() else address_from_environment()
        self.store = Store(self.home, own_server)
        self._last_view: View | None = None
        self._open = threading.local()

    def close(self) -> None:
        """Close the connection. The local server keeps running until `stop`."""
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "store"):
            self.close()

    @property
    def never_started(self) -> bool:
        """Whether the graph is known to be empty without starting a server to ask it."""
        return self.store.own_server is None and not self.store.server.exists

    @contextmanager
    def reading(self, *, allow_empty: bool = False) -> Iterator[View]:
        """Yield the graph, which no lncgraph command changes meanwhile. Calls may nest."""
        if view := getattr(self._open, "view", None):
            yield view
            return
        if self.never_started and not allow_empty:
            raise self._no_graph()
        with self.store.reading() as state:
            if not state.sources and not allow_empty:
                raise self._no_graph()
            self._open.view = self._view(state)
            try:
                yield self._open.view
            finally:
                self._open.view = None

    @contextmanager
    def writing(self, *, allow_empty: bool = False) -> Iterator[View]:
        """Yield the graph as this home's only writer. The view is outdated once a change is committed."""
        if self.never_started and not allow_empty:
            raise self._no_graph()
        with self.store.writing() as state:
            if not state.sources and not allow_empty:
                raise self._no_graph()
            yield self._view(state)

    def _view(self, state: State) -> View:
        if self._last_view is None or self._last_view.state != state:
            self._last_view = View(self.store, state)
        return self._last_view

    def _no_graph(self) -> MissingDataError:
        place = self.store.own_server.uri if self.store.own_server else self.home.path
        return MissingDataError(
            f'There is no graph at {place} yet. Run "lncgraph build", or try "lncgraph demo".'
        )
