"""Real Neo4j servers, each started once for the whole run."""

import os

import pytest
from hypothesis import settings
from shared_data import real_file

import lncgraph
from lncgraph.demo import generate

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_graph(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("LNCGRAPH_HOME", str(tmp_path_factory.mktemp("default home")))
        yield


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("example"))


@pytest.fixture(scope="session")
def demo_graph(example, tmp_path_factory):
    """The example, built. Tests only read it."""
    graph = lncgraph.connect(tmp_path_factory.mktemp("demo home"))
    try:
        graph.build(example.manifest)
        yield graph
    finally:
        graph.stop()


@pytest.fixture(scope="session")
def reference_graph(tmp_path_factory):
    """The reference data, built. Tests only read it. LNCGRAPH_TEST_REFERENCE_HOME names one already built."""
    if kept := os.environ.get("LNCGRAPH_TEST_REFERENCE_HOME"):
        with lncgraph.connect(kept) as graph:
            yield graph
        return
    manifest = real_file("reference/sources.toml")
    graph = lncgraph.connect(tmp_path_factory.mktemp("reference home"))
    try:
        graph.build(manifest)
        yield graph
    finally:
        graph.stop()


@pytest.fixture(scope="session")
def _scratch_server(tmp_path_factory):
    graph = lncgraph.connect(tmp_path_factory.mktemp("scratch home"))
    yield graph
    graph.stop()


@pytest.fixture
def empty_graph(_scratch_server):
    """A running server with nothing in it, for tests that write."""
    _scratch_server.store.connect().run("MATCH (n) DETACH DELETE n", {}, write=True)
    return _scratch_server


@pytest.fixture
def scratch_graph(empty_graph, example):
    """The example, built, for tests that change it."""
    empty_graph.build(example.manifest)
    return empty_graph


def pytest_collection_modifyitems(items):
    for item in items:
        if "reference_graph" in item.fixturenames:
            item.add_marker("reference")
