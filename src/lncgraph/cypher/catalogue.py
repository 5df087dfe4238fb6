"""The analysts' library. The comments that open each file in `library/` describe it:

// What it answers, in one line.
// Further lines on how to read the answer.
// $name (kind)
// $name (kind) = default
// Needs: kinds of source, cerna or predictions

A last column called `drawing` holds what Neo4j Browser draws. Tables leave it out.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile, takewhile
from pathlib import Path

from lncgraph.errors import UnknownNameError

_PARAMETER = re.compile(r"\$(\w+) \(([\w-]+)\)(?: = (\d+))?")
_NEEDS = "Needs: "


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    stated_default: int | None

    @property
    def default(self) -> int | str | None:
        if self.kind != "method":
            return self.stated_default
        from lncgraph.analytics.methods import DEFAULT_METHOD

        return DEFAULT_METHOD


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    text: str
    answers: str
    remarks: str
    parameters: tuple[Parameter, ...]
    needs: tuple[str, ...]

    @property
    def signature(self) -> str:
        return ", ".join(p.name if p.default is None else f"{p.name}={p.default}" for p in self.parameters)

    @property
    def body(self) -> str:
        """The Cypher without its opening comments."""
        return "\n".join(dropwhile(_is_comment, self.text.splitlines()))


@cache
def library() -> dict[str, LibraryQuery]:
    files = sorted(Path(__file__).with_name("library").glob("*.cypher"))
    return {file.stem: _described(file.stem, file.read_text(encoding="utf-8")) for file in files}


def is_query_name(text: str) -> bool:
    """Tell a name, right or mistyped, from Cypher, which is never a single word."""
    return _key(text) in library() or re.fullmatch(r"[\w.-]+", text.strip()) is not None


def find_query(name: str) -> LibraryQuery:
    key = _key(name)
    if key in library():
        return library()[key]
    from rapidfuzz import process

    close = [found for found, *_ in process.extract(key, list(library()), limit=3, score_cutoff=75)]
    suggestion = f" Did you mean {' or '.join(close)}?" if close else ""
    raise UnknownNameError(f'No library query is called "{name}".{suggestion} "lncgraph query" lists them.')


def _key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower()).removesuffix(".cypher")


def _is_comment(line: str) -> bool:
    return line.startswith("//")


def _described(name: str, text: str) -> LibraryQuery:
    prose, parameters, needs = [], [], []
    for comment in takewhile(_is_comment, text.splitlines()):
        line = comment.removeprefix("//").strip()
        if found := _PARAMETER.fullmatch(line):
            parameters.append(Parameter(found[1], found[2], int(found[3]) if found[3] else None))
        elif line.startswith(_NEEDS):
            needs += line.removeprefix(_NEEDS).split(", ")
        else:
            prose.append(line)
    return LibraryQuery(name, text, prose[0], " ".join(prose[1:]), tuple(parameters), tuple(needs))
