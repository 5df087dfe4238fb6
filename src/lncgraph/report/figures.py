"""Matplotlib figures inside a page, for the macro `figure`."""

import io
import re
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Apart for colour-blind readers too.
ORANGE, BLUE, GREEN, PURPLE, GREY, INK = "#D55E00", "#0072B2", "#009E73", "#CC79A7", "#B4BCC6", "#1F2933"

_STYLE = {
    "svg.fonttype": "none",  # letters stay text that can be searched, copied and edited
    "text.parse_math": False,  # "$x$" is a name, not a formula
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], INK),
}


def inline_svg(draw: Callable[[], "Figure"], description: str) -> Markup:
    """Call `draw` under the pages' style, whatever the user's own, and return its figure as an SVG element.

    `description` is read out to those who cannot see it, and differs between the figures of a page.
    No text is parsed as a formula, so a logarithmic axis needs a plain formatter.
    """
    from matplotlib import style

    stream = io.StringIO()
    with style.context(["default", _STYLE | {"svg.hashsalt": description}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # the browser supplies the letters
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        draw().savefig(stream, format="svg", metadata=no_metadata)
    element = stream.getvalue().partition("<svg ")[2]
    element = re.sub(r'<g id="[^"]*"', "<g", element)  # they would repeat from figure to figure
    return Markup('<svg role="img" aria-label="{}" ').format(description) + Markup(element)
