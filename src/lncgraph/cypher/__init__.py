"""Every query that lncgraph runs, as `.cypher` files."""

import re
from functools import cache
from pathlib import Path


@cache
def query(name: str, **fragments: str) -> str:
    """Return the text of a query such as "read/nodes".

    Cypher has no parameters for labels and types that keep using indexes, so the generic queries hold
    `__NAME__` in their place. Fragments come from lncgraph's own code; data always goes in parameters.
    """
    text = (Path(__file__).parent / f"{name}.cypher").read_text(encoding="utf-8")
    return re.sub(r"__([A-Z]+)__", lambda match: fragments[match[1].lower()], text)
