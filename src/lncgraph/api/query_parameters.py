"""What a user writes for a library query's parameters, as the values that the graph holds."""

from collections.abc import Callable, Mapping
from typing import Any

from lncgraph.api.view import View
from lncgraph.cypher.catalogue import LibraryQuery
from lncgraph.errors import InputError, UnknownNameError
from lncgraph.loaders.names.lookup import fold

_EVERY_ROW = 2**31 - 1


def resolve_parameters(view: View, query: LibraryQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    values = {name.strip().removeprefix("$").lower(): value for name, value in given.items()}
    takes = ", ".join(map(str, query.parameters))
    if unknown := values.keys() - {parameter.name for parameter in query.parameters}:
        raise InputError(f'{query.name} has no parameter "{min(unknown)}". It takes: {takes}.')
    if missing := [
        p
        for p in query.parameters
        if p.default is None and p.kind != "method" and values.get(p.name) in (None, "")
    ]:
        options = " ".join(f"--param {p.name}={p.kind.upper()}" for p in missing)
        raise InputError(f"{query.name} needs {options}. It takes: {takes}.")
    return {p.name: _RESOLVERS[p.kind](view, str(values.get(p.name, p.default))) for p in query.parameters}


def _count(_: View, text: str) -> int:
    if not text.strip().isdecimal():
        raise InputError(f'The limit is "{text}". Give a number of rows, or 0 for all.')
    return min(int(text) or _EVERY_ROW, _EVERY_ROW)


def _network(view: View, text: str) -> str:
    view.require("ppi")
    names = [source.name for source in view.state.of_kind("ppi")]
    for name in names:
        if fold(name) == fold(text):
            return name
    raise UnknownNameError(f'No network is called "{text}". Loaded: {", ".join(names)}.')


_RESOLVERS: dict[str, Callable[[View, str], Any]] = {
    "gene": lambda view, text: view.gene_names.find(text),
    "lncrna": lambda view, text: view.gene_names.find(text, "lncrna"),
    "disease": lambda view, text: view.disease_names.find(text),
    "network": _network,
    "count": _count,
}
