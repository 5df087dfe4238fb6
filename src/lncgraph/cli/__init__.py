"""The command line: parse, call the Python API, print."""

import gc
import io
import logging
import sys

from lncgraph.errors import LncGraphError
from lncgraph.progress import log


def main() -> None:
    gc.set_threshold(200_000)  # collecting during the imports slows every quick command
    from lncgraph.cli.app import app

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows would use a code page that lacks "α"
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="lncgraph")
    except LncGraphError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        sys.exit(f"Error: {error.strerror or error}{place}.")
    finally:
        gc.freeze()  # and so does collecting at exit
