"""How long the everyday commands take, from the command line and from a running Python."""

import subprocess
import sys
from functools import partial

import pandas as pd

from benchmarks.timing import timed
from lncgraph.api.facade import LncGraph


def command_times(graph: LncGraph) -> pd.DataFrame:
    """Use the disease and the lncRNA with the most evidence, and a disease that has no stored ranking."""
    with graph.reading() as view:
        disease = view.associations["disease"].value_counts().index[0]
        lncrna = view.lncrnas["known_diseases"].idxmax()
        stored = {disease for run in view.state.runs for disease in run.diseases}
        unstored = next(other for other in reversed(view.disease_titles.index) if other not in stored)
        unstudied = view.lncrnas[view.lncrnas["known_diseases"] == 0]
        seeds = ",".join(unstudied["partners"].nlargest(3).index)
    calls = {
        "rank": ("rank", [disease], {}),
        "rank --top 0": ("rank", [disease], {"top": 0}),
        "rank, scores not stored": ("rank", [unstored], {}),
        "rank --seeds": ("rank", [disease], {"seeds": seeds}),
        "diseases": ("diseases", [lncrna], {}),
        "explain": ("explain", [lncrna, disease], {}),
        "tissues": ("tissues", [disease], {}),
        "status": ("status", [], {}),
        "unmatched": ("unmatched", [], {}),
    }
    rows = []
    for name, (method, arguments, options) in calls.items():
        words = [word for option, value in options.items() for word in (f"--{option}", str(value))]
        command = [sys.executable, "-m", "lncgraph", method, *arguments, *words, "--home", graph.home.path]
        from_shell, _ = timed(partial(subprocess.run, command, check=True, capture_output=True), repeats=3)
        from_python, _ = timed(partial(getattr(graph, method), *arguments, **options), repeats=3)
        rows.append((name, from_shell, from_python))
    return pd.DataFrame(rows, columns=["command", "cli_seconds", "api_seconds"])
