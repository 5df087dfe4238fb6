import pandas as pd
import pytest

import lncgraph
from lncgraph.api.cohort_analysis import Naming
from lncgraph.demo import generate
from lncgraph.loaders.manifest import read_manifest
from lncgraph.loaders.parse import parse
from lncgraph.loaders.resolve.catalog import Catalog


@pytest.fixture(scope="session")
def naming(tmp_path_factory):
    """The demo's genes: DEMO-LNC7 is ENSG00009100007 and Entrez 909100007, DEMO-PC7 is ENSG00009000007."""
    specs = read_manifest(generate(tmp_path_factory.mktemp("names"), size=120).manifest)
    catalog = Catalog(lambda kind: [parse(spec) for spec in specs if spec.kind == kind])
    return Naming(catalog.gene_names, catalog.genes.set_index("id")["symbol"])


@pytest.fixture
def no_graph(tmp_path, monkeypatch):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    with lncgraph.connect(tmp_path / "home") as graph:
        yield graph


@pytest.fixture
def save(tmp_path):
    """Write text or a table to a new file."""

    def save(content, suffix=".tsv"):
        path = tmp_path / f"file{len(list(tmp_path.iterdir()))}{suffix}"
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(sep="\t", index=not isinstance(content.index, pd.RangeIndex))
        path.write_text(content, encoding="utf-8")
        return path

    return save
