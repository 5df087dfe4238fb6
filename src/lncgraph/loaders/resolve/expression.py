"""An atlas's rows to one profile a gene."""

import pandas as pd

from lncgraph.loaders.names.lookup import is_among
from lncgraph.loaders.records import Parsed, Resolved
from lncgraph.loaders.resolve.catalog import Catalog
from lncgraph.loaders.resolve.gene_table import bare_ids
from lncgraph.loaders.resolve.ledger import Ledger


def expression(parsed: Parsed, catalog: Catalog) -> Resolved:
    """Give each gene one row's values, or the sum of its transcripts' where it has no row of its own.

    Of several rows, one that carries the gene's own id wins, then the most highly expressed. Adding
    them up would count a repeated row twice, and a mean would halve a gene with an empty Y copy.
    """
    ledger = Ledger(parsed)
    gene = ledger.match("gene", catalog.gene_names.match)["id"]
    values = ledger.rows.drop(columns=["row", "gene_id", "gene"], errors="ignore").astype("float64")
    ledger.filter("not measured in any tissue", values.isna().all(axis=1) & ledger.kept)

    written = ledger.text("gene_id").fillna(ledger.text("gene"))
    transcript = written.str.upper().str.replace(r"^.*?(ENST\d+).*$", r"\1", regex=True)
    rows = pd.DataFrame(
        {
            "gene": gene,
            "transcript": transcript.where(transcript.str.fullmatch(r"ENST\d+"), ""),
            "own_id": bare_ids(written) == gene,
            "total": values.sum(axis=1),
        }
    )[ledger.kept]
    rows = rows.sort_values(["own_id", "total"], ascending=False, kind="stable")
    is_whole = rows["transcript"] == ""
    spare = rows.duplicated(["gene", "transcript"]) | (
        ~is_whole & is_among(rows["gene"], rows["gene"][is_whole])
    )
    ledger.filter("another row has the same gene", spare)
    profiles = values[ledger.kept].groupby(gene[ledger.kept].rename("id")).sum(min_count=1)
    return ledger.close(expression=profiles)
