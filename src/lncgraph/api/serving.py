"""The server as other clients see it, and its end."""

import pandas as pd

from lncgraph.api.session import Session
from lncgraph.graph.home import Home, holding
from lncgraph.graph.server import LocalServer

DEMO_HOME = "demo"


class Serving(Session):
    def connection(self) -> pd.DataFrame:
        """Return the `uri`, `user`, `password` and `database` for other clients, with the server running."""
        with self.reading(allow_empty=True) as view:
            return pd.DataFrame([vars(view.database.address)])

    def stop(self) -> pd.DataFrame:
        """End this home's local server and its demo's, once running commands are done with them."""
        self.close()
        rows = []
        for home in (self.home, Home(self.home.path / DEMO_HOME)):
            server = LocalServer(home)
            if server.root.exists() or server.processes.every():
                with holding(home.lock("writer")), holding(home.lock("graph")):
                    rows.append((str(home.path), "stopped" if server.stop() else "was not running"))
        return pd.DataFrame(rows or [(str(self.home.path), "was not running")], columns=["home", "server"])
