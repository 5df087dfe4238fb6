"""Compact copies of the graph's large parts, kept in the home so that hubs are quick to explain."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncgraph.analytics.expression import tissue_features
from lncgraph.analytics.training_genes import MIN_CONFIDENCE
from lncgraph.api.runs import CERNA_KINDS
from lncgraph.api.view import View
from lncgraph.graph import schema
from lncgraph.graph.pull import pull_edges, pull_nodes
from lncgraph.graph.state import Source

_TOP_CONFIDENCE = 5  # DISEASES' scale
_GENE_KINDS = ("genes", "gene-names")
_TEXT, _POSITIONS = ["symbol", "description", "biotype", "chromosome", "strand", "uniprot"], ["start", "end"]


@dataclass(frozen=True)
class Targets:
    """Distinct miRNA-target pairs, as positions in `mirnas` and in the class's table of `loci`."""

    mirnas: pd.Series  # names, by id
    site_mirna: np.ndarray
    site_lncrna: np.ndarray
    target_mirna: np.ndarray
    target_gene: np.ndarray


@dataclass(frozen=True)
class AtlasParts:
    levels: pd.DataFrame  # of the lncRNAs that the atlas measured
    features: np.ndarray  # for the same rows: each tissue's share of log expression, then the total
    coding_shares: np.ndarray  # the shares of the protein-coding `loci`; missing for a gene not expressed


def loci(view: View, gene_class: str) -> pd.DataFrame:
    """Return the names and positions of a class's genes, by id. Unknown text is empty."""

    def compute() -> pd.DataFrame:
        genes = view.genes[view.genes["gene_class"] == gene_class].reindex(columns=_TEXT + _POSITIONS)
        genes["uniprot"] = genes["uniprot"].map(" ".join, na_action="ignore")
        text = genes[_TEXT].astype("str").fillna({"symbol": genes.index.to_series()}).fillna("")
        return text.join(genes[_POSITIONS].astype(float))

    return view.remember("loci", [view.state.content(*_GENE_KINDS), _TEXT], compute, gene_class)


def targets(view: View) -> Targets:
    def pairs(label: str, gene_class: str, mirnas: pd.Index) -> tuple[np.ndarray, np.ndarray]:
        edges = pull_edges(view.database, schema.TARGETS._replace(end=label)).drop_duplicates()
        genes = loci(view, gene_class).index
        return mirnas.get_indexer(edges["start"]), genes.get_indexer(edges["end"])

    def compute() -> Targets:
        mirnas = pull_nodes(view.database, "MiRNA").reindex(columns=["id", "name"]).set_index("id")["name"]
        return Targets(
            mirnas.astype("str").fillna(mirnas.index.to_series()),
            *pairs("LncRNA", "lncrna", mirnas.index),
            *pairs("ProteinCoding", "protein_coding", mirnas.index),
        )

    return view.remember("targets", view.state.content(*CERNA_KINDS, "mirna-names"), compute)


def gene_links(view: View) -> pd.DataFrame:
    """Return the confident or curated links, strongest first.

    `gene` is a position among the protein-coding `loci`. `strength` runs up to 1, that of a curated link.
    """

    def compute() -> pd.DataFrame:
        links = view.disease_genes[~(view.disease_genes["confidence"] < MIN_CONFIDENCE)]
        table = pd.DataFrame(
            {
                "gene": loci(view, "protein_coding").index.get_indexer(links["gene"]),
                "disease": links["disease"].astype("category"),
                "strength": (links["confidence"] / _TOP_CONFIDENCE).fillna(1).clip(upper=1),
            }
        )
        strongest_first = table.sort_values("strength", ascending=False, kind="stable")
        return strongest_first.drop_duplicates(["gene", "disease"], ignore_index=True)

    return view.remember("gene-links", view.state.content("genes", "disease-genes"), compute)


def branch_sizes(view: View) -> dict[str, int]:
    """Return how many diseases lie at or below each one that has subtypes."""

    def compute() -> dict[str, int]:
        counts = view.ontology.closure(view.disease_titles.index.tolist())["ancestor"].value_counts()
        return counts[counts > 1].to_dict()

    return view.remember("branch-sizes", view.state.content("diseases"), compute)


def atlas_parts(view: View, source: Source) -> AtlasParts:
    def compute() -> AtlasParts:
        levels = view.atlas(source.name)
        lncrnas = levels[levels.index.isin(loci(view, "lncrna").index)]
        coding = tissue_features(levels.reindex(loci(view, "protein_coding").index))
        expressed = coding[:, -1:] > 0
        return AtlasParts(lncrnas, tissue_features(lncrnas), np.where(expressed, coding[:, :-1], np.nan))

    return view.remember("atlas-parts", view.state.content("genes", "expression"), compute, source.content)


def disease_genes(view: View, disease: str) -> pd.DataFrame:
    """Return, by gene position, each gene's `strength` and `disease`: this one, else a subtype."""
    links = gene_links(view)

    def compute() -> dict[str, list[int]]:
        codes, ontology = defaultdict(list), view.ontology
        for code, linked in enumerate(links["disease"].cat.categories):
            for ancestor in ontology.ancestors(linked):
                codes[ancestor].append(code)
        return codes

    below = view.remember(
        "linked-subtypes", view.state.content("genes", "diseases", "disease-genes"), compute
    )
    rows = links[np.isin(links["disease"].cat.codes, below.get(disease, []))]
    own_first = rows.iloc[np.argsort((rows["disease"] != disease).to_numpy(), kind="stable")]
    return own_first.drop_duplicates("gene").set_index("gene")
