"""The analysts' library. The comments that open each file in `library/` describe it:

// What it answers, in one line.
// Further lines on how to read the answer.
// $name (kind)
// $name (kind) = default
// Needs: kinds of source, cerna or predictions
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from lncgraph.errors import UnknownNameError

_PARAMETER = re.compile(r"\$(\w+) \(([\w-]+)\)(?: = (\d+))?")
_NEEDS = "Needs: "


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    default: int | None

    def __str__(self) -> str:
        return self.name if self.default is None else f"{self.name}={self.default}"


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    text: str
    answers: str
    remarks: str
    parameters: tuple[Parameter, ...]
    needs: tuple[str, ...]


@cache
def library() -> dict[str, LibraryQuery]:
    files = sorted(Path(__file__).with_name("library").glob("*.cypher"))
    return {file.stem: _described(file.stem, file.read_text(encoding="utf-8")) for file in files}


def find_query(name: str) -> LibraryQuery:
    key = name.strip().lower().replace("-", "_").removesuffix(".cypher")
    if key in library():
        return library()[key]
    from rapidfuzz import process

    close = [found for found, *_ in process.extract(key, list(library()), limit=3, score_cutoff=75)]
    suggestion = f" Did you mean {' or '.join(close)}?" if close else ""
    raise UnknownNameError(f'No library query is called "{name}".{suggestion} "lncgraph query" lists them.')


def _described(name: str, text: str) -> LibraryQuery:
    prose, parameters, needs = [], [], []
    for comment in takewhile(lambda line: line.startswith("//"), text.splitlines()):
        line = comment.removeprefix("//").strip()
        if found := _PARAMETER.fullmatch(line):
            parameters.append(Parameter(found[1], found[2], int(found[3]) if found[3] else None))
        elif line.startswith(_NEEDS):
            needs += line.removeprefix(_NEEDS).split(", ")
        else:
            prose.append(line)
    return LibraryQuery(name, text, prose[0], " ".join(prose[1:]), tuple(parameters), tuple(needs))
