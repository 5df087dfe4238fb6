"""What a sample's name says: its patient, and whether it is a tumour."""

import re
from collections.abc import Sequence

import pandas as pd

from lncgraph.loaders.names.lookup import plain

PRIMARY, RECURRENT, METASTATIC, NORMAL, OTHER = "tumour", "recurrent", "metastatic", "normal", "other"
TUMOURS = (PRIMARY, RECURRENT, METASTATIC)  # in order of preference

# On a key, in which all punctuation is "-".
_TCGA = re.compile(r"TCGA-([A-Z\d]{2})-([A-Z\d]{4})(?:-(\d\d)([A-Z])?)?(?![A-Z\d])")
_TYPE_WORD = re.compile(
    r"(?<![A-Z])(?:(?:NON|PARA|PERI)-?)?(?:TUMOU?R|CANCER|(?:ADJACENT-?)?NORMAL|ADJACENT)(?![A-Z])"
)
_TYPE_LETTER = re.compile(r"(?<=[\d-])[TN]$|^[TN](?=[\d-])")

_TYPE_OF_WORDS = {  # the first that fits
    NORMAL: r"(?<!ab)normal(?!.?like)|adjacent|(?<!un)healthy|benign|control|uninvolved|^(?:n|nt|nat)$"
    r"|(?:non|para|peri).?(?:tumou?r|cancer|carcinoma|malignant|neoplas)",
    METASTATIC: r"metasta|^tm$",
    RECURRENT: r"recurren|^tr$",
    PRIMARY: r"tumou?r|cancer|carcinoma|primary|malignant|^(?:t|tp)$",
}
_TYPE_OF_CODE = {  # TCGA's sample type codes
    **dict.fromkeys(("01", "03", "05", "08", "09"), PRIMARY),
    **dict.fromkeys(("02", "04", "40"), RECURRENT),
    **dict.fromkeys(("06", "07"), METASTATIC),
    **dict.fromkeys(("10", "11", "12", "13", "14"), NORMAL),
}


def name_key(name: str) -> str:
    """Return what is left of a name whichever program saved it: R writes 11LU-1 as X11LU.1."""
    name = re.sub(r"^(\d+)\.0$", r"\1", plain(name))
    return re.sub(r"^X(?=\d)", "", re.sub(r"[\W_]+", "-", name.upper()).strip("-"))


def sample_type(words: str) -> str | None:
    """Return the type that a description such as "Solid Tissue Normal" stands for."""
    return next((kind for kind, pattern in _TYPE_OF_WORDS.items() if re.search(pattern, words, re.I)), None)


def describe(names: Sequence[str]) -> pd.DataFrame:
    """Return the ever coarser keys `key`, `vial`, `specimen` and `patient`, and `type` if it shows."""
    keys = [name_key(name) for name in names]
    table = pd.DataFrame(
        map(_describe, keys), columns=["key", "vial", "specimen", "patient", "type"], dtype="str"
    )

    # P1T and P1N. A lone letter may mean anything, so it counts only if it pairs samples up.
    letter = table["key"].str.extract(f"({_TYPE_LETTER.pattern})")[0].where(table["type"].isna())
    stem = table["key"].str.replace(_TYPE_LETTER, "", n=1, regex=True).str.strip("-")
    normal = letter == "N"
    if normal.any() and stem[normal].isin(stem[~normal]).mean() >= 0.5:
        table["patient"] = table["patient"].where(letter.isna(), stem)
        table["type"] = table["type"].fillna(normal.map({True: NORMAL, False: PRIMARY}).astype("str"))
    return table


def _describe(key: str) -> tuple[str, str, str, str, str | None]:
    kind = sample_type(" ".join(_TYPE_WORD.findall(key)))  # in lung_cancer_1_normal, normal decides
    if barcode := _TCGA.search(key):
        site, participant, code, vial = barcode.groups("")
        patient = f"TCGA-{site}-{participant}"
        if code:
            kind = _TYPE_OF_CODE.get(code, OTHER)
        specimen = f"{patient}-{kind}" if kind else patient
        return key, f"{patient}-{code}{vial}" if code else specimen, specimen, patient, kind
    return key, key, key, (name_key(_TYPE_WORD.sub("", key)) if kind else "") or key, kind
