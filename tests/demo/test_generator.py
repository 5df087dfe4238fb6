import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, hypergeom

from lncgraph.demo import generate
from lncgraph.demo.mirnas import draw_targets
from lncgraph.demo.world import invent
from lncgraph.errors import InputError
from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.manifest import read_manifest
from lncgraph.loaders.parse import parse


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("example"))


@pytest.fixture(scope="module")
def rows(example):
    """Each kind's parsed rows; of two sources of a kind, the second's."""
    return {spec.kind: parse(spec).rows for spec in read_manifest(example.manifest)}


def test_the_seed_decides_every_byte(example, tmp_path):
    generate(tmp_path / "same")
    generate(tmp_path / "other", seed=1)
    assert contents(tmp_path / "same") == contents(example.manifest.parent) != contents(tmp_path / "other")


def test_the_readers_take_a_file_of_every_kind(rows):
    assert {kind for kind, table in rows.items() if len(table)} == set(KINDS)
    assert rows["genes"]["biotype"].value_counts().to_dict() == {"protein_coding": 1200, "lncRNA": 300}


def test_the_files_list_exactly_the_known_part_of_what_was_planted(example, rows):
    gene = rows["gene-names"].set_index("symbol")["ensembl"].str[0]
    disease = rows["diseases"].set_index("name")["id"]
    known = rows["lncrna-diseases"]
    listed = set(zip(known["disease"].map(disease), known["gene"].map(gene), strict=True))
    planted = example.planted.set_index(["disease", "lncrna"])["known"]
    assert planted.tolist() == [pair in listed for pair in planted.index]
    assert not planted[disease[example.disease], gene[example.lncrna]]
    assert set((known["pmids"].astype(int) < 29_300_000).tolist()) == {True, False}


def test_the_special_diseases_have_the_evidence_that_their_names_promise(example, rows):
    genes = rows["disease-genes"].query("confidence >= 2")["disease"].value_counts()
    lncrnas = rows["lncrna-diseases"]["disease"].value_counts()
    evidence = pd.DataFrame({"genes": genes, "lncrnas": lncrnas}).fillna(0)
    assert evidence.loc[example.disease_without_lncrnas].tolist() == [60, 0]
    assert evidence.loc[example.disease_without_forests].tolist() == [0, 5]
    assert evidence.loc[example.disease_with_borrowed_forests].tolist() == [10, 2]
    assert example.disease_without_data not in evidence.index


@settings(max_examples=4)
@given(st.integers(120, 450), st.integers(0, 1000))
def test_planted_lncrnas_compete_with_their_modules(size, seed):
    rng = np.random.default_rng(seed)
    world = invent(size, rng)
    lncrnas, coding = (
        pd.crosstab(*pairs).reindex(columns=world.mirnas.index, fill_value=0)
        for pairs in draw_targets(world, rng)
    )
    shared = (lncrnas @ coding.T).to_numpy()
    rows, columns = np.nonzero(shared >= 3)
    p = np.ones(shared.shape)
    degrees = lncrnas.sum(axis=1).iloc[rows], coding.sum(axis=1).iloc[columns]
    p[rows, columns] = hypergeom.sf(shared[rows, columns] - 1, len(world.mirnas), *degrees)
    edge = false_discovery_control(p.ravel()).reshape(p.shape) < 0.01
    module = world.lncrnas["module"][lncrnas.index].to_numpy()[:, None]
    together = (module == world.coding["module"][coding.index].to_numpy()) & (module >= 0)
    assert edge[together].mean() > 0.8
    assert edge[~together].mean() < 0.02


@pytest.mark.parametrize("options", [{"size": 10}, {"size": 10**9}, {"seed": -1}])
def test_impossible_settings_are_refused_before_anything_is_written(tmp_path, options):
    with pytest.raises(InputError, match=str(*options.values())):
        generate(tmp_path / "example", **options)
    assert not (tmp_path / "example").exists()
