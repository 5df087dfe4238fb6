"""What a user writes for a library query's parameters, as the values that the graph holds."""

from collections.abc import Callable, Mapping
from typing import Any

from lncgraph.analytics.methods import method_name
from lncgraph.api.view import View
from lncgraph.cypher.catalogue import LibraryQuery, Parameter
from lncgraph.errors import InputError, UnknownNameError
from lncgraph.graph.pull import pull_nodes
from lncgraph.loaders.names.lookup import fold

_LARGEST = 2**31 - 1


def resolve_parameters(view: View, query: LibraryQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return every parameter of the query: names as ids, and defaults for those not given."""
    texts = {
        name.lstrip("$").lower(): str(value).strip() for name, value in given.items() if value is not None
    }
    takes = f"It takes: {query.signature}."
    if unknown := texts.keys() - {parameter.name for parameter in query.parameters}:
        raise InputError(f'{query.name} has no parameter "{min(unknown)}". {takes}')
    if missing := [p for p in query.parameters if p.default is None and not texts.get(p.name)]:
        options = " ".join(f"--param {p.name}={p.kind.upper()}" for p in missing)
        raise InputError(f"{query.name} needs {options}. {takes}")
    return {p.name: _resolved(view, p, texts.get(p.name) or str(p.default)) for p in query.parameters}


def _resolved(view: View, parameter: Parameter, text: str) -> str | int:
    if parameter.kind in _NAMED:
        return _NAMED[parameter.kind](view, text)
    is_limit = parameter.kind == "limit"
    if not text.isdecimal():
        wanted = "a number of rows, or 0 for all" if is_limit else f"a whole number of {parameter.kind}"
        raise InputError(f'{parameter.name} is "{text}". Give {wanted}.')
    return _LARGEST if is_limit and not int(text) else min(int(text), _LARGEST)


def _network(view: View, text: str) -> str:
    view.require("ppi")
    names = [source.name for source in view.state.of_kind("ppi")]
    if alike := [name for name in names if fold(name) == fold(text)]:
        return text if text in alike else alike[0]
    raise UnknownNameError(f'No network is called "{text}". Loaded: {", ".join(names)}.')


def _tissue(view: View, text: str) -> str:
    from rapidfuzz import process

    view.require("expression")
    tissues = pull_nodes(view.database, "Tissue").reindex(columns=["id", "name"])
    names = {fold(name): name for name in tissues["name"]}
    if found := names.get(fold(text)) or {fold(key): key for key in tissues["id"]}.get(fold(text)):
        return found
    close = process.extract(fold(text), list(names), limit=5, score_cutoff=75)
    if close:
        advice = "Did you mean " + " or ".join(f'"{names[key]}"' for key, *_ in close) + "?"
    else:
        advice = f"Loaded: {', '.join(sorted(names.values(), key=fold))}."
    raise UnknownNameError(f'No tissue is called "{text}". {advice}')


_NAMED: dict[str, Callable[[View, str], str]] = {
    "gene": lambda view, text: view.gene_names.find(text),
    "lncrna": lambda view, text: view.gene_names.find(text, "lncrna"),
    "coding-gene": lambda view, text: view.gene_names.find(text, "protein_coding"),
    "disease": lambda view, text: view.disease_names.find(text),
    "method": lambda _, text: method_name(text),
    "network": _network,
    "tissue": _tissue,
}
