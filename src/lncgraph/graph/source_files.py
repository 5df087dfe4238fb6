"""Each source's parsed and unmatched rows, kept in the home under their fingerprints."""

import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from lncgraph.errors import MissingDataError
from lncgraph.graph.change import parquet_bytes
from lncgraph.graph.home import write_atomically
from lncgraph.graph.state import Source
from lncgraph.loaders.records import Parsed


class SourceFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def has_parsed(self, key: str) -> bool:
        return (self.folder / f"{key}.json").exists() and (self.folder / f"{key}.parquet").exists()

    def save_parsed(self, key: str, parsed: Parsed) -> None:
        write_atomically(self.folder / f"{key}.parquet", parquet_bytes(parsed.rows))
        about = {name: value for name, value in vars(parsed).items() if name != "rows"}
        write_atomically(self.folder / f"{key}.json", json.dumps(about).encode())

    def parsed(self, source: Source) -> Parsed:
        rows = self._table(source, f"{source.rows}.parquet")
        return Parsed(rows=rows, **json.loads((self.folder / f"{source.rows}.json").read_bytes()))

    def save_unmatched(self, key: str, unmatched: pd.DataFrame) -> None:
        write_atomically(self.folder / f"{key}.unmatched.parquet", parquet_bytes(unmatched))

    def unmatched(self, source: Source) -> pd.DataFrame:
        return self._table(source, f"{source.fingerprint}.unmatched.parquet")

    def keep_only(self, sources: Iterable[Source]) -> None:
        keys = {key for source in sources for key in (source.rows, source.fingerprint)}
        for path in self.folder.iterdir():
            if path.name.partition(".")[0] not in keys:
                path.unlink()

    def _table(self, source: Source, name: str) -> pd.DataFrame:
        if not (self.folder / name).exists():
            raise MissingDataError(
                f'This home does not hold the rows of "{source.name}". '
                "Use the home that built the graph, or load that source again."
            )
        return pd.read_parquet(self.folder / name)
