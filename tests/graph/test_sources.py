"""Loads are all or nothing, leave other sources alone, and outdate what was derived from them."""

import gzip
import re

import pytest
from shared_data import real_file
from snapshot import count, differing, snapshot

from lncgraph.errors import InputError, MissingDataError, UnknownNameError


def original(example, name):
    return example.manifest.parent / name


def saved(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def revision(graph):
    return graph.query("MATCH (m:LncGraph) RETURN m.revision AS revision")["revision"][0]


def test_bad_files_and_repeats_change_nothing(scratch_graph, example, tmp_path):
    before = revision(scratch_graph)
    network = original(example, "network_b.tsv")
    (tmp_path / "cut.gz").write_bytes(gzip.compress(network.read_bytes())[:2000])
    bad = [
        tmp_path / "cut.gz",
        tmp_path / "absent.tsv",
        tmp_path,
        saved(tmp_path, "empty.tsv", ""),
        saved(tmp_path, "page.tsv", "<!DOCTYPE html><html><body>Not found</body></html>"),
        saved(tmp_path, "strangers.tsv", "gene_a\tgene_b\nNOSUCH1\tNOSUCH2\n"),
        original(example, "go.obo"),
    ]
    for file in bad:
        with pytest.raises(InputError, match=re.escape(file.name)):
            scratch_graph.load("ppi", file, name="Demo network B")
    scratch_graph.load("ppi", network, name="Demo network B")
    scratch_graph.build(example.manifest)
    assert revision(scratch_graph) == before


def test_a_source_needs_the_genes_that_it_names(empty_graph, example):
    with pytest.raises(InputError, match="no genes"):
        empty_graph.load("ppi", original(example, "network_b.tsv"))
    assert empty_graph.status().empty


def test_replacing_and_unloading_touch_one_source_and_what_came_of_it(scratch_graph, example, tmp_path):
    before = snapshot(scratch_graph)
    edges = saved(
        tmp_path, "mine.csv", "gene_a,gene_b\nDEMO-PC1,DEMO-PC2\nDEMO-PC2,DEMO-PC1\nDEMO-PC3,NOSUCH\n"
    )
    counts = scratch_graph.load("ppi", edges, name="Demo network B").iloc[0]
    assert (counts["read"], counts["unmatched"]) == (3, 1)
    assert count(scratch_graph, "()-[:INTERACTS_WITH {source: 'Demo network B'}]->()") == 1
    assert scratch_graph.unmatched("demo network b")[["row", "name"]].to_numpy().tolist() == [[4, "NOSUCH"]]
    changed = ["INTERACTS_WITH", "PREDICTED_FOR", "Run", "Scores", "Source"]
    assert differing(before, snapshot(scratch_graph)) == changed
    assert count(scratch_graph, "()-[:PREDICTED_FOR {method: 'dislncpri'}]->()") == 0
    assert count(scratch_graph, "()-[:PREDICTED_FOR {method: 'dislncrf'}]->()") > 0
    assert "stale" in scratch_graph.status().attrs["notes"][0]

    scratch_graph.unload("Demo network B")
    others = [edge for edge in before["INTERACTS_WITH"] if "network B" not in edge]
    assert snapshot(scratch_graph)["INTERACTS_WITH"] == others
    notes = scratch_graph.rank(example.disease, method="dislncpri").attrs["notes"]
    assert "network A" in notes[1] and "network B" not in notes[1]
    with pytest.raises(UnknownNameError, match='Did you mean "Demo network A"'):
        scratch_graph.unload("Demo network B")

    scratch_graph.build(example.manifest)
    assert differing(before, snapshot(scratch_graph)) == []


def test_stale_cerna_edges_are_removed_and_never_served(scratch_graph, example):
    scratch_graph.unload("Demo lncRNA sites")
    scratch_graph.load("mirna-targets", original(example, "lncrna_sites.txt"), name="Demo lncRNA sites")
    assert count(scratch_graph, "()-[:COMPETES_WITH]->()") == 0
    for ask in (lambda: scratch_graph.rank(example.disease), scratch_graph.score):
        with pytest.raises(MissingDataError, match="lncgraph derive"):
            ask()
    assert len(scratch_graph.rank(example.disease, method="dislncrf")) == 20
    assert scratch_graph.derive()["edges"][0] == count(scratch_graph, "()-[:COMPETES_WITH]->()") > 0
    assert len(scratch_graph.rank(example.disease)) == 20


def test_swapping_the_annotation_and_ontologies_and_back_restores_the_graph(scratch_graph, example, tmp_path):
    before = snapshot(scratch_graph)
    lines = original(example, "genes.gtf").read_text().splitlines(keepends=True)
    fewer = "".join(line for line in lines if not re.search(r'gene_name "DEMO-(LNC|PC)\d*7"', line))
    fewer = re.sub(r'"protein_coding"(.*"DEMO-PC1")', r'"lncRNA"\1', fewer)
    scratch_graph.load("genes", saved(tmp_path, "genes.gtf", fewer), name="Demo genes")
    assert count(scratch_graph, "(:LncRNA)") == 271
    assert count(scratch_graph, "(:LncRNA:ProteinCoding)") == 0
    assert "not in this annotation" in set(scratch_graph.unmatched("Demo network A")["reason"])
    for kind, name, file in [("go", "Demo GO", "go.obo"), ("diseases", "Demo diseases", "diseases.obo")]:
        text = original(example, file).read_text()
        header, *terms = text.split("[Term]")
        kept = [
            term for i, term in enumerate(terms) if i % 2 or f": {term.split()[1]}" in text.replace(term, "")
        ]
        scratch_graph.load(kind, saved(tmp_path, file, "[Term]".join([header, *kept])), name=name)
    assert {"GOTerm", "Disease", "ANNOTATED_WITH", "TARGETS"} <= set(
        differing(before, snapshot(scratch_graph))
    )

    scratch_graph.build(example.manifest)
    assert differing(before, snapshot(scratch_graph)) == []

    scratch_graph.unload("Demo genes")
    assert count(scratch_graph, "(:Gene)") == 0
    scratch_graph.load("genes", original(example, "genes.gtf"), name="Demo genes")
    scratch_graph.build(example.manifest)
    assert differing(before, snapshot(scratch_graph)) == []


def test_swapping_real_releases_of_the_disease_ontology_and_back_restores_the_graph(empty_graph, tmp_path):
    with gzip.open(real_file("reference/gencode.v19.genes.rebuilt.gff3.gz"), "rt") as annotation:
        lines = [line for line in annotation if line.startswith(("#", "chr11\t"))]
    newer, older = real_file("reference/doid_2024-01-31.obo.gz"), real_file("extra/doid_2016-01-22.obo.gz")
    empty_graph.load("genes", saved(tmp_path, "chr11.gff3", "".join(lines)))
    empty_graph.load("diseases", newer, name="ontology")
    empty_graph.load("lncrna-diseases", real_file("reference/lnc2cancer_v3.0_lncRNA.xlsx"))
    before = snapshot(empty_graph)

    empty_graph.load("diseases", older, name="ontology")
    assert differing(before, snapshot(empty_graph)) == ["ASSOCIATED_WITH", "Disease", "IS_A", "Source"]
    empty_graph.load("diseases", newer, name="ontology")
    assert differing(before, snapshot(empty_graph)) == []


def test_a_users_text_stays_text(scratch_graph, example, tmp_path):
    name = "x'}) DETACH DELETE n // `\"$a"
    atlas = saved(tmp_path, "atlas.tsv", f"gene\t=1+1\t<b>'\nDEMO-LNC1\t50\t1\n{example.lncrna}\t0\t9\n")
    scratch_graph.load("expression", atlas, name=name)
    found = scratch_graph.query(
        "MATCH ()-[:EXPRESSED_IN {source: $s}]->(t) RETURN t.name AS name", {"s": name}
    )
    assert sorted(found["name"]) == ["<b>'", "=1+1"]
    scratch_graph.unload(name)
    assert set(scratch_graph.query("MATCH (n:Tissue|Profile) RETURN n.atlas AS a")["a"]) == {
        "Demo atlas A",
        "Demo atlas B",
    }
