"""The example's annotation (GENCODE) and gene names (HGNC)."""

from pathlib import Path

import numpy as np
import pandas as pd

from lncgraph.demo.text import fill, write
from lncgraph.demo.world import World

_SLOT = 50_000  # bases from one gene's start to the next's
_EXON_STEP = 2_000
_GTF_LINE = (
    'chr{chromosome}\tDEMO\t{feature}\t{start}\t{end}\t.\t{strand}\t.\tgene_id "{id}.1"; '
    '{transcript}gene_type "{biotype}"; gene_name "{symbol}";{exon} level 2;\n'
)


def write_annotation(path: Path, world: World, rng: np.random.Generator) -> None:
    """Hubs have many transcripts, as well-studied lncRNAs do."""
    genes = world.genes
    slot, chromosome = np.divmod(rng.permutation(len(genes)), 22)
    genes = genes.assign(
        biotype=np.where(genes.index < len(world.lncrnas), "lncRNA", "protein_coding"),
        chromosome=chromosome + 1,
        strand=rng.choice(["+", "-"], len(genes)),
        start=10_001 + slot * _SLOT,
    ).drop(columns=["entrez", "module"])

    transcripts = _repeat(genes, 1 + rng.poisson(np.where(genes["hub"], 9, 0.7)), "gene")
    transcripts["transcript"] = fill(
        'transcript_id "ENST000{number}.1"; ', pd.DataFrame({"number": 90_000_001 + transcripts.index})
    )
    exons = _repeat(transcripts, rng.integers(1, 6, len(transcripts)), "isoform")
    exons["number"] = exons.groupby("isoform").cumcount() + 1
    exons["start"] += (exons["number"] - 1) * _EXON_STEP
    exons["end"] = exons["start"] + rng.integers(200, 900, len(exons))
    from_far_end = exons.groupby("isoform").cumcount(ascending=False) + 1
    exons["number"] = exons["number"].where(exons["strand"] == "+", from_far_end)
    exons["exon"] = fill(" exon_number {number};", exons)

    transcripts = transcripts.assign(end=exons.groupby("isoform")["end"].max(), isoform=transcripts.index)
    genes = genes.assign(end=transcripts.groupby("gene")["end"].max(), gene=genes.index, isoform=-1)
    lines = pd.concat(
        [
            genes.assign(feature="gene", transcript="", exon="", number=0),
            transcripts.assign(feature="transcript", exon="", number=0),
            exons.assign(feature="exon"),
        ]
    ).sort_values(["gene", "isoform", "number"])
    write(path, "##description: invented genes for the lncgraph demo\n##format: gtf\n", _GTF_LINE, lines)


def _repeat(parents: pd.DataFrame, counts: np.ndarray, parent_column: str) -> pd.DataFrame:
    return parents.loc[parents.index.repeat(counts)].reset_index(names=parent_column)


def write_gene_names(path: Path, world: World) -> None:
    """Every fifth gene has a previous symbol (DEMO-LNC5-OLD), and every fourth two aliases (DEMO-LNC4-A)."""
    genes = pd.concat(
        [
            world.lncrnas.assign(group="non-coding RNA", type="RNA, long non-coding", uniprot=""),
            world.coding.assign(group="protein-coding gene", type="gene with protein product"),
        ],
        join="inner",
    )
    symbol, number = genes["symbol"], genes.index + 1
    genes = genes.assign(
        hgnc=genes["entrez"] % 10_000_000,
        previous=(symbol + "-OLD").where(number % 5 == 0, ""),
        aliases=('"' + symbol + "-A|" + symbol + '-B"').where(number % 4 == 0, ""),
    )
    write(
        path,
        "hgnc_id\tsymbol\tname\tlocus_group\tlocus_type\tstatus\talias_symbol\tprev_symbol\t"
        "entrez_id\tensembl_gene_id\tuniprot_ids\n",
        "HGNC:{hgnc}\t{symbol}\tinvented gene {symbol}\t{group}\t{type}\tApproved\t{aliases}\t{previous}\t"
        "{entrez}\t{id}\t{uniprot}\n",
        genes,
    )
