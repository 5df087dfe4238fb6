"""The example's miRNAs (miRBase) and their targets (ENCORI, miRTarBase)."""

from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.demo.text import write
from lncgraph.demo.world import NO_MODULE, World, distinct_pairs, uneven

Pairs = tuple[np.ndarray, np.ndarray]  # rows of a gene table, rows of the miRNA table


def write_mirnas(path: Path, world: World) -> None:
    start = 5_000 + 1_000 * np.arange(len(world.mirnas))
    write(
        path,
        "##gff-version 3\n# Invented microRNAs for the lncgraph demo\n",
        "chrX\t.\tmiRNA_primary_transcript\t{start}\t{hairpin_end}\t.\t+\t.\t"
        "ID=MI90{number};Alias=MI90{number};Name=hsa-mir-{number}\n"
        "chrX\t.\tmiRNA\t{start}\t{end}\t.\t+\t.\t"
        "ID={accession};Alias={accession};Name={mirna};Derives_from=MI90{number}\n",
        world.mirnas.assign(start=start, end=start + 21, hairpin_end=start + 70),
    )


def write_mirna_names(path: Path, world: World) -> None:
    """Each mature miRNA once went by its name without the arm."""
    write(path, "", "MI90{number}\thsa-mir-{number};\n{accession}\thsa-miR-{number};{mirna};\n", world.mirnas)


def draw_targets(world: World, rng: np.random.Generator) -> tuple[Pairs, Pairs]:
    """Return the targeted lncRNAs and protein-coding genes. A module's genes share a set of miRNAs."""
    count = len(world.mirnas)
    # The set grows with the background, so that it stays significant.
    per_module = 12 + int(4 * world.density)
    shared = np.array([rng.choice(count, per_module, replace=False) for _ in range(world.modules)])
    popularity = uneven(count, 1.2 - 0.036 * world.density, rng) / count

    def draw(module: np.ndarray, background: np.ndarray) -> Pairs:
        members = np.flatnonzero(module != NO_MODULE)
        loyalty = rng.uniform(0.65, 0.95, (len(members), 1))
        member, slot = np.nonzero(rng.random((len(members), per_module)) < loyalty)
        degree = rng.poisson(background * uneven(len(module), 1.0, rng)).clip(max=count)
        others = np.repeat(np.arange(len(module)), degree)
        return distinct_pairs(
            (members[member], shared[module[members[member]], slot]),
            (others, rng.choice(count, len(others), p=popularity)),
        )

    size, hub = len(world.lncrnas), world.lncrnas["hub"].to_numpy()
    module = world.lncrnas["module"].to_numpy().copy()
    # Decoys bind a module's miRNAs and have nothing else to do with its disease.
    decoys = rng.choice(np.flatnonzero(module == NO_MODULE), 2 * world.modules, replace=False)
    module[decoys] = np.arange(len(decoys)) // 2
    mean = 3 + 17 * world.density
    targeted = (module != NO_MODULE) | (rng.random(size) < 0.1)
    return (
        draw(module, np.where(hub, 12 + 2 * mean, np.where(targeted, 1 + mean / 6, 0))),
        draw(world.coding["module"].to_numpy(), np.full(len(world.coding), mean)),
    )


def write_encori(path: Path, world: World, pairs: Pairs, rng: np.random.Generator) -> None:
    """As in ENCORI's own files, the rows have one field more than the header."""
    genes, mirnas = pairs
    start = rng.integers(10_000, 1_000_000, len(genes))
    write(
        path,
        "#Invented binding sites for the lncgraph demo\n"
        "miRNAid\tmiRNAname\tgeneID\tgeneName\tgeneType\tchromosome\tstart\tend\tstrand\tclipExpNum\t"
        "degraExpNum\tRBP\tmerClass\tmiRseq\talign\ttargetSeq\tpancancerNum\n",
        "{accession}\t{mirna}\t{id}\t{symbol}\tlncRNA\tchr1\t{start}\t{end}\t+\t{clip}\t"
        "0\tAGO2\t8mer\tACGUACGU\t||||||||\tUGCAUGCA\t0\tDEMO\n",
        world.lncrnas[["id", "symbol"]].take(genes),
        world.mirnas.take(mirnas),
        pd.DataFrame({"start": start, "end": start + 21, "clip": rng.geometric(0.4, len(genes))}),
    )


def write_mirtarbase(path: Path, world: World, pairs: Pairs, rng: np.random.Generator) -> None:
    genes, mirnas = pairs
    evidence = pd.Series(
        [
            "HITS-CLIP\tFunctional MTI (Weak)",
            "Luciferase reporter assay//Western blot\tFunctional MTI",
            "Luciferase reporter assay\tNon-Functional MTI",
        ],
        name="evidence",
    )
    write(
        path,
        "miRTarBase ID\tmiRNA\tSpecies (miRNA)\tTarget Gene\tTarget Gene (Entrez ID)\t"
        "Species (Target Gene)\tExperiments\tSupport Type\tReferences (PMID)\n",
        "MIRT{row}\t{mirna}\tHomo sapiens\t{symbol}\t{entrez}\tHomo sapiens\t{evidence}\t99000001\n",
        world.coding[["symbol", "entrez"]].take(genes),
        world.mirnas[["mirna"]].take(mirnas),
        evidence.to_frame().take(rng.choice(3, len(genes), p=[0.79, 0.2, 0.01])),
        pd.DataFrame({"row": 9_000_001 + np.arange(len(genes))}),
    )
