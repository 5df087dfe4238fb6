"""Find the tissue of each sample, from a sample sheet or an Expression Atlas configuration."""

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from lncgraph.errors import InputError
from lncgraph.loaders.files import File
from lncgraph.loaders.headers import first_named, key
from lncgraph.loaders.tables import read_table
from lncgraph.progress import log

_SAMPLE_NAMES = ("sample", "sampleid", "sampid", "samplename", "run", "id", "name", "barcode")
_TISSUE_NAMES = ("tissue", "smtsd", "tissuename", "tissuetype", "organismpart", "organ", "smts", "group")


def tissues_of_samples(path: Path, samples: list[str], columns: Mapping[str, str]) -> dict[str, str]:
    """Return the tissue of each sample that the sheet lists; the other samples are left out."""
    pairs = _configuration(path) or _sample_sheet(path, samples, columns)
    spelling: dict[str, str] = {}
    tissues: dict[str, str] = {}
    for sample, tissue in pairs:
        tissue = spelling.setdefault(tissue.casefold(), tissue)
        if tissues.setdefault(_sample_key(sample), tissue) != tissue:
            raise InputError(f"{path} gives the sample {sample} two tissues. Keep one.")
    found = {sample: tissues[_sample_key(sample)] for sample in samples if _sample_key(sample) in tissues}
    if not found:
        raise InputError(f"{path} lists none of the samples, such as {samples[0]}, with a tissue.")
    if len(found) < len(samples):
        log.warning(
            "%s lists no tissue for %d of %d samples; they are left out",
            path,
            len(samples) - len(found),
            len(samples),
        )
    return found


def _sample_key(sample: str) -> str:
    """R writes 1-a as X1.a."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"[\W_]", ".", sample.casefold()))


def _configuration(path: Path) -> list[tuple[str, str]]:
    """Return the groups of an Expression Atlas configuration, or nothing for a file that is not XML."""
    file = File(path)
    if file.is_workbook() or not file.start().lstrip().startswith("<"):
        return []
    try:
        root = ElementTree.fromstring("".join(islice(file.blocks(), 8)))
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is truncated or damaged XML ({error}). Get the file again.") from None
    groups = [(group.get("id", ""), group.get("label", "").strip()) for group in root.iter("assay_group")]
    if not groups or not all(label for _, label in groups):
        raise InputError(
            f"{path} does not label its assay groups. Give a sheet with the columns sample and tissue."
        )
    return groups


def _sample_sheet(path: Path, samples: list[str], columns: Mapping[str, str]) -> list[tuple[str, str]]:
    wanted = set(map(_sample_key, samples))
    sheet = read_table(path, header=True)
    if not wanted.isdisjoint(map(_sample_key, sheet.columns)):
        sheet = read_table(path, header=False)
    names = list(sheet.columns)

    def position(role: str, usual: tuple[str, ...]) -> int | None:
        found = first_named(names, (key(columns[role]),) if role in columns else usual)
        if found is None and role in columns:
            raise InputError(f'{path} has no column "{columns[role]}". Found: {", ".join(names[:25])}.')
        return found

    listed = [len(wanted.intersection(map(_sample_key, cells.dropna()))) for _, cells in sheet.items()]
    sample = position("sample", _SAMPLE_NAMES)
    if sample is None or ("sample" not in columns and not listed[sample]):
        sample = int(np.argmax(listed))
    tissue = position("tissue", _TISSUE_NAMES)
    if tissue is None and len(names) != 2:
        raise InputError(
            f"{path} has no tissue column. Found: {', '.join(names[:25])}. Name it with --column tissue=NAME."
        )
    pairs = sheet.iloc[:, [sample, 1 - sample if tissue is None else tissue]].dropna()
    return list(pairs.itertuples(index=False, name=None))
