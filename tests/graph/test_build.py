"""Builds from manifests that lack sources, or whose sources fail."""

import functools
import http.server
import re
import shutil
import threading
from contextlib import contextmanager

import pytest
from command_line import run
from snapshot import count

from lncgraph.api.building import IncompleteBuildError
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


@contextmanager
def serving(folder):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def publisher(example):
    with serving(example.manifest.parent) as address:
        yield address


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


def test_with_no_manifest_it_downloads_the_default_one_once(empty_graph, example, tmp_path, monkeypatch):
    published = tmp_path / "published"
    published.mkdir()
    chosen = {name: entries(example)[name] for name in ("genes", "network B")}
    for file in ("genes.gtf", "network_b.tsv"):
        shutil.copy(example.manifest.parent / file, published)
    network = published / "network_b.tsv"
    edges = "()-[:INTERACTS_WITH]->()"

    with serving(published) as address:
        with_login = address.replace("://", "://me:s3cret-word@")
        text = re.sub('path = ".*/', f'url = "{with_login}/', "".join(chosen.values()))
        monkeypatch.setattr("lncgraph.loaders.manifest.default_manifest_text", lambda: text)
        empty_graph.build()
        assert empty_graph.status(details=True)["url"][0] == f"{address}/genes.gtf"
        whole = count(empty_graph, edges)

        network.write_text("".join(network.read_text().splitlines(keepends=True)[:200]))
        empty_graph.build()
        assert count(empty_graph, edges) == whole
        empty_graph.build(refresh=True)
        assert 0 < (fewer := count(empty_graph, edges)) < whole

        network.write_text("<html><body>Down for maintenance</body></html>")
        with pytest.raises(
            IncompleteBuildError, match="keeps the earlier version of Demo network B"
        ) as failure:
            empty_graph.build(refresh=True)
        assert address in str(failure.value) and "s3cret-word" not in str(failure.value)
    empty_graph.build()
    assert count(empty_graph, edges) == fewer


def test_a_failed_source_is_named_when_a_later_stage_misses_it(empty_graph, example, tmp_path):
    chosen = {name: entries(example)[name] for name in ("genes", "diseases", "atlas A")}
    chosen["atlas A"] = chosen["atlas A"].replace("atlas_a.gct", "absent.gct")
    with pytest.raises(MissingDataError, match=r"(?s)no atlas.*absent\.gct does not exist"):
        empty_graph.build(manifest(tmp_path, chosen), atlas="Demo atlas A")


def test_lncrnas_that_are_newer_than_the_atlas_get_no_score_from_it(empty_graph, example, tmp_path):
    newer = example.planted["lncrna"].iloc[::2].tolist()
    lines = (example.manifest.parent / "atlas_b.tsv").read_text().splitlines(keepends=True)
    kept = [line for line in lines if line.split("\t")[0] not in newer]
    retired = "\t".join(["ENSG00000000001", *lines[1].split("\t")[1:]])
    (tmp_path / "older.tsv").write_text("".join([*kept, retired]))
    chosen = without(example, "atlas A")
    chosen["atlas B"] = re.sub("path = .*", 'path = "older.tsv"', chosen["atlas B"])

    report = empty_graph.build(manifest(tmp_path, chosen))

    assert report.set_index("name").loc["Demo atlas B", "unmatched"] == 1
    by_atlas, by_default = (
        empty_graph.rank(example.disease, method=method, top=0, include_known=True).set_index("id")
        for method in ("dislncrf", None)
    )
    measured = by_atlas.index.isin([line.split("\t")[0] for line in kept])
    assert by_atlas["score"].notna().tolist() == measured.tolist()
    assert not by_atlas.loc[newer, "evidence"].str.contains("expression").any()
    assert by_default.loc[newer, "score"].notna().any()
    assert any(re.match(f"dislncrf .* {measured.sum()} lncRNAs", note) for note in report.attrs["notes"])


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
