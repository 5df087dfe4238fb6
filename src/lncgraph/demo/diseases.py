"""The example's diseases (Disease Ontology), their genes (DISEASES) and lncRNAs (LncRNADisease)."""

from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.demo.text import numbered, write
from lncgraph.demo.world import MODULE_GENES, NO_MODULE, TISSUES, UNSTUDIED_MODULE, World, distinct_pairs

BORROWER = "demo childhood liver cancer"
WITHOUT_FORESTS = "demo orphan syndrome"
WITHOUT_DATA = "demo unexplored syndrome"
_ROOT, _CANCER, _ORGAN, _RARE = "DOID:4", "DOID:162", "DOID:9800001", "DOID:9800002"
_LAST_PMID_OF_2017 = 29_300_000


def disease_terms(world: World) -> pd.DataFrame:
    """Return `doid`, `disease`, `synonym` and `parent`. Row m is the disease of module m."""
    rows = []
    for module in range(world.modules):
        lap, tissue = divmod(module, len(TISSUES))
        kind, synonym, parent = (
            ("disease", "disorder", _ORGAN) if module % 2 else ("cancer", "tumor", _CANCER)
        )
        name = f"demo {TISSUES[tissue]} {{}}" + (f" {lap + 1}" if lap else "")
        rows.append((f"DOID:{9_900_001 + module}", name.format(kind), name.format(synonym), parent))
    # Subtypes with no evidence of their own make up most of the real ontology.
    for number in range(min(len(world.lncrnas) ** 2 // 17_000, 11_000)):
        subtype, module = divmod(number, world.modules)
        parent, name, synonym, _ = rows[module]
        suffix = f" subtype {subtype + 1}"
        rows.append((f"DOID:{9_910_001 + number}", name + suffix, synonym + suffix, parent))
    rows += [
        (_ROOT, "disease", "", ""),
        (_CANCER, "cancer", "malignant tumor", _ROOT),
        (_ORGAN, "demo organ disease", "", _ROOT),
        (_RARE, "demo rare disease", "", _ROOT),
        ("DOID:9800003", BORROWER, "demo pediatric liver cancer", rows[0][0]),
        ("DOID:9800004", WITHOUT_FORESTS, "", _RARE),
        ("DOID:9800005", WITHOUT_DATA, "", _RARE),
    ]
    return pd.DataFrame(rows, columns=["doid", "disease", "synonym", "parent"])


def write_ontology(path: Path, terms: pd.DataFrame) -> None:
    write(
        path,
        "format-version: 1.2\ndata-version: demo\ndefault-namespace: disease_ontology\nontology: doid\n",
        "\n[Term]\nid: {doid}\nname: {disease}\n{synonym}{parent}",
        terms.assign(
            synonym=('synonym: "' + terms["synonym"] + '" EXACT []\n').where(terms["synonym"] != "", ""),
            parent=("is_a: " + terms["parent"] + "\n").where(terms["parent"] != "", ""),
        ),
    )


def write_disease_genes(path: Path, world: World, terms: pd.DataFrame, rng: np.random.Generator) -> None:
    """Module genes have strong evidence. Every gene has weak evidence too, which makes it a negative."""
    members = world.members()
    strong = pd.DataFrame(
        {
            "gene": np.append(members, members[0, :10]),
            "term": np.append(np.arange(members.size) // MODULE_GENES, [_row(terms, BORROWER)] * 10),
        }
    )
    strong["confidence"] = rng.integers(2, 6, len(strong))
    genes = np.repeat(np.arange(len(world.coding)), 1 + world.modules // 35)
    weak = pd.DataFrame(
        {"gene": genes, "term": rng.integers(world.modules, size=len(genes)), "confidence": 1}
    )
    rows = pd.concat([strong, weak]).drop_duplicates(["gene", "term"]).sort_values(["gene", "term"])
    proteins = world.coding.assign(protein=numbered("ENSP", world.coding["entrez"].to_numpy(), 11))
    write(
        path,
        "",
        "{protein}\t{symbol}\t{doid}\t{disease}\tDEMO\tCURATED\t{confidence}\n",
        proteins.take(rows["gene"].to_numpy()),
        terms.take(rows["term"].to_numpy()),
        rows,
    )


def write_lncrna_diseases(path: Path, world: World, terms: pd.DataFrame, rng: np.random.Generator) -> None:
    """List the known part of each module, and each hub for about half of the diseases, up to twenty."""
    lncrnas = world.lncrnas
    known, hubs = np.flatnonzero(lncrnas["known"]), np.flatnonzero(lncrnas["hub"])
    module = lncrnas["module"].to_numpy()
    studied = np.delete(np.arange(world.modules), UNSTUDIED_MODULE)
    hub_diseases = rng.permuted(np.tile(studied, (len(hubs), 1)), axis=1)[:, : min(world.modules // 2, 20)]
    orphans = np.append(hubs[:2], rng.choice(np.flatnonzero(module == NO_MODULE), 3, replace=False))
    genes, diseases = distinct_pairs(
        (known, module[known]),
        (np.repeat(hubs, hub_diseases.shape[1]), hub_diseases.ravel()),
        (known[module[known] == 0][:2], np.full(2, _row(terms, BORROWER))),
        (orphans, np.full(len(orphans), _row(terms, WITHOUT_FORESTS))),
    )
    # A third of each disease's pairs were published after the time split's cut-off.
    order = pd.Series(rng.random(len(genes))).groupby(diseases).rank().to_numpy()
    distance = rng.integers(1, 6_000_000, len(genes))
    details = {
        "pmid": _LAST_PMID_OF_2017 + np.where(order % 3 == 0, distance, -distance),
        "direction": rng.choice(["up", "down"], len(genes)),
    }
    write(
        path,
        "ncRNA Symbol\tncRNA Category\tSpecies\tDisease Name\tSample\tDysfunction Pattern\t"
        "Validated Method\tDescription\tPubMed ID\n",
        "{symbol}\tlncRNA\tHomo sapiens\t{disease}\ttissue\tRegulation [{direction}-regulated]\t"
        "qRT-PCR\tAn invented finding with a random PubMed id.\t{pmid}\n",
        lncrnas.take(genes),
        terms.take(diseases),
        pd.DataFrame(details),
    )


def _row(terms: pd.DataFrame, name: str) -> int:
    return terms["disease"].tolist().index(name)
