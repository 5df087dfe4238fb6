"""lncgraph's guide in Neo4j Browser."""

import shutil
import zipfile
from pathlib import Path

from lncgraph.cypher.catalogue import library
from lncgraph.graph.browser_look import GUIDE_FILE, NODE_LOOKS


def browser_files(root: Path, jars: list[Path]) -> list[Path]:
    """Return what goes first on the server's class path: a copy of Browser's jar with the guide added.

    The server takes all of /browser/ from the first jar that has it, so the guide cannot have its own.
    """
    original = next((jar for jar in jars if "neo4j-browser" in jar.name), None)
    if original is None:
        return []
    copy = shutil.copyfile(original, root / "browser.jar")
    with zipfile.ZipFile(copy, "a") as jar:
        jar.writestr(f"browser/{GUIDE_FILE}", guide_html())
    return [copy]


def guide_html() -> str:
    import jinja2

    template = Path(__file__).with_name("browser_guide.html").read_text(encoding="utf-8")
    return jinja2.Template(template, autoescape=True).render(queries=library().values(), looks=NODE_LOOKS)
