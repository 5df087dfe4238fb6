"""Recognise a source's file from its content and read it into its kind's tidy rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from lncgraph.errors import InputError
from lncgraph.loaders.files import File
from lncgraph.loaders.formats import diseases, go_annotations, name_lists, networks, targets
from lncgraph.loaders.formats.annotations import ANNOTATIONS, read_annotation
from lncgraph.loaders.formats.common import MIRNA
from lncgraph.loaders.formats.expression import read_expression
from lncgraph.loaders.formats.expression_layouts import gct_version
from lncgraph.loaders.formats.miranda import is_miranda, miranda_hits
from lncgraph.loaders.formats.ontologies import PREFIXES, is_obo, read_ontology
from lncgraph.loaders.headers import find_header
from lncgraph.loaders.layouts import Layout, Match, is_set, read
from lncgraph.loaders.mappings import read_mapping
from lncgraph.loaders.matching import by_content, by_header, by_names, by_shape, list_names, with_columns
from lncgraph.loaders.options import FILE_OPTIONS, check_spec
from lncgraph.loaders.records import Parsed, SourceSpec
from lncgraph.loaders.tables import Table, as_text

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
        name_lists.GENE_NAMES,
        name_lists.ANY_GENE_NAMES,
        ("symbol",),
        "symbol description gene_class ensembl[] entrez hgnc uniprot[] protein previous[] aliases[]",
    ),
    "mirnas": _Family(name_lists.MIRNAS, None, ("accession", "name"), "accession name"),
    "mirna-names": _Family(name_lists.MIRNA_NAMES, None, ("accession", "names"), "accession names[]"),
    "mirna-targets": _Family(
        (*targets.MIRNA_TARGETS, targets.MIRANDA),
        targets.ANY_MIRNA_TARGETS,
        ("mirna", "gene"),
        "mirna_id mirna gene_id gene support",
    ),
    "go-annotations": _Family(
        go_annotations.GO_ANNOTATIONS,
        go_annotations.ANY_GO_ANNOTATIONS,
        ("term", "gene"),
        "gene_id gene term evidence",
    ),
    "ppi": _Family(networks.NETWORKS, networks.ANY_NETWORK, ("a", "b"), "a_id a b_id b"),
    "disease-genes": _Family(
        diseases.DISEASE_GENES,
        diseases.ANY_DISEASE_GENES,
        ("gene", "disease"),
        "gene_id gene disease_id disease confidence pmids",
    ),
    "lncrna-diseases": _Family(
        diseases.LNCRNA_DISEASES,
        diseases.ANY_LNCRNA_DISEASES,
        ("gene", "disease"),
        "gene_id gene disease_id disease pmids assay direction",
    ),
}
_NOT_A_PROTEIN = re.compile(rf"{MIRNA}|(?:DOID|GO|MESH|UMLS):|\S+ \S+ ", re.I)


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
    if spec.kind == "expression":
        if not spec.columns and not gct_version(table):
            _refuse_other_kinds(table, spec, by_header, by_shape)
        return read_expression(table, spec.columns, spec.samples and Path(spec.samples))
    family = _FAMILIES.get(spec.kind, _Family(()))
    match = _match(table, family, spec)
    if spec.kind == "genes":
        return read_annotation(table, match)
    _check_options(table, match, spec)
    parsed = read(table, match, family.ends, spec.options)
    rows = _conform(parsed.rows, family.columns)
    if match.layout is family.general:
        _check_spelling(table, rows, family.ends)
    return replace(parsed, rows=rows)


def _match(table: Table, family: _Family, spec: SourceSpec) -> Match:
    """Try what says most first: a publisher's header, any header, a publisher's rows, any rows."""
    if gct_version(table):
        raise _wrong_kind(table.file, spec, "GCT", "expression")
    own = family.columns.replace("[]", "").split()
    columns = {role if role in own else f"_{role}": name for role, name in spec.columns.items()}
    match = by_header(table, family.layouts)
    if not match and not columns:
        _refuse_other_kinds(table, spec, by_header)
    if not match and family.general:
        match = by_names(table, family.general, family.ends)
    if not match and all(name.isdecimal() for name in columns.values()):
        match = by_shape(table, family.layouts)
    if not match and not columns:
        _refuse_other_kinds(table, spec, by_shape)
    if match:
        match = with_columns(table, match, columns)
    elif family.general:
        match = by_content(table, family.general, family.ends, columns)
    else:
        expected = " or ".join(layout.name for layout in family.layouts) or "OBO"
        found = list_names(table, find_header(table.head))
        raise InputError(f"{table} is not in a layout of {spec.kind} ({expected}). Found: {found}.")
    _check_complete(table, match, family)
    if match.layout is family.general:
        _check_general(table, match, spec)
    return match


def _refuse_other_kinds(table: Table, spec: SourceSpec, *ways: Callable[..., Match | None]) -> None:
    kind_of = {layout.name: kind for kind, family in _FAMILIES.items() for layout in family.layouts}
    others = [layout for kind, family in _FAMILIES.items() if kind != spec.kind for layout in family.layouts]
    for way in ways:
        if match := way(table, others):
            raise _wrong_kind(table.file, spec, match.layout.name, kind_of[match.layout.name])


def _check_complete(table: Table, match: Match, family: _Family) -> None:
    """A user's column may have taken the place of one that is needed."""
    layout = match.layout
    for end in family.ends:
        found = {end, f"{end}_id"} & match.roles.keys()
        if not found and {end, f"{end}_id"} & {*layout.columns, *layout.positions}:
            raise InputError(f"{table} has no {end} column left. Name it with --column {end}=NAME.")


def _check_spelling(table: Table, rows: pd.DataFrame, ends: tuple[str, ...]) -> None:
    for end in ends:
        for line in rows["row"][rows[end].str.contains("\ufffd", regex=False)].head(1):
            raise InputError(
                f"{table}, line {line}: the {end} is not UTF-8 text. "
                "Save the file as UTF-8, or name its encoding, such as cp1252, with the option encoding."
            )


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
            f'{table} has a column "{name}" of unknown scale. If it runs from 0 to 5 like a DISEASES '
            f"confidence, use --column confidence={name}. If not, set min_score to the score from which "
            "a row counts as established."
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
        elif name == "confidence":
            tidy[name] = pd.Series(index=rows.index, dtype=float)
        else:
            tidy[name] = as_text(pa.nulls(len(rows), pa.large_string()), rows.index)
    return pd.DataFrame(tidy, copy=False)
