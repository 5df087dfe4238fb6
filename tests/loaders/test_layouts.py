"""Every layout gives the right rows, however its file was saved."""

from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from loaders.examples import EXAMPLES, read, records
from loaders.resaving import OF_BYTES, OF_CELLS, cells_of

from lncgraph.errors import InputError
from lncgraph.loaders import files
from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.parse import parse
from lncgraph.loaders.records import SourceSpec

TABLES = [name for name, example in EXAMPLES.items() if example.is_table]
OWN = [name for name, example in EXAMPLES.items() if example.layout.endswith(("table", "list"))]


def check(parsed, example, without=()):
    columns = example.columns.split()
    expected = [
        tuple(v for c, v in zip(columns, row, strict=True) if c not in without) for row in example.rows
    ]
    assert records(parsed.rows, [column for column in columns if column not in without]) == expected
    assert (parsed.layout, parsed.filtered) == (example.layout, example.filtered)
    assert parsed.read == len(parsed.rows) + sum(parsed.filtered.values())


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_layout_gives_its_rows_and_they_survive_parquet(tmp_path, name):
    example = EXAMPLES[name]
    parsed = read(tmp_path, example.kind, example.content)
    check(parsed, example)
    parsed.rows.to_parquet(tmp_path / "rows")
    again = pd.read_parquet(tmp_path / "rows")
    assert again.dtypes.equals(parsed.rows.dtypes)
    assert again.to_json() == parsed.rows.to_json()


@pytest.mark.parametrize("way", OF_BYTES)
def test_packing_and_line_ends_change_nothing(tmp_path, way):
    for example in EXAMPLES.values():
        check(read(tmp_path, example.kind, OF_BYTES[way](example.content.encode())), example, without=["row"])


@pytest.mark.parametrize("way", OF_CELLS)
@pytest.mark.parametrize("name", TABLES)
def test_saving_a_table_again_changes_nothing(tmp_path, name, way):
    example = EXAMPLES[name]
    check(read(tmp_path, example.kind, OF_CELLS[way](cells_of(example.content))), example)


def test_block_boundaries_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK", 16)
    for example in EXAMPLES.values():
        check(read(tmp_path, example.kind, example.content), example)


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name not in OWN])
def test_a_publishers_file_is_refused_as_any_other_kind(tmp_path, name):
    example = EXAMPLES[name]
    for kind in KINDS.keys() - {example.kind}:
        with pytest.raises(InputError):
            read(tmp_path, kind, example.content)


def test_files_can_be_parsed_at_once(tmp_path):
    specs = [SourceSpec(example.kind, name, tmp_path / name) for name, example in EXAMPLES.items()]
    for spec in specs:
        spec.path.write_bytes(EXAMPLES[spec.name].content.encode())
    with ThreadPoolExecutor(4) as pool:
        for spec, parsed in zip(specs, pool.map(parse, specs), strict=True):
            check(parsed, EXAMPLES[spec.name])
