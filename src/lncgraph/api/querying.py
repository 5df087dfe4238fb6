"""Cypher from the user, and the library's queries by name."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd
from neo4j import graph

from lncgraph.api.query_parameters import resolve_parameters
from lncgraph.api.results import with_notes
from lncgraph.api.runs import CERNA_KINDS, is_current
from lncgraph.api.session import Session
from lncgraph.api.status import run_notes
from lncgraph.api.view import View
from lncgraph.cypher.catalogue import LibraryQuery, find_query, is_query_name, library
from lncgraph.errors import InputError, MissingDataError

_COMPUTED = re.compile("COMPETES_WITH|PREDICTED_FOR|MANIFESTS_IN")


class Querying(Session):
    def query(
        self, cypher: str | None = None, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> pd.DataFrame:
        """Run Cypher or the library query of that name; with neither, list the library.

        A library query's genes and diseases may be given as for `rank`, and `limit=0` gives every row.
        The database refuses any change unless `write` is set.
        """
        if cypher is None:
            if parameters or write:
                raise InputError('Name the query to run. "lncgraph query" alone lists the library.')
            return _listing()
        if not cypher.strip():
            raise InputError("The query is empty. Give Cypher, or the name of a library query.")
        if is_query_name(cypher):
            return self._library_query(find_query(cypher), parameters or {})
        with (self.writing if write else self.reading)(allow_empty=True) as view:
            columns, rows = view.database.run(cypher, parameters or {}, write=write)
            notes = stale_notes(view, cypher)
        return with_notes(_table([[_plain(value) for value in row] for row in rows], columns), notes)

    def query_text(self, name: str) -> str:
        """Return a library query's Cypher, with the comments that describe it."""
        return find_query(name).text

    def _library_query(self, named: LibraryQuery, given: Mapping[str, Any]) -> pd.DataFrame:
        with self.reading() as view:
            values = resolve_parameters(view, named, given)
            for need in named.needs:
                _require(view, need, values)
            columns, rows = view.database.run(named.text, values)
            notes = [] if named.needs else stale_notes(view, named.text)
        columns = [name for name in columns if name != "drawing"]
        if not rows:
            notes.append("The graph holds no answer to this.")
        elif len(rows) == values.get("limit") and not named.name.startswith("around_"):
            notes.append(f"These are the first {len(rows):,} rows. --param limit=0 gives all.")
        return with_notes(_table([row.values(*columns) for row in rows], columns), notes)


def stale_notes(view: View, cypher: str) -> list[str]:
    """Say what is stale or absent, if the query reads anything that lncgraph computes."""
    return run_notes(view.state) if _COMPUTED.search(cypher) else []


def _listing() -> pd.DataFrame:
    rows = [(named.name, named.signature, named.answers) for named in library().values()]
    return with_notes(
        pd.DataFrame(rows, columns=["name", "parameters", "answers"]),
        ['Run one with "lncgraph query NAME --param KEY=VALUE", or add --show for its Cypher.'],
    )


def _require(view: View, need: str, values: Mapping[str, Any]) -> None:
    if need == "cerna":
        for kind in CERNA_KINDS:
            view.require(kind)
        view.require_cerna()
    elif need == "predictions":
        _require_predictions(view, values["method"], values["disease"])
    else:
        view.require(need)


def _require_predictions(view: View, method: str, disease: str) -> None:
    runs = [run for run in view.state.runs if run.method == method]
    current = [run for run in runs if is_current(view.state, run)]
    if any(disease in run.diseases for run in current):
        return
    command = f"lncgraph score --method {method}"
    if any(run.complete for run in current):
        raise MissingDataError(
            f'No {method} predictions are stored for "{view.disease_titles[disease]}". '
            f'Run "{command} --disease {disease}".'
        )
    cause = "are stale, as a source has changed" if len(current) < len(runs) else "have not been written"
    underived = any("lncgraph derive" in note for note in run_notes(view.state))
    first = '"lncgraph derive", then ' if underived else ""
    raise MissingDataError(f'The {method} predictions {cause}. Run {first}"{command}".')


def _table(rows: list[list[Any]], columns: list[str]) -> pd.DataFrame:
    """Keep whole numbers whole where some are missing, which pandas would turn into floats."""
    table = pd.DataFrame(rows, columns=columns)
    for position, name in enumerate(columns):
        if table[name].dtype.kind == "f" and not any(isinstance(row[position], float) for row in rows):
            table[name] = pd.array([row[position] for row in rows], dtype="Int64")
    return table


def _plain(value: Any) -> Any:
    """Turn the driver's nodes, relationships and paths into dictionaries and lists."""
    match value:
        case graph.Node():
            return dict(value)
        case graph.Relationship():
            return {"type": value.type, **value}
        case graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return [_plain(part) for part in (value.start_node, *(part for step in steps for part in step))]
        case list():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
    return value
