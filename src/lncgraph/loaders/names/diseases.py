"""A disease's id, name or synonym to its Disease Ontology term."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from lncgraph.errors import UnknownNameError
from lncgraph.loaders.names import disease_readings as readings
from lncgraph.loaders.names.disease_words import Words, bag_key, words_of
from lncgraph.loaders.names.lookup import (
    BLANK,
    UNKNOWN,
    Hits,
    KeyTable,
    ambiguous,
    best,
    fold,
    match_distinct,
    plain,
    rekey,
    values_of,
)

_ID, _FORMER_ID, _XREF, _NAME, _SYNONYM, _RELATED = range(6)
ICD_CODE = "an ICD code, which names a class of diagnoses"
_UNKNOWN_ID = "an id that no live term of this ontology has"
_ICD = re.compile(r"ICD-?(?:9|10|11|O)\w*:", re.IGNORECASE)
_EPONYM = re.compile(r"([A-Z][a-z]+(?:['-]\w+)*'?) (?:disease|syndrome)")
_BENIGN_TUMOUR = re.compile(r"benign \w+oma")
_LONG_SYNDROME = re.compile(r"((?:\S+ ){2,}\S+) syndrome")


class _Reading(NamedTuple):
    """Keys to look up together, which count only down to a level."""

    keys: tuple[str, ...]
    worst_level: int = _RELATED
    is_broader: bool = False
    not_benign: bool = False


class _Match(NamedTuple):
    terms: tuple[int, ...] = ()
    is_broader: bool = False


class DiseaseNames:
    """Matches by id, else by name or synonym in any wording, else to the disease that it is a case of."""

    def __init__(self, diseases: pd.DataFrame) -> None:
        diseases = diseases.reset_index(drop=True)
        self._ids: list[str] = values_of(diseases, "id").tolist()
        names = values_of(diseases, "name")
        self._names: list[str] = names.reindex(diseases.index).fillna(values_of(diseases, "id")).tolist()
        position = {term: at for at, term in enumerate(self._ids)}
        self._parents: dict[int, list[int]] = {}
        for at, parent in values_of(diseases, "parents").items():
            if parent in position:
                self._parents.setdefault(at, []).append(position[parent])

        self._synonyms = values_of(diseases, "synonyms")
        ids = {_ID: "id", _FORMER_ID: "alt_ids", _XREF: "xrefs"}
        texts = {_NAME: names, _SYNONYM: self._synonyms, _RELATED: values_of(diseases, "other_synonyms")}
        self._keys = KeyTable(
            [
                *((level, rekey(values_of(diseases, column), _id_key)) for level, column in ids.items()),
                *((level, rekey(values, fold)) for level, values in texts.items()),
                *((level, rekey(values, _words_key)) for level, values in texts.items()),
                (_NAME, rekey(names, _short_name_key)),
            ]
        )

    def match(self, names: pd.Series, ids: pd.Series | None = None) -> pd.DataFrame:
        """Return `id` for each name, or the `reason` that it has none. `ids` are tried first.

        A special case that the ontology lacks, such as a drug-resistant form, gets the disease itself.
        """
        return match_distinct(names, ids, self._match_pairs, ["id", "reason"])

    def find(self, name: str) -> str:
        """Return the id of the one disease that a user means. A broader one is only suggested."""
        text = plain(name)
        terms, is_broader = self._match_texts({text})[text]
        if len(terms) == 1 and not is_broader:
            return self._ids[terms[0]]
        if terms and not is_broader:
            raise UnknownNameError(
                f'"{name}" could be {self._listed(terms[:8])}. Give the name or id of one.'
            )
        if readings.id_key(text.upper()):
            raise UnknownNameError(f'No disease in this ontology has the id "{name}". Try its name.')
        close = terms or self._closest(text)
        suggestion = f" Did you mean {self._listed(close)}?" if close else ""
        raise UnknownNameError(f'No disease is called "{name}".{suggestion}')

    def _listed(self, terms: tuple[int, ...]) -> str:
        return " or ".join(f'"{self._names[at]}" ({self._ids[at]})' for at in terms)

    def _closest(self, text: str) -> tuple[int, ...]:
        """Return up to three terms spelt nearly like the text, or else the shortest that contain it."""
        from rapidfuzz import fuzz, process, utils

        labels = self._names + self._synonyms.tolist()
        terms = [*range(len(self._names)), *self._synonyms.index]
        query = utils.default_process(text)
        whole = [utils.default_process(label) for label in labels]
        short = [
            label.removesuffix(" disease").removesuffix(" syndrome").removesuffix(" s") for label in whole
        ]
        close = process.extract(query, whole + short, scorer=fuzz.ratio, limit=20, score_cutoff=78)
        found = [terms[at % len(terms)] for _, score, at in close if score >= close[0][1] - 3]
        if not found and len(query) > 3:
            containing = [at for at in range(len(self._names)) if query in whole[at]]
            found = sorted(containing, key=lambda at: len(whole[at]))
        return tuple(dict.fromkeys(found))[:3]

    def _match_pairs(self, pairs: list[tuple[str, str]]) -> list[tuple[str | None, str | None]]:
        matches = self._match_texts({text for pair in pairs for text in pair})
        answers: list[tuple[str | None, str | None]] = []
        for given_id, name in pairs:
            by_id, by_name = matches[given_id].terms, matches[name].terms
            # The ontology cites MeSH's and UMLS's "Lung Neoplasms" from its benign term.
            is_doubtful = len(by_id) != 1 or (self._is_benign(by_id[0]) and "DOID" not in given_id.upper())
            is_named = len(by_name) == 1 and not matches[name].is_broader
            terms = by_name if is_doubtful and is_named else by_id or by_name
            if len(terms) == 1:
                answers.append((self._ids[terms[0]], None))
            elif terms:
                answers.append((None, ambiguous(self._names[at] for at in terms)))
            elif _is_icd(given_id or name):
                answers.append((None, ICD_CODE))
            elif written := name or given_id:
                answers.append((None, _UNKNOWN_ID if readings.id_key(written.upper()) else UNKNOWN))
            else:
                answers.append((None, BLANK))
        return answers

    def _match_texts(self, texts: set[str]) -> dict[str, _Match]:
        matches = self._look_up(texts)
        for text, (terms, _) in matches.items():
            if terms and (readings.id_key(text.upper()) or "").startswith("MESH:D"):
                meant = {meant for at in terms for meant in self._as_mesh_means(at)}
                matches[text] = _Match(tuple(self._most_general(sorted(meant))))
        return matches

    def _as_mesh_means(self, term: int) -> tuple[int, ...]:
        """Return "lung cancer" for "lung benign neoplasm", which cites MeSH's heading for any tumour."""
        if not (self._is_benign(term) or _BENIGN_TUMOUR.fullmatch(self._names[term])):
            return (term,)
        heading = self._names[term].replace("benign ", "")
        return self._look_up({heading})[heading].terms or (term,)

    def _look_up(self, texts: set[str]) -> dict[str, _Match]:
        ladders = {text: list(_readings(text)) for text in texts}
        hits = self._keys.fetch(key for ladder in ladders.values() for step in ladder for key in step.keys)
        return {text: self._first_match(ladder, hits) for text, ladder in ladders.items()}

    def _first_match(self, ladder: list[_Reading], hits: Hits) -> _Match:
        for reading in ladder:
            terms: set[int] = set()
            for key in reading.keys:
                usable = [
                    (level, at)
                    for level, at in hits.get(key, ())
                    if level <= reading.worst_level and not (reading.not_benign and self._is_benign(at))
                ]
                terms.update(self._most_general(best(usable)))
            if terms:
                return _Match(tuple(sorted(terms)), reading.is_broader)
        return _Match()

    def _is_benign(self, term: int) -> bool:
        """Tell the ontology's "benign neoplasm" of a site."""
        return "benign" in self._names[term] and self._names[term].endswith("neoplasm")

    def _most_general(self, terms: list[int]) -> list[int]:
        """Drop the terms that lie below another of them: what holds for those holds for it too."""
        return terms if len(terms) < 2 else [at for at in terms if self._ancestors(at).isdisjoint(terms)]

    def _ancestors(self, term: int) -> set[int]:
        found: set[int] = set()
        frontier = {term}
        while frontier:
            frontier = {parent for at in frontier for parent in self._parents.get(at, ())} - found
            found |= frontier
        return found - {term}


