"""Write the example's files and their manifest."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.demo import atlases, diseases, function, genes, mirnas
from lncgraph.demo.world import NO_MODULE, UNSTUDIED_MODULE, invent
from lncgraph.errors import InputError

SMALLEST, LARGEST = 120, 200_000


@dataclass(frozen=True)
class Example:
    manifest: Path
    disease: str  # the name of a planted disease
    lncrna: str  # the symbol of a lncRNA planted for it, and not listed as known
    planted: pd.DataFrame  # `disease` (DOID), `lncrna` (Ensembl id), `known`
    disease_without_lncrnas: str  # has forests, but no known lncRNA
    disease_without_forests: str  # has known lncRNAs, but neither it nor an ancestor has forests
    disease_with_borrowed_forests: str  # a child of `disease` with too few genes of its own
    disease_without_data: str


def generate(folder: Path, size: int = 300, seed: int = 0) -> Example:
    """Write an example with `size` lncRNAs. The same size and seed give the same bytes."""
    if not SMALLEST <= size <= LARGEST:
        raise InputError(f"The demo's size is its number of lncRNAs, {SMALLEST} to {LARGEST:,}; got {size}.")
    if seed < 0:
        raise InputError(f"The random seed must be 0 or more; got {seed}.")
    folder.mkdir(parents=True, exist_ok=True)
    entries = ["# An invented example, written by `lncgraph demo`.\n"]

    def source(kind: str, name: str, file: str) -> Path:
        entries.append(f'[[source]]\nkind = "{kind}"\nname = "Demo {name}"\npath = "{file}"\n')
        return folder / file

    rng = np.random.default_rng(seed)
    world = invent(size, rng)
    genes.write_annotation(source("genes", "genes", "genes.gtf"), world, rng)
    genes.write_gene_names(source("gene-names", "gene names", "gene_names.tsv"), world)

    mirnas.write_mirnas(source("mirnas", "miRNAs", "mirnas.gff3"), world)
    mirnas.write_mirna_names(source("mirna-names", "miRNA names", "mirna_aliases.txt"), world)
    sites, targets = mirnas.draw_targets(world, rng)
    mirnas.write_encori(source("mirna-targets", "lncRNA sites", "lncrna_sites.txt"), world, sites, rng)
    mirnas.write_mirtarbase(source("mirna-targets", "mRNA targets", "mrna_targets.tsv"), world, targets, rng)

    go = function.go_terms(world)
    function.write_go(source("go", "GO", "go.obo"), go)
    function.write_go_annotations(source("go-annotations", "GO annotations", "go.gaf"), world, go, rng)
    function.write_hprd(source("ppi", "network A", "network_a.txt"), world, rng)
    function.write_edge_list(source("ppi", "network B", "network_b.tsv"), world, rng)

    terms = diseases.disease_terms(world)
    diseases.write_ontology(source("diseases", "diseases", "diseases.obo"), terms)
    path = source("disease-genes", "disease genes", "disease_genes.tsv")
    diseases.write_disease_genes(path, world, terms, rng)
    path = source("lncrna-diseases", "known lncRNAs", "lncrna_diseases.tsv")
    diseases.write_lncrna_diseases(path, world, terms, rng)

    profiles = atlases.draw_profiles(world, rng)
    atlases.write_gct(source("expression", "atlas A", "atlas_a.gct"), world, profiles, rng)
    atlases.write_plain_atlas(source("expression", "atlas B", "atlas_b.tsv"), world, profiles, rng)

    manifest = folder / "sources.toml"
    manifest.write_text("\n".join(entries), encoding="utf-8", newline="\n")

    planted = world.lncrnas[world.lncrnas["module"] != NO_MODULE].sort_values(["module", "id"])
    planted = planted.assign(disease=planted["module"].map(terms["doid"]), lncrna=planted["id"])
    return Example(
        manifest=manifest,
        disease=terms["disease"][0],
        lncrna=planted["symbol"][~planted["known"]].iloc[0],
        planted=planted[["disease", "lncrna", "known"]].reset_index(drop=True),
        disease_without_lncrnas=terms["disease"][UNSTUDIED_MODULE],
        disease_without_forests=diseases.WITHOUT_FORESTS,
        disease_with_borrowed_forests=diseases.BORROWER,
        disease_without_data=diseases.WITHOUT_DATA,
    )
