"""Which long non-coding RNAs to study for a disease, and why.

`connect` returns an object whose methods mirror the commands and return DataFrames.
"""

import os
from typing import TYPE_CHECKING

from lncgraph.errors import LncGraphError

if TYPE_CHECKING:
    from lncgraph.api.facade import LncGraph

__all__ = ["LncGraphError", "connect"]


def connect(home: str | os.PathLike[str] | None = None) -> "LncGraph":
    """Return the graph of a home: the given folder, else LNCGRAPH_HOME, else the user's data folder.

    With NEO4J_URI set, the graph is on that server. Otherwise a local one starts when first needed.
    """
    from lncgraph.api.facade import LncGraph

    return LncGraph(home)
