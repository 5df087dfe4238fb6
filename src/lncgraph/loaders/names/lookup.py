"""What the matchers share: a key table that unpickles at once, and matching each distinct name once."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

UNKNOWN = "unknown name"
BLANK = "no name given"

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’ʼ`´′", "'") | dict.fromkeys("\u00ad\u200b\ufeff", None)
)
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "κ": "kappa"}
_GREEK_LETTER = re.compile(f"[{''.join(_GREEK)}]", re.IGNORECASE)
_PLACEHOLDERS = {"", "-", ".", "NA", "N/A", "NAN", "NULL"}

Hits = dict[str, list[tuple[int, int]]]  # key -> (level, position), best level first


def plain(text: str) -> str:
    """Return text without typographic dashes, accents, Greek letters or stray spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY))
        text = "".join(letter for letter in text if not unicodedata.combining(letter))
        text = _GREEK_LETTER.sub(lambda letter: _GREEK[letter[0].lower()], text)
    return " ".join(text.split())


def fold(text: str) -> str:
    """Return the form in which two names count as spelt the same."""
    return plain(text).upper()


def is_blank(text: str) -> bool:
    return text.upper() in _PLACEHOLDERS


def ambiguous(labels: Iterable[str], shown: int = 5) -> str:
    """Return the reason for a name that fits several things."""
    ordered = sorted(labels)
    more = f" and {len(ordered) - shown} more" if len(ordered) > shown else ""
    return f"ambiguous: {', '.join(ordered[:shown])}{more}"


def values_of(table: pd.DataFrame, column: str) -> pd.Series:
    """Return a text or list column's values, one a row, under their row's label. It may be absent."""
    if column not in table:
        return pd.Series([], dtype="str")
    values = table[column]
    return (values.explode() if values.dtype == object else values).dropna().astype("str")


def is_among(texts: pd.Series, others: pd.Series) -> np.ndarray:
    """Do `isin` for text within Arrow; pandas converts `others` one value at a time."""
    text, among = (pa.array(values, pa.large_string()) for values in (texts, others))
    return pc.is_in(text, value_set=among).to_numpy(zero_copy_only=False)


def rekey(values: pd.Series, key: Callable[[str], str]) -> pd.Series:
    return pd.Series([key(value) for value in values.tolist()], index=values.index, dtype="str")


class KeyTable:
    """Keys that point to positions in a node table, each at a level; lower levels are better.

    It is held in Arrow arrays, which unpickle a hundred times faster than a dict of this size.
    """

    def __init__(self, levels: Iterable[tuple[int, pd.Series]]) -> None:
        """Take, for each level, keys indexed by position."""
        parts = [
            pd.DataFrame({"key": keys.array, "level": np.int8(level), "at": keys.index.to_numpy("int32")})
            for level, keys in levels
        ]
        table = pd.concat(parts).sort_values("level", kind="stable")
        self._table = table[table["key"] != ""].drop_duplicates(["key", "at"]).reset_index(drop=True)

    def fetch(self, keys: Iterable[str]) -> Hits:
        rows = self._table[is_among(self._table["key"], pd.Series(list(keys), dtype="str"))]
        hits: Hits = defaultdict(list)
        for key, level, at in zip(*(rows[column].tolist() for column in rows), strict=True):
            hits[key].append((level, at))
        return dict(hits)


def best(hits: Sequence[tuple[int, int]]) -> list[int]:
    """Return the positions at the best level."""
    return [at for level, at in hits if level == hits[0][0]]


def _distinct_text(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    codes, distinct = pd.factorize(cells)
    texts = ["", *(plain(str(cell)) for cell in distinct.tolist())]
    return codes.astype("int64") + 1, ["" if is_blank(text) else text for text in texts]


def match_distinct(
    names: pd.Series,
    ids: pd.Series | None,
    match: Callable[[list[tuple[str, str]]], Sequence[tuple]],
    columns: list[str],
) -> pd.DataFrame:
    """Give each row the answer of `match` to its distinct (id, name) pair, in which a blank is ""."""
    name_codes, name_texts = _distinct_text(names)
    id_codes, id_texts = (np.zeros_like(name_codes), [""]) if ids is None else _distinct_text(ids)
    codes, distinct = pd.factorize(id_codes * len(name_texts) + name_codes)
    pairs = [
        (id_texts[code // len(name_texts)], name_texts[code % len(name_texts)]) for code in distinct.tolist()
    ]
    answers = pd.DataFrame(match(pairs), columns=columns, dtype="str")
    return answers.take(codes).set_axis(names.index)
