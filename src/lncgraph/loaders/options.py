"""The options and column roles that each kind of source takes."""

import math
from collections.abc import Collection
from difflib import get_close_matches

from lncgraph.errors import InputError
from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.records import SourceSpec

OPTION_TYPES = {
    "strong": bool,
    "min_score": float,
    "max_energy": float,
    "sheet": str,
    "member": str,
    "encoding": str,
}
FILE_OPTIONS = ("sheet", "member", "encoding")
_FILTERS = {
    "mirna-targets": ("strong", "min_score", "max_energy"),
    "ppi": ("min_score",),
    "disease-genes": ("min_score",),
    "lncrna-diseases": ("min_score",),
}
_ANY_PAIR = ("score", "label")
_ANY_ASSOCIATION = ("gene", "gene_id", "disease", "disease_id", "pmids", "species", *_ANY_PAIR)
ROLES = {
    "gene-names": ("symbol", "description", "ensembl", "entrez", "hgnc", "uniprot", "previous", "aliases"),
    "mirna-targets": ("mirna", "mirna_id", "gene", "gene_id", "support", "energy", "species", *_ANY_PAIR),
    "go-annotations": ("gene", "gene_id", "term", "evidence", "qualifier", "species"),
    "ppi": ("a", "a_id", "b", "b_id", "type", "species_a", "species_b", *_ANY_PAIR),
    "disease-genes": (*_ANY_ASSOCIATION, "confidence"),
    "lncrna-diseases": (*_ANY_ASSOCIATION, "assay", "direction"),
    "expression": ("gene", "gene_id", "sample", "tissue", "value"),
}
_WANTED = {bool: "true or false", float: "a number", str: "text"}


def check_spec(spec: SourceSpec) -> None:
    """Refuse a kind, option or column role that does not exist, before any file is touched."""
    check_known(spec.kind, KINDS, f"{spec.name}: there is no kind")
    for role in spec.columns:
        check_known(role, ROLES.get(spec.kind, ()), f"{spec.name}: {spec.kind} has no column role")
    for option, value in spec.options.items():
        check_known(
            option, _FILTERS.get(spec.kind, ()) + FILE_OPTIONS, f"{spec.name}: {spec.kind} has no option"
        )
        wanted = OPTION_TYPES[option]
        number = type(value) in (int, float) and math.isfinite(value)
        if not (number if wanted is float else isinstance(value, wanted)):
            raise InputError(f"{spec.name}: the option {option} must be {_WANTED[wanted]}, not {value!r}.")
    try:
        "".encode(spec.options.get("encoding", "utf-8"))
    except (LookupError, ValueError):
        raise InputError(
            f'{spec.name}: "{spec.options["encoding"]}" is no encoding. Try cp1252 or utf-16.'
        ) from None
    if spec.kind != "expression" and (spec.samples or spec.samples_url):
        raise InputError(f"{spec.name}: only an expression source takes samples.")


def check_known(word: str, known: Collection[str], problem: str) -> None:
    if word not in known:
        hint = "".join(f' Did you mean "{close}"?' for close in get_close_matches(word, known, 1))
        raise InputError(f'{problem} "{word}".{hint} Known: {", ".join(known) or "none"}.')
