"""See miRanda's report as the table of its hits."""

import re
from collections.abc import Generator
from dataclasses import asdict

from lncgraph.errors import InputError
from lncgraph.loaders.files import File
from lncgraph.loaders.tables import Table

_NOT_A_HIT = re.compile(r"^(?!>[^>]).+", re.M)  # ">>" sums up the hits above it


def is_miranda(start: str) -> bool:
    return bool(
        re.search(r"^miranda v\d|^Performing Scan:|^>>?\S+\t\S+\t[\d.]+\t-?[\d.]+\t", start[:20_000], re.M)
    )


class _HitLines(File):
    """The report with its other lines left empty, so that hits keep their line numbers."""

    def blocks(self) -> Generator[str, None, None]:
        hits, scans, ending = False, False, ""
        for block in super().blocks():
            scans = scans or "Performing Scan:" in block
            ending = block.rstrip()[-100:] or ending
            kept = _NOT_A_HIT.sub("", block)
            hits = hits or ">" in kept
            yield kept
        if scans and not ending.endswith("Complete"):
            raise InputError(f"{self} is truncated: its last scan is not complete. Let miRanda finish.")
        if not hits:
            raise InputError(f'{self} has no hits: no line starts with a single ">".')


def miranda_hits(file: File) -> Table:
    return Table(_HitLines(**asdict(file)), separator="\t")
