"""Makes one API call in another process, and kills that, or its server, at a chosen point.

The points are each file that is saved, each query that is read, and each commit: just before and just after.
"""

import multiprocessing
import os
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple

import psutil

import lncgraph
from lncgraph.graph import writer
from lncgraph.graph.database import Database

_CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_CONTEXT.set_forkserver_preload(["lncgraph.api.facade", "lncgraph.api.source_change", "scipy.stats"])
FIRST_COMMIT = ("committed", 1)
REFUSED = 3  # the exit status of a call that ended in one of lncgraph's own errors


class Outcome(NamedTuple):
    points: list[tuple[str, int]]  # those that the call reached: each a kind, and its count so far
    status: int


def call_and_kill(graph, call, victim=None, fatal_point=None):
    receiver, sender = _CONTEXT.Pipe(duplex=False)
    process = _CONTEXT.Process(target=_call, args=(graph.home.path, call, victim, fatal_point, sender))
    with receiver, sender:
        process.start()
        try:
            process.join(300)
            assert process.exitcode is not None, "the call hangs"
        finally:
            process.kill()
        points = []
        while receiver.poll():
            points.append(receiver.recv())
    return Outcome(points, process.exitcode)


def _call(home, call, victim, fatal_point, sender):
    graph = lncgraph.connect(home)
    passed, counting = Counter(), threading.Lock()
    fsync, run, transaction = os.fsync, Database.run, Database.transaction

    def reach(kind):
        with counting:
            passed[kind] += 1
            sender.send(point := (kind, passed[kind]))
            if point == fatal_point:
                (psutil.Process() if victim == "command" else graph.store.server.process()).kill()

    @contextmanager
    def watched(database):
        with transaction(database) as opened:
            yield opened
            reach("uncommitted")
        reach("committed")

    os.fsync = lambda descriptor: (fsync(descriptor), reach("saving"))
    Database.run = lambda *given, **named: (reach("reading"), run(*given, **named))[1]
    Database.transaction = watched
    writer._EDGES_A_BATCH = 1500  # so that the example takes several batches
    try:
        call(graph)
    except lncgraph.LncGraphError:
        sys.exit(REFUSED)
