"""The graph browser."""

from lncgraph.api.session import Session


class Browsing(Session):
    pass