def _id_key(text: str) -> str:
    if _is_icd(text):  # the ontology cites a whole ICD class from each of its members
        return ""
    return readings.id_key(text.upper()) or text.upper()


def _is_icd(text: str) -> bool:
    return _ICD.match(text) is not None


def _words_key(text: str) -> str:
    return bag_key(words_of(text))


def _short_name_key(name: str) -> str:
    """Return the key of "Alzheimer" for "Alzheimer's disease"; "liver" is not short for "liver disease"."""
    found = _EPONYM.fullmatch(name) or _LONG_SYNDROME.fullmatch(name)
    return _short_key(words_of(found[1])) if found else ""


def _short_key(words: Words) -> str:
    return f"~{bag_key(words)}"


def _readings(text: str) -> Iterator[_Reading]:
    """Yield the ways to read a text, best first."""
    folded = text.upper()
    if given_id := readings.id_key(folded.rpartition("(")[2].removesuffix(")")):
        yield _Reading((given_id,))
    yield _Reading((folded,), _NAME)
    words = words_of(readings.without_abbreviation(text))
    if given_id or not words or readings.names_two_types(text):
        yield _Reading((folded,))
        return
    yield from _same_disease(words, folded)
    for wider in readings.broader(words):
        yield from (reading._replace(is_broader=True) for reading in _same_disease(wider))


def _same_disease(words: Words, folded: str = "") -> Iterator[_Reading]:
    key = bag_key(words)
    # The ontology lists "colon neoplasm" under the benign term, but its authors mean the cancer.
    not_benign = "tumor" in words and "benign" not in words
    others = list(readings.equivalents(words))
    for wording in (words, *others):
        if meanings := readings.curated_meanings(wording):
            yield _Reading(tuple(bag_key(meaning) for meaning in meanings))
            if len(meanings) == 1:
                yield from (_Reading((bag_key(other),)) for other in readings.equivalents(meanings[0]))
    keys = [bag_key(other) for other in others]
    yield _Reading((key,), _NAME, not_benign=not_benign)
    yield _Reading((folded,), _SYNONYM, not_benign=not_benign)
    yield from (_Reading((other,), _NAME) for other in keys)
    yield _Reading((key,), _SYNONYM, not_benign=not_benign)
    yield _Reading((_short_key(words),))
    yield from (_Reading((other,), _SYNONYM) for other in keys)
    yield from (_Reading((other,)) for other in (key, *keys))
    if len(words) == 2 and words[1] in ("syndrome", "disease"):  # Kawasaki syndrome is Kawasaki disease
        yield _Reading((_short_key(words[:1]),))
