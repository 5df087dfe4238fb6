"""Runs one API call and kills this process, or its server, at the nth point of its writing.

Usage: killing.py HOME command|server N METHOD JSON_ARGUMENTS JSON_OPTIONS. Each transaction has two points:
before its commit and after it. With too large an N, it prints how many points there were.
"""

import json
import sys
from contextlib import contextmanager

import psutil

import lncgraph
from lncgraph.graph import writer
from lncgraph.graph.database import Database

home, victim, fatal_point, method, arguments, options = sys.argv[1:]
graph = lncgraph.connect(home)
points = 0
transaction = Database.transaction


def reach_point():
    global points
    points += 1
    if points == int(fatal_point):
        (psutil.Process() if victim == "command" else graph.store.server.process()).kill()


@contextmanager
def watched(database):
    with transaction(database) as opened:
        yield opened
        reach_point()
    reach_point()


Database.transaction = watched
writer._EDGES_A_BATCH = 1500  # so that the example takes several batches
try:
    getattr(graph, method)(*json.loads(arguments), **json.loads(options))
except lncgraph.LncGraphError as error:
    sys.exit(str(error))
print(points)
