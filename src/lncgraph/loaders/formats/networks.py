"""The layouts of protein networks."""

import pandas as pd

from lncgraph.loaders.formats.common import HUMAN, LABELS, LOW_SCORE, OTHER_SPECIES, POSITIVE_ONLY
from lncgraph.loaders.layouts import Layout, Rule, extract

_NOT_PHYSICAL = "not physical"
_BOTH_HUMAN = (Rule(OTHER_SPECIES, "_species_a", keep=HUMAN), Rule(OTHER_SPECIES, "_species_b", keep=HUMAN))

# Interaction types that claim no contact (colocalization, predicted, functional and genetic ones), as PSI-MI
# codes, in words, and as Cytoscape and Pathway Commons write them.
_NO_CONTACT = (
    r"MI:(?:0403|1110|2286|0208|079[4-9]|080[0-2]|093[0-5]|236[89]|237[0-8]|2402)\b"
    r"|genetic|synthetic|dosage|phenotyp|co-?locali[sz]ation|co-?express|predict|text.?mining"
    r"|^(?:pd|pr|rc|cr|gl|pm|mp|neighbor-of|controls-.*|catalysis-.*)$"
)
_CONTACT = r"MI:(?:0407|0914|0915)\b|(?:^|[|,;] ?)(?:physical|direct)"
_PHYSICAL_ONLY = Rule(_NOT_PHYSICAL, "_type", drop=_NO_CONTACT, keep=_CONTACT)
_NO_RNA_PARTNER = Rule("not a protein", "_system", drop=r"-RNA$")  # BioGRID calls these physical too
_UNIPROT = r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})"


def _mitab_end(rows: pd.DataFrame, end: str) -> dict[str, pd.Series]:
    """Find an interactor's best id and its gene name among its ids, alternative ids and aliases."""
    ids = rows[f"_id_{end}"].fillna("").str.cat(rows[f"_other_{end}"].fillna(""), sep="|")
    names = ids.str.cat(rows[f"_alias_{end}"].fillna(""), sep="|")
    best = extract(ids, rf"(?i:uniprot[^:|]*):(?P<x>{_UNIPROT})\b")
    for pattern in (r"(?:entrez ?gene[^:|]*|geneid|ncbigene):(?P<x>\d+)(?:$|[|(])", r"(?P<x>ENS[GTP]\d+)"):
        best = best.fillna(extract(ids, pattern))
    name = extract(names, r':"?(?P<x>[^|:()"]+)"?\((?:gene name|display_short)\)')
    name = extract(names, r':"?(?P<x>[^|:()"]+)"?\(gene name\)').fillna(name)
    name = name.fillna(extract(names, r"(?:locuslink|hgnc):(?P<x>[A-Za-z][^|:()]*)(?:$|\|)"))
    return {f"{end}_id": best, end: name.mask(name.isna() & best.isna(), rows[f"_id_{end}"])}


_MITAB_ROLES = {
    "_id_a": (0, "ID(s) interactor A|ID Interactor A|uidA"),
    "_id_b": (1, "ID(s) interactor B|ID Interactor B|uidB"),
    "_other_a": (2, "Alt. ID(s) interactor A|Alt IDs Interactor A|altA"),
    "_other_b": (3, "Alt. ID(s) interactor B|Alt IDs Interactor B|altB"),
    "_alias_a": (4, "Alias(es) interactor A|aliasA"),
    "_alias_b": (5, "Alias(es) interactor B|aliasB"),
    "_species_a": (9, "Taxid interactor A|taxa"),
    "_species_b": (10, "Taxid interactor B|taxb"),
    "_type": (11, "Interaction type(s)|interactionType"),
    "_score": (14, "Confidence value(s)|confidence"),
    "_molecule_a": (20, "Type(s) interactor A"),
    "_molecule_b": (21, "Type(s) interactor B"),
    "_negative": (35, "Negative"),
}
_NO_PROTEIN = r"small molecule|nucleic acid|[dr]na\b|\(gene\)|\(complex\)|polysaccharide"
_SIF_TYPES = (
    "pp|pd|pr|rc|cr|gl|pm|mp|interacts.?with|in-complex-with|controls-[a-z-]+|catalysis-precedes|binds"
)

