"""The evidence for one prediction."""

from lncgraph.api.session import Session


class Explaining(Session):
    pass
