"""Input past a limit is refused, and damaged input gives rows or an InputError, never anything else."""

import gzip
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loaders.examples import EXAMPLES, read
from loaders.resaving import OF_BYTES, OF_CELLS, as_xlsx, cells_of, zipped

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.tables import read_table

EDGES = "".join(f"FAKE{i}\tFAKE{i + 1}\n" for i in range(200))


@pytest.mark.parametrize(
    ("limit", "kind", "content"),
    [
        ("UNPACKED_BYTES", "ppi", EDGES),
        ("UNPACKED_BYTES", "ppi", zipped({"x": EDGES})),
        ("ROWS", "ppi", EDGES),
        ("COLUMNS", "ppi", EDGES),
        ("KEPT_BYTES", "ppi", EDGES),
        ("KEPT_BYTES", "genes", EXAMPLES["gtf"].content),
        ("CELLS", "expression", EXAMPLES["atlas"].content),
        ("TERMS", "go", EXAMPLES["go"].content),
        ("WORKBOOK_BYTES", "ppi", as_xlsx(Data=cells_of(EDGES))),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_each_limit_is_enforced(tmp_path, monkeypatch, limit, kind, content):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="past the limit of 1 "):
        read(tmp_path, kind, content)


def test_an_endless_line_is_refused(tmp_path):
    with pytest.raises(InputError, match="characters in a line"):
        read(tmp_path, "ppi", gzip.compress(b"A" * 2**20) * 10_000)


def test_a_file_that_unpacks_without_end_is_refused(tmp_path):
    with pytest.raises(InputError, match="times its size"):
        read(tmp_path, "ppi", gzip.compress((b"A" * 2**18 + b"\tB\n") * 4) * 10_000)


def test_a_sheet_with_a_far_cell_is_refused_before_it_is_loaded(tmp_path):
    with zipfile.ZipFile(io.BytesIO(as_xlsx(Data=[["A", "B"], ["C", "D"]]))) as book:
        parts = {name: book.read(name).replace(b'r="B2"', b'r="XFD1048576"') for name in book.namelist()}
    with pytest.raises(InputError, match="cells in a sheet"):
        read(tmp_path, "ppi", zipped(parts))


PIECES = [
    b"",
    b"\t",
    b"\n",
    b'"',
    b",",
    b";",
    b" ",
    b"#",
    b"-",
    b"NA",
    b"\xff",
    b"9" * 25,
    b"\x1e",
    "²".encode(),
]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 5, 40, 9999]), st.sampled_from(PIECES)), max_size=4
)


def damaged(content, edits):
    for where, length, piece in edits:
        at = int(where * len(content))
        content = content[:at] + piece + content[at + length :]
    return content


@settings(max_examples=400)
@given(
    name=st.sampled_from(list(EXAMPLES)),
    edits=EDITS,
    way=st.sampled_from([None, None, None, "csv", "german csv", "xlsx", "gzip", "zip"]),
    other_kind=st.none() | st.sampled_from(list(KINDS)),
)
def test_damage_gives_sound_rows_or_a_clear_error(tmp_path_factory, name, edits, way, other_kind):
    example, folder = EXAMPLES[name], tmp_path_factory.getbasetemp()
    content = example.content.encode()
    if way:
        content = OF_BYTES[way](content) if way in OF_BYTES else OF_CELLS[way](cells_of(example.content))
    with suppress(InputError):
        parsed = read(folder, other_kind or example.kind, damaged(content, edits))
        assert 0 < len(parsed.rows) == parsed.read - sum(parsed.filtered.values())
        assert parsed.rows["row"].is_monotonic_increasing
        parsed.rows.to_parquet(io.BytesIO())
    with suppress(InputError):
        assert read_table(folder / "input").index.is_unique


@pytest.mark.parametrize("way", ["gzip", "zip"])
def test_a_packed_file_cut_anywhere_is_refused(tmp_path, way):
    content = OF_BYTES[way](EXAMPLES["iid"].content.encode())
    for length in range(0, len(content), 3):
        with pytest.raises(InputError):
            read(tmp_path, "ppi", content[:length])