NETWORKS = (
    Layout(
        "BioGRID",
        columns={
            "a_id": "Entrez Gene Interactor A",
            "b_id": "Entrez Gene Interactor B",
            "a": "Official Symbol Interactor A",
            "b": "Official Symbol Interactor B",
            "_type": "Experimental System Type",
            "_system": "Experimental System",
            "_species_a": "Organism ID Interactor A|Organism Interactor A|Organism Name Interactor A",
            "_species_b": "Organism ID Interactor B|Organism Interactor B|Organism Name Interactor B",
        },
        marks=("a", "b"),
        rules=(*_BOTH_HUMAN, Rule(_NOT_PHYSICAL, "_type", keep="^physical$"), _NO_RNA_PARTNER),
    ),
    Layout(
        "PSI-MITAB",
        columns={role: names for role, (_, names) in _MITAB_ROLES.items()},
        marks=("_id_a", "_id_b", "_other_a", "_other_b", "_alias_a", "_alias_b"),
        shape=r"([^\t]*\t){9}(taxid:[^\t]*|-)\t(taxid:[^\t]*|-)\t[^\t]*(MI:\d|-)",
        positions={role: position for role, (position, _) in _MITAB_ROLES.items()},
        rules=(
            Rule("negative result", "_negative", drop="^true$"),
            *(Rule("one interactor only", f"_id_{end}", required=True) for end in "ab"),
            *(Rule("not a protein", f"_id_{end}", drop="^chebi:|^rnacentral:") for end in "ab"),
            *_BOTH_HUMAN,
            *(Rule("not a protein", f"_molecule_{end}", drop=_NO_PROTEIN) for end in "ab"),
            _PHYSICAL_ONLY,
            Rule(
                LOW_SCORE.reason,
                "_score",
                at_least="min_score",
                number=r"(?:miscore|mint-score):(?P<x>[\d.]+)",
            ),
        ),
        tidy=lambda rows: rows.assign(**_mitab_end(rows, "a"), **_mitab_end(rows, "b")),
        fixed=True,
    ),
    Layout(
        "STRING",
        columns={"a_id": "protein1", "b_id": "protein2", "_score": "combined_score"},
        marks=("a_id", "b_id", "_score"),
        rules=(
            *(Rule(OTHER_SPECIES, role, drop=r"^\d+\.", keep=r"^9606\.") for role in ("a_id", "b_id")),
            LOW_SCORE,
        ),
        tidy=lambda rows: rows.assign(
            **{role: rows[role].str.removeprefix("9606.") for role in ("a_id", "b_id")}
        ),
        defaults={"min_score": 700},
        fixed=True,
    ),
    Layout(
        "IID",
        columns={
            "a_id": "uniprot1",
            "b_id": "uniprot2",
            "a": "symbol1",
            "b": "symbol2",
            "_type": "evidence_type",
        },
        marks=("a_id", "b_id"),
        rules=(Rule("predicted", "_type", keep="exp"),),
    ),
    Layout(
        "HPRD",
        shape=r"[^\t]+\t\d+\t([NXY]P_[^\t]+|-|None)\t[^\t]+\t\d+\t[^\t]*\t(in vi|yeast)",
        positions={"a": 0, "b": 3},
    ),
    Layout(
        "HIPPIE",
        columns={  # newer releases have a header, and other columns
            "a_id": "entrez_A",
            "b_id": "entrez_B",
            "a": "uniprot_accession_A",
            "b": "uniprot_accession_B",
            "_score": "score",
        },
        marks=("a_id", "b_id", "a", "b", "_score"),
        shape=r"([^\t]*\t[\d.,]*\t){2}[\d.,e+-]+\t(experiments|pmids|sources):",
        positions={"a": 0, "a_id": 1, "b": 2, "b_id": 3, "_score": 4},
        rules=(LOW_SCORE,),
    ),
    Layout(
        "SIF",
        shape=rf"[^\t]+\t({_SIF_TYPES})\t[^\t]",
        positions={"a": 0, "_type": 1, "b": 2},
        spread="b",
        fixed=True,
        rules=(_PHYSICAL_ONLY,),
    ),
)


def _ends(*stems: str) -> tuple[str, str]:
    a, b = (
        "|".join(f"{stem} {suffix}" for stem in stems for suffix in suffixes) for suffixes in ("a1", "b2")
    )
    return a, b


_A, _B = _ends("symbol", "gene symbol", "gene", "gene name", "protein", "node", "interactor", "name")
_A_ID, _B_ID = _ends(
    "entrez", "entrez id", "gene id", "ensembl", "ensembl gene id", "uniprot", "protein id", "id"
)
ANY_NETWORK = Layout(
    "edge list",
    columns={
        "a": f"{_A}|from|bait",
        "b": f"{_B}|to|prey",
        "a_id": _A_ID,
        "b_id": _B_ID,
        "_score": "score|combined score|weight|confidence",
        "_type": "experimental system type|interaction type|interaction|type",
        "_system": "experimental system",
        "_label": LABELS,
        "_species_a": "organism a|species a|taxid a|species|organism",
        "_species_b": "organism b|species b|taxid b",
    },
    pairs={"a": "source", "b": "target"},
    rules=(*_BOTH_HUMAN, _PHYSICAL_ONLY, _NO_RNA_PARTNER, POSITIVE_ONLY, LOW_SCORE),
)
