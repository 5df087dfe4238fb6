"""The compose file, and Neo4j under its settings. No container is run."""

import psutil
import requests
from analysts.compose import SERVICES, SETTINGS

from lncgraph.graph.jars import PINNED
from lncgraph.graph.server_settings import SETTINGS_SINCE_2026, Ports, server_settings

NEO4J = SERVICES["neo4j"]


def test_the_ports_are_on_loopback_and_the_password_has_no_default():
    assert all(
        port.startswith("127.0.0.1:") for service in SERVICES.values() for port in service.get("ports", ())
    )
    assert NEO4J["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert NEO4J["volumes"] == ["graph:/data"]
    assert NEO4J["image"] == PINNED.stem.replace("-", ":") + "-community"


def test_every_switch_of_the_local_server_is_set_alike():
    local = server_settings(Ports(7687, 7474)) | SETTINGS_SINCE_2026
    switches = {name: value for name, value in local.items() if value == "false" or "auth" in name}
    assert len(switches) >= 8 and switches.items() <= SETTINGS.items()


def test_neo4j_takes_the_settings_and_opens_only_two_tcp_ports(odd_graph, compose_server):
    taken = dict(odd_graph.query("SHOW SETTINGS YIELD name, value").values)
    assert SETTINGS.keys() <= taken.keys()
    assert all(taken[name] == value for name, value in SETTINGS.items() if value in ("true", "false"))
    process = compose_server.process()
    listening = {c.laddr.port for c in process.net_connections("tcp") if c.status == psutil.CONN_LISTEN}
    assert (listening, process.net_connections("udp")) == (set(compose_server.ports), [])


def test_the_health_checks_page_needs_no_password_but_the_graph_does(odd_graph, compose_server):
    page = NEO4J["healthcheck"]["test"][-1].replace("7474", str(compose_server.ports.http))
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        assert session.get(page).status_code == 200
        assert session.post(f"{page}db/neo4j/query/v2", json={"statement": "RETURN 1"}).status_code == 401
