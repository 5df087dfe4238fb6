"""A gene's id, symbol or alias to its id in the annotation."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pandas as pd

from lncgraph.errors import UnknownNameError
from lncgraph.loaders.names import gene_keys
from lncgraph.loaders.names.lookup import (
    BLANK,
    UNKNOWN,
    Hits,
    KeyTable,
    ambiguous,
    best,
    fold,
    match_distinct,
    rekey,
    values_of,
)

ABSENT = "not in this annotation"
NOT_HUMAN = "the Entrez id is not that of the human gene of this name"
_NOT_OF_CLASS = {
    "lncrna": "not a lncRNA",
    "protein_coding": "not protein-coding",
    "other": "of another class",
}
_CLASS_WORDS = {"lncrna": "a lncRNA", "protein_coding": "protein-coding", "other": "another kind of gene"}

_OWN_ID, _OTHER_ID, _CURRENT, _ANNOTATION, _PREVIOUS, _ALIAS = range(6)
_OTHER_IDS = ("other_ids", "hgnc", "entrez", "uniprot", "proteins", "transcript_ids")


class _Match(NamedTuple):
    """The genes that a text could mean, by position. It is matched if there is no reason."""

    genes: tuple[int, ...] = ()
    reason: str | None = UNKNOWN


class GeneNames:
    """Matches by id, else current symbol, the annotation's symbol, previous symbol, then alias."""

    def __init__(self, genes: pd.DataFrame, absent_genes: pd.DataFrame) -> None:
        known = pd.concat([genes, absent_genes], ignore_index=True)
        table = known.reindex(columns=["id", "symbol", "gene_class"]).astype("str")
        self._genes = table.assign(
            symbol=table["symbol"].fillna(table["id"]),
            has_entrez=table.index.isin(values_of(known, "entrez").index),
        )
        self._annotated = len(genes)  # the absent genes follow

        # A symbol is current if a name list vouches for it; otherwise it only repeats the annotation's.
        symbols, annotation = values_of(known, "symbol"), values_of(known, "annotation_symbol")
        listed = (
            known.reindex(columns=["hgnc", "description"]).notna().any(axis=1) | self._genes["has_entrez"]
        )
        current = listed[symbols.index] | (symbols != annotation.reindex(symbols.index))
        names = {
            _CURRENT: symbols[current],
            _ANNOTATION: annotation,
            _PREVIOUS: values_of(known, "previous_symbols"),
            _ALIAS: values_of(known, "aliases"),
        }
        folded = [(level, rekey(values, fold)) for level, values in names.items()]
        self._keys = KeyTable(
            [
                (_OWN_ID, values_of(known, "id").str.upper()),
                *((_OTHER_ID, values_of(known, column).str.upper()) for column in _OTHER_IDS),
                *folded,
                *((level, rekey(values, gene_keys.loose_key)) for level, values in folded),
            ]
        )

    def match(
        self,
        names: pd.Series,
        gene_class: str | None = None,
        ids: pd.Series | None = None,
        *,
        mixed_species: bool = False,
    ) -> pd.DataFrame:
        """Return `id` and `gene_class` for each name, or the `reason` that it has no id.

        `ids` are tried before the names beside them. With `mixed_species`, an Entrez id that no human
        gene has marks another species' gene, whatever its symbol.
        """
        match_pairs = partial(self._match_pairs, gene_class=gene_class, mixed_species=mixed_species)
        return match_distinct(names, ids, match_pairs, ["id", "gene_class", "reason"])

    def find(self, name: str, gene_class: str | None = None) -> str:
        """Return the id of the one gene that a user means."""
        matcher = self._matcher({fold(name)}, gene_class)
        genes, reason = matcher.matches[fold(name)]
        if reason is None:
            return matcher.ids[genes[0]]
        if reason == ABSENT:
            raise UnknownNameError(
                f'The gene "{name}" is not in this annotation. Load an annotation that has it to use it.'
            )
        if not genes:
            wanted = "lncRNA" if gene_class == "lncrna" else "gene"
            raise UnknownNameError(f'No {wanted} is called "{name}".{self._suggestion(name, gene_class)}')
        if gene_class and reason == _NOT_OF_CLASS[gene_class]:
            actual = _CLASS_WORDS[matcher.classes[genes[0]]]
            raise UnknownNameError(f'"{name}" is {actual}, {reason}, in this annotation.')
        candidates = ", ".join(matcher.label(at, with_id=True) for at in genes[:10])
        raise UnknownNameError(f'"{name}" fits {len(genes)} genes: {candidates}. Give the id of one.')

    def _suggestion(self, name: str, gene_class: str | None) -> str:
        from rapidfuzz import fuzz, process

        genes = self._genes.iloc[: self._annotated]
        if gene_class:
            genes = genes[genes["gene_class"] == gene_class]
        symbols = genes["symbol"].drop_duplicates().tolist()
        close = process.extract(
            name, symbols, scorer=fuzz.ratio, processor=str.upper, limit=3, score_cutoff=70
        )
        return f" Did you mean {' or '.join(symbol for symbol, *_ in close)}?" if close else ""

    def _matcher(self, folded: set[str], gene_class: str | None) -> "_Matcher":
        return _Matcher(self._genes, self._annotated, self._keys, gene_class, folded)

    def _match_pairs(
        self, pairs: list[tuple[str, str]], gene_class: str | None, mixed_species: bool
    ) -> list[tuple[str | None, str | None, str | None]]:
        matcher = self._matcher({text.upper() for pair in pairs for text in pair}, gene_class)
        matches = matcher.matches
        # Letter case tells species apart only in a file that mostly keeps the human spelling.
        named = [name for _, name in pairs if name]
        case_is_kept = 2 * sum(name.isupper() for name in named) > len(named)

        answers = []
        for given_id, name in pairs:
            match, by_name = matches[given_id.upper()], matches[name.upper()]
            if match.reason is not None and name:
                if not match.genes:
                    if by_name.reason is None and gene_keys.entrez_id(given_id.upper()):
                        at = by_name.genes[0]
                        other_case = case_is_kept and name.istitle() and name != matcher.symbols[at]
                        if other_case or (mixed_species and matcher.has_entrez[at]):
                            by_name = _Match((), NOT_HUMAN)
                    if by_name.reason != UNKNOWN or not given_id:
                        match = by_name
                elif len(match.genes) > 1 and by_name.reason is None and by_name.genes[0] in match.genes:
                    match = by_name
            answers.append(matcher.answer(match))
        return answers


