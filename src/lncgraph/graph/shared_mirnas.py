"""The counts behind the ceRNA edges, from Cypher."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
import pandas as pd

from lncgraph import progress
from lncgraph.cypher import query
from lncgraph.graph.database import Database

_MIRNA_SITES_A_BATCH = 10_000  # lncRNA-miRNA pairs; bounds a batch's paths
_CONNECTIONS = 2


def count_mirnas(database: Database, *, covered: bool) -> int:
    [counts] = database.read(query("derive/count_mirnas"))
    return counts["covered" if covered else "all"]


def count_targeting(database: Database, label: str, *, covered: bool) -> pd.Series:
    """Return, by id, the number of miRNAs of each gene that has any."""
    [(ids, mirnas)] = database.read(query("derive/count_targeting", label=label), covered=covered)
    return pd.Series(mirnas, index=pd.Index(ids, dtype="str"), dtype="int64").sort_index()


def count_shared(database: Database, lncrnas: pd.Series, genes: pd.Series) -> Iterator[pd.DataFrame]:
    """Yield batches of `lncrna`, `gene` (positions in the two series of miRNA counts) and `shared`."""
    [(numbers, ids)] = database.read(query("derive/gene_numbers"))
    gene_of_number = pd.Series(genes.index.get_indexer(ids), index=numbers)

    def count(batch: pd.Index) -> pd.DataFrame:
        rows = database.read(query("derive/shared_mirnas"), lncrnas=batch.tolist())
        lncrna_ids, gene_lists, shared_lists = zip(*rows, strict=True)
        gene_numbers = np.fromiter(chain.from_iterable(gene_lists), np.int64)
        return pd.DataFrame(
            {
                "lncrna": np.repeat(lncrnas.index.get_indexer(lncrna_ids), list(map(len, gene_lists))),
                "gene": gene_of_number.reindex(gene_numbers).to_numpy(),
                "shared": np.fromiter(chain.from_iterable(shared_lists), np.int32),
            }
        )

    batches = [batch.index for _, batch in lncrnas.groupby(lncrnas.cumsum() // _MIRNA_SITES_A_BATCH)]
    pool = ThreadPoolExecutor(_CONNECTIONS)
    try:
        yield from progress.track(pool.map(count, batches), "Counting shared miRNAs", len(batches))
    finally:
        pool.shutdown(cancel_futures=True)
