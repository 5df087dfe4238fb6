"""Read another method's scores: a row for each disease and lncRNA."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.headers import first_named, is_number
from lncgraph.loaders.names.diseases import DiseaseNames
from lncgraph.loaders.names.genes import GeneNames
from lncgraph.loaders.pair_tables import DISEASE_COLUMNS, find_column, given_columns, ids_of, unmatched_note
from lncgraph.loaders.tables import numbers, read_table


def read_scores(
    path: Path, genes: GeneNames, diseases: DiseaseNames, columns: Mapping[str, str] | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Return a disease-by-lncRNA table of ids, and notes on what did not match."""
    table = read_table(path)
    given = given_columns(table, path, columns, ("disease", "lncrna", "score"))
    matchers = {
        "disease": (DISEASE_COLUMNS, lambda names: diseases.match(names)["id"]),
        "lncrna": (
            ("lncrna", "lncrnaid", "id", "gene", "symbol"),
            lambda names: genes.match(names, "lncrna")["id"],
        ),
    }
    rows, notes = pd.DataFrame(index=table.index), []
    for role, (headings, match) in matchers.items():
        given[role] = find_column(table, path, role, given, headings, match)
        ids = ids_of(table.iloc[:, given[role]], match)
        rows[role] = table.iloc[:, given[role]].map(ids)
        notes += unmatched_note("lncRNAs" if role == "lncrna" else "diseases", ids)
    rows["score"] = numbers(table.iloc[:, [_score_column(table, path, given)]], path).iloc[:, 0]
    rows = rows.dropna()
    if rows.empty:
        raise InputError(f"{path} has no score for a disease and a lncRNA of the graph. {' '.join(notes)}")
    (down, diseases_found), (across, lncrnas) = (pd.factorize(rows[role]) for role in matchers)
    values = np.full((len(diseases_found), len(lncrnas)), np.nan)
    np.fmax.at(values, (down, across), rows["score"].to_numpy())
    if repeated := len(rows) - np.count_nonzero(~np.isnan(values)):
        notes.append(f"Rows that repeat a pair: {repeated:,}. Each pair keeps its highest score.")
    return pd.DataFrame(values, diseases_found, lncrnas), notes


def _score_column(table: pd.DataFrame, path: Path, given: Mapping[str, int]) -> int:
    named = given.get("score", first_named(list(table.columns), ("score", "scores", "probability")))
    if named is not None:
        return named
    free = [position for position in range(table.shape[1]) if position not in given.values()]
    # A rank or a p-value would be read upside down, so only a column with no heading is taken on trust.
    if len(free) != 1 or not is_number(table.columns[free[0]]):
        raise InputError(
            f"{path} has no column called score, in which higher is better. Found: "
            f"{', '.join(table.columns[:12])}. Name it with --column score=NAME."
        )
    return free[0]
