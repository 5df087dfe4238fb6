"""The graph browser."""

import json
import re
import webbrowser
from urllib.parse import quote, urlencode, urlsplit

import pandas as pd

from lncgraph.api.neighbourhoods import Neighbourhood, neighbourhood
from lncgraph.api.results import with_notes
from lncgraph.api.session import Session
from lncgraph.api.status import run_notes
from lncgraph.api.view import View
from lncgraph.cypher import query
from lncgraph.errors import ServerError
from lncgraph.graph.browser_look import style_command
from lncgraph.graph.database import Address
from lncgraph.graph.server_settings import browser_url


class Browsing(Session):
    def browse(self, name: str | None = None, *, open: bool = True) -> pd.DataFrame:
        """Open Neo4j Browser, with the query for a disease's or lncRNA's neighbourhood ready if one is named.

        Returns the `user`, `password` and `url`. The password is left out where the server is your own.
        """
        with self.reading() as view:
            address = view.database.address
            near = None if name is None else neighbourhood(view, name)
            own_server = self.store.own_server is not None
            page = _own_browser(view) if own_server else browser_url(self.store.server.ports)
            notes = run_notes(view.state)
        arguments = {"dbms": _login_address(address)}
        if address.database not in (None, "neo4j"):
            arguments["db"] = str(address.database)
        if near:
            arguments |= _in_editor(_ready_query(near))
            next_step = f"Then press the editor's blue triangle to draw the neighbourhood of {near.title}."
        elif own_server:
            arguments |= _in_editor(f":{style_command()}")
            next_step = "Then press the editor's blue triangle to caption and colour the nodes from now on."
        else:
            next_step = "The guide then lists the library's queries, to click and run."
        url = f"{page}?{urlencode(arguments, quote_via=quote)}"

        opened = open and webbrowser.open(url)
        start = "Neo4j Browser is opening. Log in" if opened else "Open the url in a web browser, and log in"
        password = "the password in NEO4J_PASSWORD" if own_server else "this password"
        notes += [f"{start} as {address.user} with {password}.", next_step]
        login = {"user": address.user, "password": None if own_server else address.password, "url": url}
        return with_notes(pd.DataFrame([login]), notes)


def _login_address(address: Address) -> str:
    parts = urlsplit(address.uri)
    return f"{parts.scheme.replace('+ssc', '+s')}://{quote(address.user, safe='')}@{parts.netloc}"


def _own_browser(view: View) -> str:
    """Return the Browser of the user's server: at NEO4J_URI's host, on the web port that it advertises."""
    uri = urlsplit(view.database.address.uri)
    try:
        settings = {row["name"]: row["value"] for row in view.database.read(query("browser/web_ports"))}
    except ServerError:  # only administrators may see settings
        settings = {}
    host = f"[{uri.hostname}]" if ":" in (uri.hostname or "") else uri.hostname
    for scheme in ("https", "http") if "+s" in uri.scheme else ("http", "https"):
        if settings.get(f"server.{scheme}.enabled") == "true":
            port = settings[f"server.{scheme}.advertised_address"].rpartition(":")[2]
            return f"{scheme}://{host}:{port}/browser/"
    if settings.get("server.http.enabled") == "false":
        raise ServerError(f"Neo4j at {uri.netloc} serves no Browser. Set server.http.enabled=true there.")
    return f"https://{host}:7473/browser/" if "+s" in uri.scheme else f"http://{host}:7474/browser/"


def _in_editor(text: str) -> dict[str, str]:
    """Browser cuts the text at & or #, even if encoded. Here they occur only in strings, so escape them."""
    return {"cmd": "edit", "arg": re.sub("[&#]", lambda sign: f"\\u{ord(sign[0]):04x}", text)}


def _ready_query(near: Neighbourhood) -> str:
    """Return the query with its values in place."""
    title = re.sub(r"[^\w,.'()/-]+", " ", near.title)
    body = re.sub(r"\$(\w+)", lambda name: json.dumps(near.parameters[name[1]]), near.query.body)
    return f"// The neighbourhood of {title}\n{body}"
