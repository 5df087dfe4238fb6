"""A whole build in a new home: the time of each stage, and the peak memory with the server's."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil

import lncgraph
from benchmarks.timing import timed
from lncgraph.demo import generate

_STAGES = {"Counting shared": "derive", "Scoring by": "score"}  # by how their first message starts


def build_times(manifest: Path | None, size: int | None, home: Path) -> pd.DataFrame:
    """Build a manifest, or a generated example of `size` lncRNAs."""
    manifest = manifest or generate(home / "example", size).manifest
    command = [sys.executable, "-m", "lncgraph", "build", manifest, "--home", home]
    stages = _watch(command)
    again, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True))
    with lncgraph.connect(home) as graph:
        [edges] = graph.query("MATCH ()-[r]->() RETURN count(r) AS edges")["edges"]
    rows = [*stages, ("whole build", sum(row[1] for row in stages), max(row[2] for row in stages))]
    table = pd.DataFrame([*rows, ("again, unchanged", again, None)], columns=["stage", "seconds", "peak_gb"])
    table.attrs["notes"] = [f"The graph has {edges:,} edges."]
    return table


def _watch(command: list[str | Path]) -> list[tuple[str, float, float]]:
    starts, peaks = {"load": time.perf_counter()}, {}
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:

        def follow() -> None:
            for line in process.stderr:
                print(f"{time.perf_counter() - starts['load']:7.1f} {line}", end="", file=sys.stderr)
                for words, stage in _STAGES.items():
                    if line.startswith(words):
                        starts.setdefault(stage, time.perf_counter())

        reader = threading.Thread(target=follow)
        reader.start()
        while process.poll() is None:
            stage = [*starts][-1]
            with suppress(psutil.Error):  # a worker may end while it is measured
                held = sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
                peaks[stage] = max(peaks.get(stage, 0), held / 1e9)
            time.sleep(0.2)
        ends = [*list(starts.values())[1:], time.perf_counter()]
        reader.join()
    if process.returncode:
        raise SystemExit("The build failed.")
    return [
        (stage, end - start, peaks.get(stage, 0))
        for (stage, start), end in zip(starts.items(), ends, strict=True)
    ]
