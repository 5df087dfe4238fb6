"""The time split and cross-validation."""

from lncgraph.api.session import Session


class Benchmarking(Session):
    pass
