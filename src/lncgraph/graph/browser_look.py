"""The commands that Neo4j Browser runs at login. Each is one line, without its leading colon."""

import json

from lncgraph.cypher import query
from lncgraph.cypher.catalogue import library

GUIDE_FILE = "lncgraph.html"

# Label: caption, colour. A later label wins. The colours stay distinct with colour blindness.
NODE_LOOKS = {
    "Gene": ("symbol", "#C9C9C9"),
    "LncRNA": ("symbol", "#E69F00"),
    "ProteinCoding": ("symbol", "#56B4E9"),
    "MiRNA": ("name", "#5CC9A7"),
    "Disease": ("name", "#E39BC4"),
    "GOTerm": ("name", "#F0E442"),
    "Tissue": ("name", "#C4B5E8"),
}
# The commonest edges go by colour alone: their captions would bury the nodes.
_EDGE_LOOKS = {
    "COMPETES_WITH": ("", "#0072B2"),
    "TARGETS": ("", "#009E73"),
    "INTERACTS_WITH": ("", "#A5ABB6"),
    "ASSOCIATED_WITH": ("", "#B0508A"),
    "PREDICTED_FOR": ("{method}", "#D55E00"),
}


def style_command() -> str:
    node = {"diameter": "65px", "border-width": "1px", "border-color": "#666666", "font-size": "8px"}
    edge = {"shaft-width": "1px", "font-size": "8px", "padding": "3px", "caption": "<type>"}
    style = {
        "node": node | {"color": "#C9C9C9", "text-color-internal": "#000000"},
        "relationship": edge | {"color": "#A5ABB6", "text-color-external": "#555555"},
    }
    for label, (caption, colour) in NODE_LOOKS.items():
        style[f"node.{label}"] = {"caption": f"{{{caption}}}", "color": colour}
    for edge_type, (caption, colour) in _EDGE_LOOKS.items():
        style[f"relationship.{edge_type}"] = {"caption": caption, "color": colour}
    return f"style {json.dumps(style)}"


def example_command() -> str:
    """Set every parameter of the library to an example from the graph."""
    names = sorted({parameter.name for named in library().values() for parameter in named.parameters})
    lines = (line.strip() for line in query("browser/examples").splitlines() if not line.startswith("//"))
    return f"param [{{{', '.join(names)}}}] => {{{' '.join(lines)}}}"
