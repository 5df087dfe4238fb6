"""The neighbourhood that `browse` draws and `export` writes, for a name that is a disease's or a lncRNA's."""

from typing import Any, NamedTuple

from lncgraph.api.query_parameters import resolve_parameters
from lncgraph.api.view import View
from lncgraph.cypher.catalogue import LibraryQuery, find_query
from lncgraph.errors import UnknownNameError
from lncgraph.loaders.names.lookup import fold


class Neighbourhood(NamedTuple):
    title: str
    query: LibraryQuery
    parameters: dict[str, Any]


def neighbourhood(view: View, name: str, limit: int | None = None) -> Neighbourhood:
    """`limit` is the most nodes of each relation: 0 for all, and None for the query's default."""
    kind, node, title = _centre(view, name)
    query = find_query(f"around_{kind}")
    return Neighbourhood(title, query, resolve_parameters(view, query, {kind: node, "limit": limit}))


def _centre(view: View, name: str) -> tuple[str, str, str]:
    """Return the kind, id and title. A symbol or a disease's own name outranks an alias or synonym."""
    found, refusals = [], []
    try:
        gene = view.gene_names.find(name, "lncrna")
        found.append(("lncrna", gene, view.lncrnas["symbol"][gene]))
    except UnknownNameError as error:
        refusals.append(str(error))
    if view.state.of_kind("diseases"):
        try:
            disease = view.disease_names.find(name)
            found.append(("disease", disease, view.disease_titles[disease]))
        except UnknownNameError as error:
            refusals.append(str(error))
    if not found:
        raise UnknownNameError(" ".join(refusals))
    best = [centre for centre in found if fold(centre[2]) == fold(name)] or found
    if len(best) > 1:
        either = " or ".join(f'"{title}" ({node})' for _, node, title in best)
        raise UnknownNameError(f'"{name}" could be {either}. Give the id of one.')
    return best[0]
