"""Gene similarities among all ceRNA partners: GO against GO3, and network distances against scipy."""

import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import go3
import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from benchmarks.timing import Comparison, timed
from lncgraph.analytics.contexts import GO_CONTEXTS, Context, NetworkContext
from lncgraph.api.features import GraphFeatures
from lncgraph.api.view import View
from lncgraph.graph import schema
from lncgraph.graph.pull import pull_edges, pull_nodes

SAMPLED_PAIRS = 20_000
SAMPLED_SOURCES = 512
_ASPECTS = {"biological_process": "P", "molecular_function": "F", "cellular_component": "C"}


def go_similarity(view: View) -> Iterator[Comparison]:
    contexts = GraphFeatures(view).contexts
    counter = _load_go3(view)
    protein_coding = (view.genes["gene_class"] == "protein_coding").sum()
    for name in (name for name in GO_CONTEXTS.values() if name in contexts):
        context, genes = contexts[name], _partners(view, contexts[name])
        ours, matrix = timed(lambda c=context, g=genes: _in_blocks(c.against(g), g), repeats=3)
        rows, columns = np.random.default_rng(0).integers(len(genes), size=(2, SAMPLED_PAIRS))
        pairs = list(zip(context.genes[genes[rows]], context.genes[genes[columns]], strict=True))
        theirs, values = timed(
            lambda p=pairs, n=name: go3.compare_gene_pairs_batch(p, n, "resnik", "max", counter)
        )
        # GO3 divides by the annotated genes and lncgraph by all protein-coding ones: a constant apart.
        shift = np.log(protein_coding / len(context.genes))
        found = matrix[rows, columns] - shift
        difference = np.abs(found - _most_informative(pairs, name, counter)).max()
        all_pairs = len(genes) * (len(genes) + 1) // 2
        work = f"GO {name} similarity, {all_pairs:,} pairs"
        check = f"largest difference {difference:.0e}; GO3's deepest term is the best for "
        check += f"{np.isclose(found, values, atol=1e-5).mean():.0%}"
        yield Comparison(work, "GO3", ours, theirs * all_pairs / SAMPLED_PAIRS, difference < 1e-5, check)


def _most_informative(pairs: list[tuple[str, str]], name: str, counter: "go3.TermCounter") -> np.ndarray:
    """Return the answers by GO3's own ancestors and information content.

    Its timed call takes two terms' deepest common ancestor, which is not always the most informative one.
    """
    content, namespace = counter.ic, next(long for long, short in GO_CONTEXTS.items() if short == name)

    @cache
    def terms(gene: str) -> set[str]:
        own = [
            term for term in go3.get_terms_for_gene(gene) if go3.get_term_by_id(term).namespace == namespace
        ]
        return set(own).union(*map(go3.ancestors, own))

    return np.array([max(map(content.get, terms(first) & terms(second))) for first, second in pairs])


def network_distances(view: View) -> Iterator[Comparison]:
    for name, context in GraphFeatures(view).contexts.items():
        if isinstance(context, NetworkContext):
            yield _distances(name, context, _partners(view, context))


def _distances(name: str, context: NetworkContext, genes: np.ndarray) -> Comparison:
    ours, hops = timed(lambda: _in_blocks(lambda rows: context.hops(rows, genes), genes), repeats=3)
    indices = context.neighbours.astype(np.int32), context.starts.astype(np.int32)
    matrix = sparse.csr_array((np.ones(len(context.neighbours)), *indices))
    sample = np.random.default_rng(0).permutation(len(genes))[:SAMPLED_SOURCES]
    theirs, lengths = timed(lambda: csgraph.shortest_path(matrix, unweighted=True, indices=genes[sample]), 2)
    same = np.array_equal(np.nan_to_num(lengths[:, genes], posinf=-1), hops[sample])
    work = f"Distances in {name}, {len(genes):,} sources"
    return Comparison(work, "scipy.sparse.csgraph", ours, theirs * len(genes) / len(sample), same, "equal")


def _partners(view: View, context: Context) -> np.ndarray:
    return np.flatnonzero(context.genes.isin(view.partners["gene"].unique()))


def _in_blocks(compute: Callable[[np.ndarray], np.ndarray], genes: np.ndarray) -> np.ndarray:
    matrix = np.empty((len(genes), len(genes)), np.float32)
    for first in range(0, len(genes), 512):
        matrix[first : first + 512] = compute(genes[first : first + 512])
    return matrix


def _load_go3(view: View) -> "go3.TermCounter":
    """Give GO3 the graph's own terms and annotations. It climbs only `is_a`, so `part_of` becomes that."""
    namespace = pull_nodes(view.database, "GOTerm").set_index("id")["namespace"].to_dict()
    parents = dict.fromkeys(namespace, "")
    for edge in (schema.GO_IS_A, schema.GO_PART_OF):
        for child, parent in pull_edges(view.database, edge).itertuples(index=False):
            parents[child] += f"is_a: {parent}\n" if namespace[child] == namespace[parent] else ""
    annotations = pull_edges(view.database, schema.ANNOTATED_WITH._replace(start="ProteinCoding"))
    with tempfile.TemporaryDirectory() as folder:
        obo, gaf = Path(folder, "go.obo"), Path(folder, "go.gaf")
        obo.write_text(
            "".join(
                f"[Term]\nid: {t}\nname: {t}\nnamespace: {n}\n{parents[t]}\n" for t, n in namespace.items()
            )
        )
        gaf.write_text(
            "".join(
                f"DB\t{gene}\t{gene}\t\t{term}\tREF\tIDA\t\t{_ASPECTS[namespace[term]]}\t\t\tprotein\ttaxon:9606\t20000101\tDB\t\t\n"
                for gene, term in annotations.itertuples(index=False)
            )
        )
        go3.load_go_terms(str(obo))
        return go3.build_term_counter(go3.load_gaf(str(gaf)))
