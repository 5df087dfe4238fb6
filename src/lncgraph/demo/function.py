"""What the example's proteins do: the Gene Ontology, its annotations, and two interaction networks."""

from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.demo.text import numbered, write
from lncgraph.demo.world import MODULE_GENES, World, distinct_pairs, uneven

_NAMESPACES = (
    ("biological_process", "GO:0008150", "P"),
    ("molecular_function", "GO:0003674", "F"),
    ("cellular_component", "GO:0005575", "C"),
)
_BRANCHES = 4  # children of a term


def go_terms(world: World) -> pd.DataFrame:
    """Return a tree for each namespace, root first. Some terms are also part of their parent's neighbour."""
    position = np.arange(len(world.coding) // 8)
    parent = (position - 1) // _BRANCHES
    trees = []
    for number, (namespace, root, aspect) in enumerate(_NAMESPACES):
        ids = numbered(f"GO:9{number}", position, 5).mask(position == 0, root)
        is_a = ("is_a: " + ids.take(parent) + "\n").where(position > 0, "")
        part_of = "relationship: part_of " + ids.take(parent - 1) + "\n"
        names = numbered(f"demo {namespace.replace('_', ' ')} ", position).mask(position == 0, namespace)
        trees.append(
            pd.DataFrame(
                {
                    "term": ids,
                    "name": names,
                    "namespace": namespace,
                    "aspect": aspect,
                    "is_a": is_a.to_numpy(),
                    "part_of": part_of.where((parent > 1) & (position % 7 == 0), "").to_numpy(),
                }
            )
        )
    return pd.concat(trees, ignore_index=True)


def write_go(path: Path, terms: pd.DataFrame) -> None:
    write(
        path,
        "format-version: 1.2\ndata-version: demo\nontology: go\n",
        "\n[Term]\nid: {term}\nname: {name}\nnamespace: {namespace}\n{is_a}{part_of}",
        terms,
    )


def write_go_annotations(path: Path, world: World, terms: pd.DataFrame, rng: np.random.Generator) -> None:
    """Most of a module's genes share one leaf term in each namespace; all genes have random terms too."""
    per_tree = len(terms) // len(_NAMESPACES)
    members = world.members().ravel()
    parts = []
    for root in range(0, len(terms), per_tree):
        leaves = rng.choice(np.arange(per_tree // 2, per_tree), world.modules, replace=False)
        kept = rng.random(len(members)) < 0.7
        parts.append((members[kept], root + np.repeat(leaves, MODULE_GENES)[kept]))
        genes = np.repeat(np.arange(len(world.coding)), rng.poisson(2.5, len(world.coding)))
        parts.append((genes, root + rng.integers(1, per_tree, len(genes))))
    genes, annotated = distinct_pairs(*parts)
    details = {
        "qualifier": rng.choice(["", "NOT"], len(genes), p=[0.99, 0.01]),
        "evidence": rng.choice(["IDA", "IMP", "IEA"], len(genes)),
    }
    write(
        path,
        "!gaf-version: 2.1\n!Invented annotations for the lncgraph demo\n",
        "UniProtKB\t{uniprot}\t{symbol}\t{qualifier}\t{term}\tGO_REF:9000001\t{evidence}\t\t{aspect}\t"
        "Invented protein\t{symbol}\tprotein\ttaxon:9606\t20200101\tDEMO\t\t\n",
        world.coding[["uniprot", "symbol"]].take(genes),
        terms[["term", "aspect"]].take(annotated),
        pd.DataFrame(details),
    )


def write_hprd(path: Path, world: World, rng: np.random.Generator) -> None:
    write(
        path,
        "",
        "{symbol_a}\t{hprd_a}\tNP_{entrez_a}.1\t{symbol_b}\t{hprd_b}\tNP_{entrez_b}.1\tin vivo\t99000002\n",
        *_interactions(world, 1_200 + 90_000 * world.density, rng),
    )


def write_edge_list(path: Path, world: World, rng: np.random.Generator) -> None:
    write(
        path,
        "entrez_a\tentrez_b\tsymbol_a\tsymbol_b\n",
        "{entrez_a}\t{entrez_b}\t{symbol_a}\t{symbol_b}\n",
        *_interactions(world, 2_400 + 360_000 * world.density, rng),
    )


def _interactions(world: World, background: float, rng: np.random.Generator) -> list[pd.DataFrame]:
    """Return both ends of a network with heavy-tailed degrees, in which each module is a neighbourhood."""
    count = len(world.coding)
    members = world.members()
    within = np.stack([members, rng.permuted(members, axis=1), rng.permuted(members, axis=1)])
    planted = np.stack([within.ravel(), np.roll(within, 1, axis=0).ravel()])
    ends = np.hstack([planted, rng.choice(count, (2, int(background)), p=uneven(count, 0.9, rng) / count)])
    first, second = distinct_pairs((ends.min(axis=0), ends.max(axis=0)))
    proteins = world.coding[["symbol", "entrez"]].assign(hprd=70_001 + np.arange(count))
    return [proteins.take(first).add_suffix("_a"), proteins.take(second).add_suffix("_b")]
