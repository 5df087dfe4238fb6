"""The graph as files."""

import os
import tempfile
from pathlib import Path

import pandas as pd

from lncgraph import progress
from lncgraph.api.neighbourhoods import neighbourhood
from lncgraph.api.results import with_notes
from lncgraph.api.session import Session
from lncgraph.api.status import run_notes
from lncgraph.cypher import query
from lncgraph.errors import InputError


class Exporting(Session):
    def export(
        self, path: str | os.PathLike[str], *, around: str | None = None, top: int = 0
    ) -> pd.DataFrame:
        """Write GraphML to a `.graphml` file, else `nodes.tsv` and `edges.tsv` to a folder.

        `around` keeps a disease's or lncRNA's neighbourhood, and `top` only its strongest nodes of each
        relation. No file is ever replaced. Returns each file with its numbers of nodes and edges.
        """
        from lncgraph.graph.export_batches import Subgraph
        from lncgraph.report.graph_files import Batches, write_graphml, write_tsv_file

        if top < 0 or (top and around is None):
            raise InputError(f"--top is {top}. Give it with --around, as a number of nodes or 0 for all.")
        target = Path(path).expanduser().absolute()
        is_graphml = target.suffix.lower() == ".graphml"
        files = [target] if is_graphml else [target / "nodes.tsv", target / "edges.tsv"]
        _refuse_existing(files)
        # Work on the target's own disk, so that finished files appear by a rename.
        nearest = next(folder for folder in files[0].parents if folder.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file. Give a folder, or a new file that ends in .graphml.")
        if not os.access(nearest, os.W_OK):
            raise InputError(f"You may not write in {nearest}. Export to another folder.")

        with tempfile.TemporaryDirectory(prefix=".lncgraph-partial-", dir=nearest) as name:
            work = Path(name)
            nodes = Batches(work / "nodes", ["id", "name", "kind"])
            edges = Batches(work / "edges", ["start", "type", "end", "start_name", "end_name"])
            with self.reading() as view:
                notes, among = run_notes(view.state), None
                if around is not None:
                    near = neighbourhood(view, around, top)
                    text = query("export/drawn_nodes", neighbourhood=near.query.body)
                    [(among,)] = view.database.run(text, near.parameters)[1]
                    notes.insert(0, f"Exported the neighbourhood of {near.title}.")
                subgraph = Subgraph(view.database, among)
                total = None if among else len(subgraph.nodes) + int(subgraph.nodes["degree"].sum())
                with progress.step("Reading the graph", total, "rows") as advance:
                    for batches, tables in (nodes, subgraph.node_batches()), (edges, subgraph.edge_batches()):
                        for table in tables:
                            batches.add(table)
                            advance(len(table))
            progress.log.info("Writing %s", target)
            if is_graphml:
                write_graphml(nodes, edges, work / target.name)
                counts = [(nodes.rows, edges.rows)]
            else:
                for batches, file in zip((nodes, edges), files, strict=True):
                    write_tsv_file(batches, work / file.name)
                counts = [(nodes.rows, 0), (0, edges.rows)]
            _refuse_existing(files)
            files[0].parent.mkdir(parents=True, exist_ok=True)
            for file in files:
                (work / file.name).rename(file)
        written = pd.DataFrame(counts, columns=["nodes", "edges"])
        written.insert(0, "file", list(map(str, files)))
        return with_notes(written, notes)


def _refuse_existing(files: list[Path]) -> None:
    for file in files:
        if os.path.lexists(file):
            raise InputError(f"{file} exists, and export replaces nothing. Remove it or give another path.")
