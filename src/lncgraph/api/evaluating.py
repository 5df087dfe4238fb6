"""The papers' protocols."""

from lncgraph.api.session import Session


class Evaluating(Session):
    pass
