import pytest

from lncgraph.loaders.manifest import read_manifest


@pytest.fixture(scope="module", autouse=True)
def _short_lived_servers():
    """These tests start many servers, none of which lives to repay Java's optimising compiler."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield


@pytest.fixture
def derived_graph(empty_graph, example):
    """The example with its ceRNA edges, but without the scores that take most of a build's time."""
    empty_graph._change_sources(read_manifest(example.manifest), lambda _: True)
    empty_graph.derive()
    return empty_graph
