"""Finding and ending the Java process that serves a folder."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

from lncgraph.graph.home import write_atomically

HOME_OPTION = "--home-dir="
_STOP_SECONDS = 30  # on a full disk it never stops by itself. A kill loses nothing


class ServerProcess:
    def __init__(self, root: Path, main_class: str) -> None:
        self.root, self.main_class = root, main_class
        self._ready_file = root / "ready.pid"  # written once the server answers

    def ready(self) -> psutil.Process | None:
        """Return the server that is known to answer, and whose folder is still where it was."""
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int(self._ready_file.read_bytes()))
            if self._ties(process) == (True, True):  # the id may have passed to another program
                return process
        return None

    def mark_ready(self, process: psutil.Process) -> None:
        write_atomically(self._ready_file, str(process.pid).encode())

    def every(self) -> list[psutil.Process]:
        """Also find a server whose start was interrupted, or whose home was moved, replaced or deleted."""
        return [process for process in psutil.process_iter() if any(self._ties(process))]

    def end(self, *, at_once: bool = False) -> bool:
        """End the folder's servers, and return whether there was any."""
        ready, found = self.ready(), self.every()
        self._ready_file.unlink(missing_ok=True)
        for process in found:
            # A stray gets no time to tidy up, which it would do in whatever now lies at its old path.
            _end(process, _STOP_SECONDS if process == ready and not at_once else 0)
        return bool(found)

    def _ties(self, process: psutil.Process) -> tuple[bool, bool]:
        """Was it started for this path, and does it run in this folder? That follows a move."""
        with suppress(psutil.Error):
            command = process.cmdline()
            homes = [word.removeprefix(HOME_OPTION) for word in command if word.startswith(HOME_OPTION)]
            if homes and self.main_class in command:
                return self._is_root(homes[0]), self._is_root(process.cwd())
        return False, False

    def _is_root(self, folder: str) -> bool:
        try:
            return folder == str(self.root) or self.root.samefile(folder)  # macOS ignores letter case
        except OSError:
            return False


def is_alive(process: psutil.Process) -> bool:
    try:
        # A killed Java process shows as a zombie while its other threads still hold the store's lock.
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    except psutil.NoSuchProcess:
        return False


def _end(process: psutil.Process, patience: float) -> None:
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        if patience:
            process.terminate()
        while is_alive(process):
            if time.monotonic() >= deadline:
                process.kill()
            time.sleep(0.05)
