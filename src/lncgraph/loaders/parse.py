"""Recognise a source's file from its content and read it into its kind's tidy rows."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders import catalogue, networks
from lncgraph.loaders.annotations import ANNOTATIONS, read_annotation
from lncgraph.loaders.expression import gct_version, read_expression
from lncgraph.loaders.files import File
from lncgraph.loaders.headers import find_header
from lncgraph.loaders.layouts import (
    Layout,
    Match,
    is_set,
    list_names,
    match_general,
    read,
    recognise,
    with_columns,
)
from lncgraph.loaders.mappings import read_mapping
from lncgraph.loaders.miranda import is_miranda, miranda_hits
from lncgraph.loaders.ontologies import PREFIXES, is_obo, read_ontology
from lncgraph.loaders.options import FILE_OPTIONS, check_spec
from lncgraph.loaders.records import Parsed, SourceSpec
from lncgraph.loaders.tables import Table

READER_VERSION = 1  # raise it when the same file would give other rows


@dataclass(frozen=True)
class _Family:
    """A kind's layouts, and the columns of its rows."""

    layouts: tuple[Layout, ...]
    general: Layout | None = None
    ends: tuple[str, ...] = ()  # what every row must name
    columns: str = ""


_FAMILIES = {
    "genes": _Family(ANNOTATIONS),
    "gene-names": _Family(
        catalogue.GENE_NAMES,
        catalogue.ANY_GENE_NAMES,
        ("symbol",),
        "symbol description gene_class ensembl[] entrez hgnc uniprot[] protein previous[] aliases[]",
    ),
    "mirnas": _Family(catalogue.MIRNAS, None, ("accession", "name"), "accession name"),
    "mirna-names": _Family(catalogue.MIRNA_NAMES, None, ("accession", "names"), "accession names[]"),
    "mirna-targets": _Family(
        (*catalogue.MIRNA_TARGETS, catalogue.MIRANDA),
        catalogue.ANY_MIRNA_TARGETS,
        ("mirna", "gene"),
        "mirna_id mirna gene_id gene support",
    ),
    "go-annotations": _Family(
        catalogue.GO_ANNOTATIONS, catalogue.ANY_GO_ANNOTATIONS, ("term", "gene"), "gene_id gene term evidence"
    ),
    "ppi": _Family(networks.NETWORKS, networks.ANY_NETWORK, ("a", "b"), "a_id a b_id b"),
    "disease-genes": _Family(
        catalogue.DISEASE_GENES,
        catalogue.ANY_DISEASE_GENES,
        ("gene", "disease"),
        "gene_id gene disease_id disease confidence pmids",
    ),
    "lncrna-diseases": _Family(
        catalogue.LNCRNA_DISEASES,
        catalogue.ANY_LNCRNA_DISEASES,
        ("gene", "disease"),
        "gene_id gene disease_id disease pmids assay direction",
    ),
}
_NOT_A_PROTEIN = re.compile(rf"{catalogue.MIRNA}|(?:DOID|GO|MESH|UMLS):|\S+ \S+ ", re.I)


def parse(spec: SourceSpec) -> Parsed:
    """Read a source whose files are local. Several threads may call this at once."""
    check_spec(spec)
    mapping = read_mapping(Path(spec.mapping)) if spec.mapping else {}
    return replace(_read(source_file(spec), spec), mapping=mapping)


def source_file(spec: SourceSpec) -> File:
    if spec.path is None:
        raise InputError(f"{spec.name} has no local file. Give it a path.")
    return File(
        Path(spec.path), **{name: spec.options[name] for name in FILE_OPTIONS if name in spec.options}
    )


