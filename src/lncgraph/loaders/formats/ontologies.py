"""Read the Gene Ontology or the Disease Ontology from an OBO file."""

import re
from collections.abc import Iterator
from typing import Any

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.loaders.files import File
from lncgraph.loaders.records import Parsed

PREFIXES = {"go": "GO:", "diseases": "DOID:"}
_ID_LISTS = {"replaced_by": "replaced_by", "alt_id": "alt_ids", "is_a": "is_a", "xref": "xrefs"}
_LISTS = ("replaced_by", "alt_ids", "is_a", "part_of", "synonyms", "other_synonyms", "xrefs")
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
_REMARK = re.compile(r" (?:!|\{\w+=).*")
_ESCAPE = re.compile(r"\\(.)")


def is_obo(start: str) -> bool:
    return bool(re.search(r"^(?:format-version:|\[Term\]\s*$)", start[:20_000], re.M))


def read_ontology(file: File, kind: str) -> Parsed:
    prefix = PREFIXES[kind]
    terms = list(_terms(file))
    own = {term["id"]: term for term in terms if term["id"].startswith(prefix)}
    if not own:
        found = f"its first term is {terms[0]['id']}" if terms else "it has no terms"
        raise InputError(f"{file} is not an ontology of {prefix} terms: {found}.")
    known = own.keys() | {alias for term in own.values() for alias in term["alt_ids"]}
    for term in own.values():
        if term["name"] is None and not term["obsolete"] and term is terms[-1]:
            raise InputError(
                f"{file} is truncated: {term['id']}, line {term['row']}, has no name. Get it again."
            )
        for relation in ("is_a", "part_of"):
            term[relation] = [parent for parent in term[relation] if parent.startswith(prefix)]
        for parent in term["is_a"]:
            if parent not in known:
                raise InputError(
                    f"{file} is truncated or only a part: it lacks {parent}, the parent of {term['id']} "
                    f"(line {term['row']}). Get the whole ontology."
                )
    foreign = sum(not term["id"].startswith(prefix) for term in terms)
    filtered = {"term of another ontology": foreign, "repeated term": len(terms) - foreign - len(own)}
    rows = pd.DataFrame(list(own.values())).astype({"name": "str", "namespace": "str"})
    return Parsed("OBO", rows, len(terms), {reason: count for reason, count in filtered.items() if count})


def _terms(file: File) -> Iterator[dict[str, Any]]:
    term: dict[str, Any] | None = None
    namespace, number, count = None, 0, 0
    for block in file.blocks():
        for line in block.removesuffix("\n").split("\n"):
            number += 1
            tag, _, value = line.strip().partition(":")
            if tag.startswith("["):
                if term and term["id"]:
                    yield term
                term = None
                if tag == "[Term]":
                    term = {"row": number, "id": "", "name": None, "namespace": namespace, "obsolete": False}
                    term |= {name: [] for name in _LISTS}
                    count += 1
                    limits.check(file, count, limits.TERMS, "terms", "Is it the right file?")
            elif term is not None:
                if tag != "def" and (value := value.strip()):
                    _add(term, tag, value)
            elif tag == "default-namespace":
                namespace = value.strip()
    if term and not term["id"]:
        raise InputError(
            f"{file} is truncated: the term at line {term['row']} has no id. Get the file again."
        )
    if term:
        yield term


def _add(term: dict[str, Any], tag: str, value: str) -> None:
    if tag in _ID_LISTS:
        term[_ID_LISTS[tag]].append(value.split(None, 1)[0])
    elif tag == "synonym":
        if synonym := _SYNONYM.match(value):
            term["synonyms" if synonym[2] == "EXACT" else "other_synonyms"].append(_unescaped(synonym[1]))
    elif tag in ("id", "name", "namespace"):
        term[tag] = _unescaped(_REMARK.sub("", value).strip())
    elif tag == "relationship":
        relation, *targets = value.split()
        if relation in ("part_of", "BFO:0000050"):
            term["part_of"] += targets[:1]
    elif tag == "is_obsolete":
        term["obsolete"] = value.lower().startswith("true")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text
