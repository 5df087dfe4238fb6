"""Builds from manifests that lack sources, or whose sources fail."""

import functools
import http.server
import re
import threading

import pytest
from command_line import run
from snapshot import count

from lncgraph.errors import MissingDataError


def entries(example):
    """Return the example's manifest entries by name, with absolute paths."""
    text = example.manifest.read_text().replace('path = "', f'path = "{example.manifest.parent.as_posix()}/')
    return {
        re.search(r'name = "Demo (.*)"', entry)[1]: f"[[source]]{entry}"
        for entry in text.split("[[source]]")[1:]
    }


def manifest(folder, chosen):
    (folder / "sources.toml").write_text("".join(chosen.values()))
    return folder / "sources.toml"


def without(example, *names):
    return {name: entry for name, entry in entries(example).items() if name not in names}


@pytest.fixture
def publisher(example):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=example.manifest.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_dead_links_fail_the_build_but_everything_else_loads(empty_graph, example, publisher, tmp_path):
    chosen = entries(example)
    for name, address in [("network A", "gone.txt"), ("atlas B", ""), ("network B", "network_b.tsv")]:
        chosen[name] = re.sub("path = .*", f'url = "{publisher}/{address}"\nlicence = "CC0"', chosen[name])

    done = run(empty_graph.home.path, "build", manifest(tmp_path, chosen))

    assert done.returncode == 1
    failures = done.stderr[done.stderr.index("Error:") :]
    assert "Demo network A" in failures and "Demo atlas B" in failures and "path" in failures
    sources = empty_graph.status(details=True).set_index("name")
    assert len(sources) == len(chosen) - 2
    assert sources.loc["Demo network B", ["url", "licence"]].tolist() == [f"{publisher}/network_b.tsv", "CC0"]
    assert sources["sha256"].str.fullmatch("[0-9a-f]{64}").all()
    assert len(empty_graph.rank(example.disease)) == 20


def test_a_graph_without_lncrna_associations_ranks_and_says_what_it_lacks(empty_graph, example, tmp_path):
    report = empty_graph.build(manifest(tmp_path, without(example, "known lncRNAs")))
    assert any(re.match("dislncpri .* 0 diseases.*lncrna-diseases", note) for note in report.attrs["notes"])
    assert empty_graph.rank(example.disease)["score"].notna().all()
    with pytest.raises(MissingDataError, match="--seeds"):
        empty_graph.rank(example.disease, method="dislncpri")
    assert empty_graph.rank(example.disease, method="dislncpri", seeds=example.lncrna)["score"].notna().all()


@pytest.mark.parametrize(
    ("lacking", "kind", "working"),
    [
        (("atlas A", "atlas B"), "expression", "dislncpri"),
        (("lncRNA sites", "mRNA targets"), "mirna-targets", "dislncrf"),
        (("GO", "GO annotations", "network A", "network B"), "ppi", "dislncrf"),
    ],
)
def test_fusion_serves_a_graph_with_one_method(lacking, kind, working, empty_graph, example, tmp_path):
    empty_graph.build(manifest(tmp_path, without(example, *lacking)))
    assert kind in empty_graph.coverage().set_index("method").loc["fusion", "missing_sources"]
    rankings = [
        empty_graph.rank(example.disease, method=method)["id"].tolist() for method in ("fusion", working)
    ]
    assert rankings[0] == rankings[1]
    assert empty_graph.rank(example.disease)["score"].notna().all()


def test_build_keeps_other_sources_and_earlier_settings_unless_told(scratch_graph, example, tmp_path):
    scratch_graph.derive(min_shared=8)
    scratch_graph.score(random_seed=5)
    smaller = manifest(tmp_path, without(example, "network B"))
    assert "Demo network B" in scratch_graph.build(smaller).attrs["notes"][0]
    assert "Demo network B" not in set(scratch_graph.build(smaller, prune=True)["name"])
    assert count(scratch_graph, "()-[r:COMPETES_WITH WHERE r.shared < 8]->()") == 0
    assert scratch_graph.rank(example.disease, method="fusion").attrs["settings"]["random_seed"] == 5
    assert not scratch_graph.runs()["stale"].any()
