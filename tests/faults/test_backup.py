import zipfile

import psutil
import pytest
from snapshot import differing, snapshot

import lncgraph
from lncgraph.errors import InputError, ServerError


def test_a_backup_comes_back_whole_in_another_home_and_loses_nothing_there(
    derived_graph, example, tmp_path, monkeypatch
):
    derived_graph.query(
        "MATCH (g:Gene {symbol: 'DEMO-LNC1'}) CREATE (g)-[:NOTED]->(:Note {text: 'mine'})", write=True
    )
    before, unmatched = snapshot(derived_graph), derived_graph.unmatched()
    file = tmp_path / "my backup.zip"
    password = derived_graph.connection()["password"][0]
    with monkeypatch.context() as patch:
        patch.setattr(psutil.Process, "terminate", psutil.Process.kill)  # as on Windows
        derived_graph.backup(file)
    assert password.encode() not in file.read_bytes()
    with pytest.raises(InputError, match="already exists"):
        derived_graph.backup(file)

    other = lncgraph.connect(tmp_path / "other home")
    try:
        other.load("diseases", example.manifest.parent / "diseases.obo", name="its own")
        content = bytearray(file.read_bytes())
        content[len(content) // 2] ^= 1
        for damaged in (content, content[:-100], b""):
            (tmp_path / "damaged.zip").write_bytes(damaged)
            with pytest.raises(InputError, match="damaged"):
                other.restore(tmp_path / "damaged.zip")
        assert other.status()["name"].tolist() == ["its own"]

        notes = other.restore(file).attrs["notes"]
        assert differing(snapshot(other), before) == []
        assert other.unmatched().equals(unmatched)
        other.unload("Demo gene names")  # resolves the other sources again, from their restored rows
        [replaced] = (other.home.path / "replaced").iterdir()
        assert str(replaced) in notes[0] and "neo4j.dump" in zipfile.Path(replaced).root.namelist()

        # A graph whose files are damaged is what a backup is for.
        other.stop()
        for store in (other.store.server.root / "data" / "databases" / "neo4j").glob("neostore*"):
            store.write_bytes(b"damaged")
        with pytest.raises(ServerError, match="lncgraph restore"):
            other.status()
        assert other.restore(replaced)["name"].tolist() == ["its own"]
        [bare] = (other.home.path / "replaced").glob("*/data/databases/neo4j/neostore")
        assert bare.read_bytes().startswith(b"damaged")
    finally:
        other.stop()


def test_a_backup_of_a_newer_format_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("lncgraph.json", '{"format": 99}')
    with pytest.raises(ServerError, match="format version 99"):
        lncgraph.connect(tmp_path / "home").restore(tmp_path / "newer.zip")