def _read(file: File, spec: SourceSpec) -> Parsed:
    start = "" if file.is_workbook() else file.start()
    if is_obo(start):
        if spec.kind not in PREFIXES:
            raise _wrong_kind(file, spec, "OBO", " or ".join(PREFIXES))
        return read_ontology(file, spec.kind)
    table = miranda_hits(file) if is_miranda(start) else Table(file)
    kind, match = _recognise(table, spec.kind)
    if kind != spec.kind and kind and not (spec.columns and _FAMILIES.get(spec.kind, _Family(())).general):
        raise _wrong_kind(file, spec, match.layout.name if match else "GCT", kind)
    if spec.kind == "expression":
        return read_expression(table, spec.columns, spec.samples and Path(spec.samples))
    family = _FAMILIES.get(spec.kind, _Family(()))
    columns = {
        role if role in family.columns.replace("[]", "").split() else f"_{role}": name
        for role, name in spec.columns.items()
    }
    if match and kind == spec.kind:
        match = with_columns(table, match, columns)
    elif family.general:
        match = match_general(table, family.general, family.ends, columns)
        _check_general(table, match, spec)
    else:
        expected = " or ".join(layout.name for layout in family.layouts) or "OBO"
        found = list_names(table, find_header(table.head))
        raise InputError(f"{file} is not in a layout of {spec.kind} ({expected}). Found: {found}.")
    if spec.kind == "genes":
        return read_annotation(table, match)
    _check_options(table, match, spec)
    parsed = read(table, match, family.ends, spec.options)
    return replace(parsed, rows=_conform(parsed.rows, family.columns))


def _recognise(table: Table, kind: str) -> tuple[str | None, Match | None]:
    """Return the kind and layout of a publisher's file, trying the expected kind first."""
    if gct_version(table):
        return "expression", None
    for other in sorted(_FAMILIES, key=lambda name: name != kind):
        for layout in _FAMILIES[other].layouts:
            if match := recognise(table, layout):
                return other, match
    return None, None


def _wrong_kind(file: File, spec: SourceSpec, layout: str, kind: str) -> InputError:
    return InputError(
        f"{file} is in the {layout} layout, which holds {kind}, not {spec.kind}. Load it as {kind}."
    )


def _check_general(table: Table, match: Match, spec: SourceSpec) -> None:
    """Refuse a general table that would load, but as something it is not."""
    roles = match.roles
    body = [row.cells for row in table.data if row.line > match.header.line]
    for role in ("a", "b", "gene"):
        cells = [row[roles[role]] for row in body if role in roles and roles[role] < len(row)]
        if (
            role not in spec.columns
            and sum(bool(_NOT_A_PROTEIN.match(cell)) for cell in cells) > len(cells) / 2
        ):
            raise InputError(
                f'{table} does not look like {spec.kind}: "{cells[0][:60]}" stands where a gene should. '
                f"Check the kind, or name the column with --column {role}=NAME."
            )
    if spec.kind == "gene-names" and len(roles) < 2:
        raise InputError(
            f"{table} has no ids or aliases beside its symbols. Found: {list_names(table, match.header)}."
        )
    scored = "_score" in roles and "confidence" not in roles and "min_score" not in spec.options
    if spec.kind == "disease-genes" and scored:
        name = match.header.names[roles["_score"]]
        raise InputError(
            f'{table} has a column "{name}" of unknown scale. If it runs from 0 to 5 like a DISEASES confidence, use '
            f"--column confidence={name}. If not, set min_score to the score from which a row counts as established."
        )


def _check_options(table: Table, match: Match, spec: SourceSpec) -> None:
    """Refuse a filter that this file gives nothing to work on."""
    usable = {rule.option for rule in match.layout.rules if rule.role in match.roles}
    for option, role in (("strong", "support"), ("min_score", "score"), ("max_energy", "energy")):
        if is_set(spec.options.get(option)) and option not in usable:
            raise InputError(
                f"{table} ({match.layout.name}) has no {role} column for the option {option} to use."
            )


def _conform(rows: pd.DataFrame, columns: str) -> pd.DataFrame:
    """Give the rows every column of their kind, in order."""
    tidy = {"row": rows["row"]}
    for column in columns.split():
        name = column.removesuffix("[]")
        if name in rows:
            tidy[name] = rows[name]
        elif name != column:
            tidy[name] = pd.Series([[] for _ in range(len(rows))], dtype=object)
        else:
            tidy[name] = pd.Series(index=rows.index, dtype=float if name == "confidence" else "str")
        if name in rows and (name.endswith("_id") or name in ("entrez", "pmids", "a", "b", "gene")):
            floats = tidy[name].str.endswith(".0")  # whole numbers that passed through a column of floats
            if floats.any():
                tidy[name] = tidy[name].str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    return pd.DataFrame(tidy, copy=False)
