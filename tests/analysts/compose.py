"""docker/compose.yaml, and a server with the settings that the official image would make of it."""

from pathlib import Path

import yaml

from lncgraph.graph.server import LocalServer

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text(encoding="utf-8"))["services"]
SETTINGS = {
    name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
    for name, value in SERVICES["neo4j"]["environment"].items()
    if name != "NEO4J_AUTH"
}


class ComposeServer(LocalServer):
    def settings(self, ports):
        """Loopback and free ports stand in for Docker's port mapping."""
        in_place_of_docker = {
            name: value
            for name, value in super().settings(ports).items()
            if name.endswith(("_address", "bolt.enabled", "http.enabled", "quiet_period_duration"))
        }
        return in_place_of_docker | {
            name: value.replace(":7687", f":{ports.bolt}") for name, value in SETTINGS.items()
        }
