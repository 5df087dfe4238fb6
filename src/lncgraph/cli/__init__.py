"""The command line: parse, call the Python API, print."""

import gc
import logging
import sys

from lncgraph.errors import LncGraphError
from lncgraph.progress import log


def main() -> None:
    gc.set_threshold(200_000)  # collecting during the imports slows every quick command
    from lncgraph.cli.app import app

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
