"""A batch that Neo4j rolls back is written again, once."""

import itertools
import threading
from contextlib import contextmanager

from snapshot import differing, snapshot

from lncgraph.errors import DeadlockError
from lncgraph.graph import writer
from lncgraph.graph.database import Database


def test_batches_that_lose_a_deadlock_are_not_lost(scratch_graph, demo_graph, example, monkeypatch):
    transaction, attempts = Database.transaction, itertools.count()

    @contextmanager
    def losing_every_other(database):
        with transaction(database) as opened:
            yield opened
            if threading.current_thread() is not threading.main_thread() and next(attempts) % 2:
                raise DeadlockError

    scratch_graph.unload("Demo network B")
    monkeypatch.setattr(Database, "transaction", losing_every_other)
    monkeypatch.setattr(writer, "_EDGES_A_BATCH", 1000)
    scratch_graph.build(example.manifest)
    assert next(attempts) > 4
    assert differing(snapshot(scratch_graph), snapshot(demo_graph)) == []
