"""The ways in which a gene's id or symbol gets written."""

import re

_ENSEMBL = re.compile(r"(?<![A-Z0-9])(ENS[GTP])(R\d{10}|\d{11})(?!\d)")
_ENTREZ = re.compile(r"(?:(?:ENTREZ[A-Z /]*|NCBI ?GENE|GENE ?ID): ?)?(\d+)(?:\.0+)?")
_UNIPROT = re.compile(
    r"(?:UNIPROT[A-Z/-]*:|(?:SP|TR)\|)?([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})"
    r"(?:-\d+|-PRO_\d+|\.\d+|\|\w+)?"
)
_LNCRNA_PREFIX = re.compile(
    r"(?:LONG (?:INTERGENIC )?NON-? ?CODING RNA|LI?NC[- ]?RNA(?:S )?|NCRNA |LNCR-|LNC|LINC(?![-_ ]?\d))"
    r"[-_ :]*(?=[A-Z\d])"
)
_LNCRNA_SUFFIX = re.compile(r"[-_ ]LI?NCRNA$")
_PUNCTUATION = re.compile(r"(?<!\d)[-_ .]+|[-_ .]+(?!\d)")
_BETWEEN_DIGITS = re.compile(r"[-_ .]+")
_LINC_NUMBER = re.compile(r"LINC(?:RNA(?=\d{5}))?(\d{3,5})")  # "linc-1" is a paper's own numbering
_ANTISENSE = re.compile(r"(?<=\w)[- ]ANTISENSE(?: RNA| TRANSCRIPT)?[- ]?(?=\d+$)")
_OTHER_SPECIES = re.compile(r"\b(?:MOUSE|MURINE|RAT|MMU|RNO|ZEBRAFISH|MUS MUSCULUS)\b")
_CLONE_NAME = re.compile(r"[A-Z]{1,2}\d{5,8}\.\d+")
_TRANSCRIPT_NUMBER = re.compile(r"-[02]\d\d$")
_TWO_NAMES = re.compile(r"([^()/]+?) ?(?:\(([^()]+)\)|/ ?([^()/]+))")

# What a spreadsheet takes for a month, at the start of a symbol.
_MONTH_SYMBOLS = {
    2: ("FEB",),
    3: ("MARCH", "MARC"),
    4: ("APR",),
    9: ("SEPT", "SEP"),
    10: ("OCT",),
    11: ("NOV",),
    12: ("DEC",),
}
_MONTHS = {"FEB": 2, "MAR": 3, "APR": 4, "SEP": 9, "OCT": 10, "NOV": 11, "DEC": 12}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:CH|T|TEMBER|OBER|EMBER)?"
_TIME = r"(?:[ T]0?0:00(?::00)?)?"
_DATES = [
    re.compile(rf"(?P<day>\d\d?)[-/. ]+{_MONTH}(?:[-/. ]+(?P<year>\d\d|\d{{4}}))?"),
    re.compile(rf"{_MONTH}[-/. ]+(?P<day>\d\d?)"),
    re.compile(rf"(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?){_TIME}"),
    re.compile(rf"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d\d|\d{{4}}){_TIME}"),
    re.compile(rf"(?P<day>\d\d?)[/.](?P<month>\d\d?)[/.](?P<year>\d\d|\d{{4}}){_TIME}"),
]


def ensembl_id(folded: str) -> str | None:
    """Return the Ensembl id within a text, without its version; a Y-chromosome copy gives the gene's."""
    found = _ENSEMBL.search(folded)
    return found[1] + found[2].replace("R", "0") if found else None


def entrez_id(folded: str) -> str | None:
    found = _ENTREZ.fullmatch(folded)
    return found[1] if found else None


def id_keys(folded: str) -> list[str]:
    """Return the bare ids that a text holds, without database, version or isoform."""
    if "ENS" in folded and (found := _ENSEMBL.findall(folded)):
        return [kind + number.replace("R", "0") for kind, number in found]
    if entrez := entrez_id(folded.removeprefix("LOC")):
        return [entrez]
    if uniprot := _UNIPROT.fullmatch(folded):
        return [uniprot[1]]
    return [folded.removeprefix("HGNC:")] if folded.startswith("HGNC:HGNC:") else []


def loose_key(folded: str) -> str:
    """Return a symbol without punctuation, bar that between digits, and with one form of lncRNA prefix."""
    key = folded
    if not key.isalnum():
        key = _BETWEEN_DIGITS.sub("-", _PUNCTUATION.sub("", _ANTISENSE.sub("-AS", key)))
    if key.startswith("L"):
        if number := _LINC_NUMBER.fullmatch(key):
            return f"~LINC{number[1]:0>5}"
        if prefix := _LNCRNA_PREFIX.match(key):
            return f"~LNC:{key[prefix.end() :]}"
    return f"~{key}"


def is_clone_name(folded: str) -> bool:
    """Tell a name such as AC000001.2, whose number each release deals out anew among the clone's genes."""
    return _CLONE_NAME.fullmatch(folded) is not None


def without_transcript_number(folded: str) -> str | None:
    """Return HOTAIR for the transcript HOTAIR-201."""
    bare = _TRANSCRIPT_NUMBER.sub("", folded)
    return bare if bare != folded else None


def numbered_antisense(folded: str) -> tuple[str, ...]:
    """Return the first two genes that a name such as GATA6-AS could be short for."""
    return (f"{folded}1", f"{folded}2") if folded.endswith("-AS") else ()


def without_lncrna_affix(folded: str) -> str | None:
    """Return HOTAIR for lncRNA-HOTAIR, and None for a name that does not call itself a lncRNA."""
    prefix = _LNCRNA_PREFIX.match(folded)
    bare = folded[prefix.end() :] if prefix else _LNCRNA_SUFFIX.sub("", folded)
    return bare if bare != folded else None


def two_names(folded: str) -> tuple[str, ...]:
    """Return both names of `A (B)` or `A/B`. "Malat1 (mouse)" is no name of the human gene."""
    found = None if _OTHER_SPECIES.search(folded) else _TWO_NAMES.fullmatch(folded)
    return (found[1].strip(), (found[2] or found[3]).strip()) if found else ()


def symbols_behind_date(folded: str) -> list[str]:
    """Return the symbols that a spreadsheet would turn into this date."""
    if not (folded[:1].isdigit() or folded[:3] in _MONTHS):
        return []
    symbols: list[str] = []
    for pattern in _DATES:
        if found := pattern.fullmatch(folded):
            month = _MONTHS.get(found["month"]) or int(found["month"])
            numbers = [int(found["day"])]
            year = int(found.groupdict().get("year") or 0) % 100
            if numbers == [1] and 1 < year <= 15:  # some locales read SEPT7 as September 2007
                numbers.append(year)
            symbols += [f"{start}{number}" for start in _MONTH_SYMBOLS.get(month, ()) for number in numbers]
    return list(dict.fromkeys(symbols))
