"""The example with awkward names, a screen and curated genes, on a server with the Docker settings."""

import re
from dataclasses import replace

import pytest
from analysts.compose import ComposeServer
from analysts.oddities import DISEASE, LNCRNA, SCREEN_PAPER
from analysts.plain_graph import PlainGraph
from headless import chromium

import lncgraph
from lncgraph.demo import generate
from lncgraph.graph.home import Home


@pytest.fixture(scope="session")
def odd_example(tmp_path_factory):
    example = generate(tmp_path_factory.mktemp("private folder"))
    folder = example.manifest.parent
    screened = range(1, 301, 2)
    added = [
        (
            "lncrna-diseases",
            "screen",
            "lncrna\tdisease\tpmid\n"
            + "".join(f"ENSG{9100000 + n:011}\tDOID:9900001\t{SCREEN_PAPER}\n" for n in screened),
        ),
        (
            "disease-genes",
            "curated",
            "gene\tdisease\n" + "".join(f"DEMO-PC{n}\tDOID:9910001\n" for n in range(1, 9)),
        ),
    ]
    for kind, name, rows in added:
        (folder / f"{name}.tsv").write_text(rows)
        with example.manifest.open("a") as manifest:
            manifest.write(f'\n[[source]]\nkind = "{kind}"\nname = "{name}"\npath = "{name}.tsv"\n')
    with (folder / "lncrna_diseases.tsv").open("a") as table:  # pairs with both a screen and a study
        table.writelines(
            f"DEMO-LNC{n}\tlncRNA\tHomo sapiens\t{example.disease}\t\t\t\t\t{SCREEN_PAPER}\n"
            for n in range(1, 111)
        )
    for file in folder.iterdir():
        text = file.read_text(encoding="utf-8").replace(example.disease, DISEASE)
        file.write_text(re.sub(rf"{example.lncrna}\b", LNCRNA, text), encoding="utf-8")
    return replace(example, disease=DISEASE, lncrna=LNCRNA)


@pytest.fixture(scope="session")
def compose_server(tmp_path_factory):
    server = ComposeServer(Home(tmp_path_factory.mktemp("compose server")))
    yield server
    server.stop()


@pytest.fixture(scope="session")
def odd_graph(odd_example, compose_server, tmp_path_factory):
    """Reached through NEO4J_URI. Tests only read it."""
    address = compose_server.start()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_URI", address.uri)
        patch.setenv("NEO4J_PASSWORD", address.password)
        graph = lncgraph.connect(tmp_path_factory.mktemp("private home"))
    with graph:
        graph.build(odd_example.manifest)
        yield graph


@pytest.fixture(scope="module")
def tab():
    with chromium(1400, 900) as opened:
        yield opened


@pytest.fixture(scope="session")
def plain(odd_graph):
    return PlainGraph(odd_graph)
