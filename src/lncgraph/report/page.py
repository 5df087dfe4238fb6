"""Self-contained HTML pages.

A page is a template in `templates/` that extends `base.html` and fills the blocks `lead` and `content`.
`macros.html` lays out what `html_table`, `inline_svg` and `describe_methods` return:

    page = page_path(html)  # before the work, so that a bad name is refused at once
    ...
    write_page(page, render("rank.html", title=..., methods=describe_methods(state), ...))
"""

import base64
import hashlib
import os
import uuid
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lncgraph.errors import InputError
from lncgraph.graph.state import now

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).parent / "templates"


def page_path(given: str | os.PathLike[str]) -> Path:
    """Return where to write a page. The ending is checked so that a slip cannot overwrite a data file."""
    path = Path(given).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f'--html writes a page, and was given "{path}". End the name with .html.')
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give --html the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to write {path.name} in. Make it first.")
    return path


def render(template: str, **values: Any) -> str:
    """Return a page, with every value escaped. `base.html` needs `title` and `methods`."""
    return _environment().get_template(template).render(written=now()[:10], **values)


def write_page(path: Path, page: str) -> None:
    """Write the whole page or nothing, with the permissions that any new file of the user's gets."""
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_text(page, encoding="utf-8", errors="replace", newline="\n")
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Give --html another place.") from None
    finally:
        partial.unlink(missing_ok=True)


@cache
def _environment() -> "Environment":
    from importlib.metadata import version

    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script, style = ((_TEMPLATES / name).read_text(encoding="utf-8") for name in ("tables.js", "page.css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # The browser may fetch nothing, and runs no script but the page's own. data: is for the empty icon.
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    environment.globals.update(
        script=Markup(script), style=Markup(style), policy=policy, version=version("lncgraph")
    )
    return environment
