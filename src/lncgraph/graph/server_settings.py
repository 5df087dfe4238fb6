"""The local server's configuration: loopback only, with a password, and silent towards the outside."""

from typing import NamedTuple

from lncgraph.graph.browser_look import GUIDE_FILE, example_command, style_command


class Ports(NamedTuple):
    bolt: int
    http: int


# Neo4j 5.26 has none of these features, and refuses their settings.
SETTINGS_SINCE_2026 = {
    "server.fleet_discovery.enabled": "false",
    "dbms.fleet_manager.enabled": "false",
    "server.http.x_forward.enabled": "false",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",  # a stop takes 2 s, not 12
}


def browser_url(ports: Ports) -> str:
    """Browser loads a guide only from "localhost", and the content policy only from the page's origin."""
    return f"http://localhost:{ports.http}/browser/"


def server_settings(ports: Ports) -> dict[str, str]:
    """Return the settings that Neo4j 5.26 and every later release accept."""
    content_policy = (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
        f"connect-src 'self' ws://127.0.0.1:{ports.bolt}; "
        "base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
    )
    at_login = [style_command(), example_command(), f"guide {browser_url(ports)}{GUIDE_FILE}"]
    return {
        "server.default_listen_address": "127.0.0.1",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.security.auth_enabled": "true",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "dbms.security.http_static_content_security_policy_header": content_policy,
        "browser.post_connect_cmd": "; ".join(at_login),
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": f"127.0.0.1:{ports.bolt}",
        "server.bolt.advertised_address": f"127.0.0.1:{ports.bolt}",
        "server.http.enabled": "true",
        "server.http.listen_address": f"127.0.0.1:{ports.http}",
        "server.http.advertised_address": f"127.0.0.1:{ports.http}",
        "server.memory.pagecache.size": "1g",
        # Frequent checkpoints and short logs keep the folder small and recovery from a kill quick.
        "db.checkpoint.interval.time": "30s",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.rotation.size": "32m",
        "db.tx_log.preallocate": "false",
    }
