"""Nodes and edges as TSV and GraphML, written a batch at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import feather

from lncgraph.report.text_tables import spreadsheet_text

_GRAPHML_TYPES = {pa.bool_(): "boolean", pa.int64(): "long", pa.float64(): "double", pa.string(): "string"}
_XML_ENTITIES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NEEDS_QUOTES = re.compile('["\t\n\r]')


class Batches:
    """Tables put aside on disk, since both formats name every column before the first row."""

    def __init__(self, folder: Path, leading: Sequence[str]) -> None:
        folder.mkdir()
        self.folder, self.leading = folder, list(leading)
        self.rows = 0
        self._files: list[Path] = []
        self._types = {name: pa.string() for name in leading}

    def add(self, table: pa.Table) -> None:
        for field in table.schema:
            if self._types.setdefault(field.name, field.type) != field.type:
                self._types[field.name] = pa.string()
        if len(table):
            self._files.append(self.folder / str(len(self._files)))
            feather.write_feather(table, self._files[-1])
            self.rows += len(table)

    @property
    def columns(self) -> dict[str, pa.DataType]:
        names = [*self.leading, *sorted(self._types.keys() - set(self.leading))]
        return {name: self._types[name] for name in names}

    def __iter__(self) -> Iterator[dict[str, pa.Array]]:
        for file in self._files:
            table = feather.read_table(file, memory_map=False)
            yield {name: table[name].combine_chunks() for name in table.column_names}


def write_tsv_file(batches: Batches, path: Path) -> None:
    names = list(batches.columns)
    with path.open("wb") as stream:
        stream.write("\t".join(map(_tsv_cell, names)).encode() + b"\n")
        for batch in batches:
            cells = [_texts(batch[name], _tsv_cell) if name in batch else "" for name in names]
            _write_lines(stream, cells, "\t")


def write_graphml(nodes: Batches, edges: Batches, path: Path) -> None:
    """Write one directed multigraph. Cytoscape labels nodes by `name`, and edges by `interaction`."""
    node_keys = {name: f"n{number}" for number, name in enumerate(nodes.columns)}
    edge_keys = {name: f"e{number}" for number, name in enumerate(edges.columns) if name not in edges.leading}
    keys = [(key, "node", name, nodes.columns[name]) for name, key in node_keys.items()]
    keys += [(key, "edge", name, edges.columns[name]) for name, key in edge_keys.items()]
    keys.append(("interaction", "edge", "interaction", pa.string()))
    head = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *(
            f'<key id="{key}" for="{scope}" attr.name="{_xml(name)}" attr.type="{_GRAPHML_TYPES[kind]}"/>'
            for key, scope, name, kind in keys
        ),
        '<graph id="lncgraph" edgedefault="directed">\n',
    ]
    with path.open("wb") as stream:
        stream.write("\n".join(head).encode())
        for batch in nodes:
            opening = ['<node id="', _texts(batch["id"], _xml), '">']
            _write_lines(stream, [*opening, *_data(batch, node_keys), "</node>"])
        for batch in edges:
            start, end = _texts(batch["start"], _xml), _texts(batch["end"], _xml)
            data = _data(batch, {"type": "interaction"} | edge_keys)
            _write_lines(stream, ['<edge source="', start, '" target="', end, '">', *data, "</edge>"])
        stream.write(b"</graph>\n</graphml>\n")


def _data(batch: dict[str, pa.Array], keys: dict[str, str]) -> list[pa.Array]:
    return [
        pc.binary_join_element_wise(f'<data key="{key}">', _texts(batch[name], _xml), "</data>", "")
        for name, key in keys.items()
        if name in batch
    ]


def _texts(column: pa.Array, make_safe: Callable[[str], str]) -> pa.Array:
    """Return a column as text, making each distinct piece of the graph's own text safe once."""
    if column.type != pa.string():
        return column.cast(pa.string())
    encoded = column.dictionary_encode()
    return pa.array(map(make_safe, encoded.dictionary.to_pylist()), pa.string()).take(encoded.indices)


def _write_lines(stream: BinaryIO, parts: Sequence[pa.Array | str], separator: str = "") -> None:
    lines = pc.binary_join_element_wise(*parts, separator, null_handling="replace")
    stream.write(("\n".join(lines.to_pylist()) + "\n").encode())


def _tsv_cell(text: str) -> str:
    text = spreadsheet_text(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _xml(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text), _XML_ENTITIES)
