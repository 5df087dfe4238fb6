"""lncgraph's guide in Neo4j Browser."""

from pathlib import Path

from lncgraph.graph.server_settings import Ports


def browser_files(root: Path, ports: Ports) -> list[Path]:
    """Return what goes first on the server's class path."""
    return []