class _Matcher:
    """The matches of one batch of folded texts, within one class of gene."""

    def __init__(
        self, genes: pd.DataFrame, annotated: int, keys: KeyTable, gene_class: str | None, texts: set[str]
    ) -> None:
        self.ids: list[str] = genes["id"].tolist()
        self.symbols: list[str] = genes["symbol"].tolist()
        self.classes: list[str] = genes["gene_class"].fillna("other").tolist()
        self.has_entrez: list[bool] = genes["has_entrez"].tolist()
        self._annotated = annotated
        self._gene_class = gene_class

        # Most texts are an id or a symbol as they stand; only the rest need their variants worked out.
        self._hits: Hits = keys.fetch(texts)
        self.matches = {"": _Match((), BLANK)}
        for text, hits in self._hits.items():
            if hits[0][0] <= _CURRENT and (match := self._choose(hits)).reason is None:
                self.matches[text] = match
        rest = texts - self.matches.keys()
        bare_ids = {text: gene_keys.id_keys(text) for text in rest}
        self._hits |= keys.fetch(key for found in bare_ids.values() for key in found)
        for text, found in bare_ids.items():
            if found and text not in self._hits and (hits := self._id_hits(found)):
                self.matches[text] = self._choose(hits)
        rest -= self.matches.keys()
        self._hits |= keys.fetch(key for text in rest for key in _variant_keys(text))
        self.matches |= {text: self._match(text) for text in rest}

    def answer(self, match: _Match) -> tuple[str | None, str | None, str | None]:
        if match.reason is None:
            return self.ids[match.genes[0]], self.classes[match.genes[0]], None
        classes = {self.classes[at] for at in match.genes}
        return None, classes.pop() if len(classes) == 1 else None, match.reason

    def label(self, at: int, with_id: bool) -> str:
        return f"{self.symbols[at]} ({self.ids[at]})" if with_id else self.symbols[at]

    def _id_hits(self, keys: list[str]) -> list[tuple[int, int]]:
        return sorted({hit for key in keys for hit in self._hits.get(key, ()) if hit[0] <= _OTHER_ID})

    def _match(self, text: str) -> _Match:
        if symbols := gene_keys.symbols_behind_date(text):
            return self._match_date(symbols)
        if text in self._hits:
            return self._choose(self._hits[text])
        if gene_keys.ensembl_id(text):
            return _Match((), ABSENT)
        if hits := self._hits.get(gene_keys.loose_key(text)):
            match = self._choose(hits)
            if match.reason is None or not gene_keys.without_lncrna_affix(text):
                return match
        if bare := gene_keys.without_lncrna_affix(text):
            # lnc-EGFR is named after its neighbour, and is not that gene.
            match = self._match(bare)
            if all(self.classes[at] != "protein_coding" for at in match.genes):
                return match
        parts = [match for part in gene_keys.two_names(text) if (match := self._match(part)).genes]
        if len({match.genes for match in parts}) == 1:
            return parts[0]
        return _Match()

    def _match_date(self, symbols: list[str]) -> _Match:
        # The sheet may predate any renaming, so an old symbol is as likely as a current one.
        hits = sorted(
            (max(level, _PREVIOUS), at, symbol)
            for symbol in symbols
            for level, at in self._hits.get(symbol, ())
        )
        if not hits:
            return _Match()
        match = self._choose(list(dict.fromkeys((level, at) for level, at, _ in hits)))
        sources = [
            symbol for symbol in symbols if any(hit[1:] == (at, symbol) for hit in hits for at in match.genes)
        ]
        if len(match.genes) > 1:
            return _Match(match.genes, f"a date that a spreadsheet made of {' or '.join(sources)}")
        return match

    def _choose(self, hits: list[tuple[int, int]]) -> _Match:
        """Pick among the genes that share one key."""
        if self._gene_class:
            within = [hit for hit in hits if self.classes[hit[1]] == self._gene_class]
            # An id, or another gene's own symbol in a file of proteins, is never read as an alias.
            firm = _ANNOTATION if self._gene_class == "protein_coding" else _OTHER_ID
            if not within or hits[0][0] <= firm < within[0][0]:
                return _Match(tuple(best(hits)), _NOT_OF_CLASS[self._gene_class])
            hits = within
        genes = tuple(best(hits))
        if all(at >= self._annotated for at in genes):
            return _Match(genes, ABSENT)
        if len(genes) == 1:
            return _Match(genes, None)
        with_id = len({self.symbols[at] for at in genes}) < len(genes)
        return _Match(genes, ambiguous(self.label(at, with_id) for at in genes))


def _variant_keys(text: str) -> Iterator[str]:
    """Yield every key that matching this text may consult."""
    yield from (text, gene_keys.loose_key(text), *gene_keys.symbols_behind_date(text))
    if bare := gene_keys.without_lncrna_affix(text):
        yield from _variant_keys(bare)
    for part in gene_keys.two_names(text):
        yield from _variant_keys(part)
