"""The description of the samples that heads a GEO series matrix."""

import csv
from contextlib import closing
from itertools import takewhile
from pathlib import Path

import pandas as pd

from lncgraph.loaders.files import File

_NAMING = ("geo_accession", "title", "source_name_ch1")


def series_samples(path: Path) -> pd.DataFrame | None:
    """Return a row for each sample and a column for each characteristic; None for any other file."""
    file = File(path)
    if file.is_workbook() or not file.start().startswith("!Series_"):
        return None
    samples: dict[int, dict[str, str]] = {}
    with closing(file.blocks()) as blocks:
        lines = (line for block in blocks for line in block.splitlines())
        head = takewhile(lambda line: not line.startswith("!series_matrix_table_begin"), lines)
        for field, *cells in csv.reader((line for line in head if line.startswith("!Sample_")), "excel-tab"):
            field = field.removeprefix("!Sample_")
            for place, cell in enumerate(cells, 1):
                # One line may hold different characteristics, where a sample lacks one.
                name, _, value = cell.partition(":") if field == "characteristics_ch1" else (field, "", cell)
                if value.strip() and (field in _NAMING or field == "characteristics_ch1"):
                    samples.setdefault(place, {})[name.strip()] = value.strip()
    return pd.DataFrame.from_dict(samples, orient="index") if samples else None
