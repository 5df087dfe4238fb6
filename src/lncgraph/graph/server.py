"""The home's own Neo4j server: started on demand, and left running between commands."""

import json
import secrets
import socket
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from lncgraph.errors import DatabaseDownError, ServerError
from lncgraph.graph.browser_guide import browser_files
from lncgraph.graph.database import Address
from lncgraph.graph.home import Home, holding, write_atomically
from lncgraph.graph.jars import PINNED, verified_jars
from lncgraph.graph.server_data import GRAPH, LOGINS, DataFolder
from lncgraph.graph.server_java import administer, launch
from lncgraph.graph.server_process import HOME_OPTION, ServerProcess, is_alive
from lncgraph.graph.server_settings import SETTINGS_SINCE_2026, Ports, server_settings
from lncgraph.progress import log

DUMP_FILE = f"{GRAPH}.dump"
_START_SECONDS = 600  # recovery after a kill replays the transaction logs


class LocalServer:
    jar_listing = PINNED
    main_class = "org.neo4j.server.Neo4jCommunity"

    def __init__(self, home: Home) -> None:
        self.home = home
        self.root = home.path / "neo4j"
        self.password_file = self.root / "password"
        self.output_file = self.root / "output.log"
        self.processes = ServerProcess(self.root, self.main_class)
        self._ports_file = self.root / "ports.json"
        self._data = DataFolder(self.root)
        self._used: psutil.Process | None = None  # the process whose address was last given out

    @property
    def exists(self) -> bool:
        return self._data.exists

    @property
    def ports(self) -> Ports:
        return Ports(*json.loads(self._ports_file.read_bytes()))

    def settings(self, ports: Ports) -> dict[str, str]:
        return server_settings(ports) | SETTINGS_SINCE_2026

    def process(self) -> psutil.Process | None:
        """Return the process of the running server, if its password is at hand."""
        return self.processes.ready() if self.password_file.exists() else None

    def start(self) -> Address:
        """Return the server's address, starting it if need be."""
        self._used = self.process()
        if not self._used:
            with holding(self.home.lock("server")):
                self._used = self.process() or self._bring_up()
        return Address(f"bolt://127.0.0.1:{self.ports.bolt}", "neo4j", self._password, GRAPH)

    def stop(self) -> bool:
        """End the server, and return whether it was running."""
        with holding(self.home.lock("server")):
            return self.processes.end()

    def stop_failed(self) -> None:
        """End the server that was last used, but not one that another command has started in its place."""
        with holding(self.home.lock("server")):
            if self.process() == self._used:
                self.processes.end(at_once=True)

    def dump(self, folder: Path) -> Path:
        """Stop the server, and write its database to a file in the folder."""
        arguments = ["database", "dump", GRAPH, f"--to-path={folder}", "--overwrite-destination"]
        with holding(self.home.lock("server")):
            self.processes.end()
            try:
                self._admin(*arguments)
            except ServerError:  # Windows ends a process without notice, and a dump needs the logs replayed
                self._bring_up()
                self.processes.end()
                self._admin(*arguments)
        return folder / DUMP_FILE

    def load(self, folder: Path, keep_in: Path | None = None) -> None:
        """Stop the server, and make the dump in the folder its database. A kill leaves the old or the new.

        The old data folder is dropped, or moved to `keep_in`.
        """
        scratch = LocalServer(Home(folder))
        write_atomically(scratch.root / "conf" / "neo4j.conf", b"db.tx_log.preallocate=false\n")
        scratch._admin("database", "load", GRAPH, f"--from-path={folder}")
        with holding(self.home.lock("server")):
            self.processes.end()
            self.home.folder("neo4j")
            self._data.replace_with(scratch._data, keep_in)

    def _admin(self, *arguments: str) -> None:
        administer(self.root, verified_jars(self.jar_listing), *arguments)

    def _bring_up(self) -> psutil.Process:
        self.processes.end()
        self.home.folder("neo4j")
        self.home.require_room("starting Neo4j")
        process = self._launch()
        if not self._answers(process) and "already in use" in self._output():
            process = self._launch()  # another program took a port between the check and the start
        if not self._answers(process):
            causes = [line for line in self._output().splitlines() if "Caused by" in line or "ERROR" in line]
            cause = (causes[-1] if causes else self._output()[-400:]).strip() or "its process ended"
            raise DatabaseDownError(f"Neo4j did not start: {cause} (see {self.output_file}).")
        self._data.mark_finished()
        self.processes.mark_ready(process)
        return process

    def _launch(self) -> psutil.Process:
        jars = verified_jars(self.jar_listing)
        log.info("Starting Neo4j")
        ports = _free_ports(self.ports if self._ports_file.exists() else Ports(0, 0))
        write_atomically(self._ports_file, json.dumps(ports).encode())
        settings = "".join(f"{name}={value}\n" for name, value in self.settings(ports).items())
        write_atomically(self.root / "conf" / "neo4j.conf", settings.encode())
        if LOGINS in self._data.prepare(forget_logins=not self.password_file.exists()):
            if not self.password_file.exists():
                write_atomically(self.password_file, secrets.token_hex(16).encode())
            self._admin("dbms", "set-initial-password", self._password)
        arguments = [f"{HOME_OPTION}{self.root}", f"--config-dir={self.root / 'conf'}", "--console-mode"]
        class_path = [*browser_files(self.root, jars), *jars]
        return launch(self.root, class_path, [self.main_class, *arguments], self.output_file)

    @property
    def _password(self) -> str:
        return self.password_file.read_text(encoding="utf-8").strip()

    def _answers(self, process: psutil.Process) -> bool:
        deadline = time.monotonic() + _START_SECONDS
        while is_alive(process):
            if "Started." in self._output():
                return True
            if time.monotonic() > deadline:
                self.processes.end()
            time.sleep(0.05)
        return False

    def _output(self) -> str:
        return self.output_file.read_text(encoding="utf-8", errors="replace")


def _free_ports(preferred: Ports) -> Ports:
    """Keep the last ports where they are free, so that notebooks and bookmarks go on working."""
    with ExitStack() as held:

        def reserve(port: int) -> int:
            try:
                return held.enter_context(socket.create_server(("127.0.0.1", port))).getsockname()[1]
            except OSError:
                if not port:
                    raise
                return reserve(0)

        return Ports(*map(reserve, preferred))
