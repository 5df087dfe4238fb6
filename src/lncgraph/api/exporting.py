"""The graph as files."""

from lncgraph.api.session import Session


class Exporting(Session):
    pass
